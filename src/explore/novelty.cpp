#include "explore/novelty.h"

#include <algorithm>
#include <utility>

namespace everypath {
namespace {

constexpr std::uint64_t kChoicesPerOldest = 32;
/// With more waiting than this, the search only goes depth first until they are fewer.
constexpr std::size_t kMostWaitingForBreadth = 512;

const ir::Instruction* users_instruction(const Frame* frame) {
  while (frame && !frame->routine->is_project()) frame = frame->caller.get();
  return frame ? &frame->instruction() : nullptr;
}

}  // namespace

void Novelty::sift(std::vector<State>& waiting, std::size_t first) {
  std::size_t kept = std::min(first, waiting.size());
  for (std::size_t at = kept; at < waiting.size(); ++at) {
    State& state = waiting[at];
    const bool has_side = state.frame && state.replay && !state.replay->decisions.empty();
    if (has_side && taken_
                        .emplace(&state.frame->instruction(), users_instruction(state.frame.get()),
                                 same(state.replay->decisions.back().answer, Bool(true)))
                        .second) {
      novel_.push_back(std::move(state));
    } else if (kept++ != at) {
      waiting[kept - 1] = std::move(state);
    }
  }
  waiting.erase(waiting.begin() + static_cast<std::ptrdiff_t>(kept), waiting.end());
}

void Novelty::choose(std::vector<State>& waiting) {
  if (!novel_.empty()) {
    waiting.push_back(std::move(novel_.front()));
    novel_.pop_front();
  } else if (++choices_ % kChoicesPerOldest == 0 && !waiting.empty() &&
             waiting.size() <= kMostWaitingForBreadth) {
    std::rotate(waiting.begin(), waiting.begin() + 1, waiting.end());
  }
}

}  // namespace everypath
