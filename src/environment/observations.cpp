#include "environment/observations.h"

#include <utility>

namespace everypath::environment {
namespace {

Recording* innermost_recording = nullptr;

}  // namespace

Recording::Recording(std::function<void(const Observations&)> listener)
    : listener_(std::move(listener)), outer_(std::exchange(innermost_recording, this)) {}

Recording::~Recording() {
  innermost_recording = outer_;
  observe_all(observations_);
}

void observe(const Observation& observation) {
  if (innermost_recording && !innermost_recording->observations().contains(observation))
    observe_all({observation});
}

void observe_all(const Observations& observations) {
  Recording* recording = innermost_recording;
  if (!recording) return;
  Observations news;
  for (const Observation& observation : observations) {
    if (recording->observations_.insert(observation).second && recording->listener_)
      news.insert(news.end(), observation);
  }
  if (!news.empty()) recording->listener_(news);
}

}  // namespace everypath::environment
