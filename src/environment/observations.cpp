#include "environment/observations.h"

#include <utility>

#include "environment/recorded.h"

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

const std::string* recorded_answer(Observation::Kind kind, const std::string& subject) {
  if (!innermost_recording) return nullptr;
  const Observations& known = innermost_recording->observations();
  const auto found = known.lower_bound({kind, subject});
  return found != known.end() && found->kind == kind && found->subject == subject ? &found->answer
                                                                                  : nullptr;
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
