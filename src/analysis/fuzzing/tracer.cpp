#include "analysis/fuzzing/tracer.h"

#include <algorithm>
#include <bit>

#include "analysis/fuzzing/hints.h"

namespace everypath::fuzzing {
namespace {

/// An instruction may start a statement, and a jump may be taken or not.
constexpr std::size_t kKindsOfEvent = 3;
/// In the call, and before it.
constexpr std::size_t kEventsPerInstruction = 2 * kKindsOfEvent;
constexpr std::size_t kStatement = 2;
/// Counts above it are alike, since longer inputs are slower and seldom show more.
constexpr std::uint8_t kMostHits = 8;

}  // namespace

void Tracer::begin_run(Hints* hints) {
  hints_ = hints;
  for (const std::size_t at : touched_) counters_[at].hits = 0;
  touched_.clear();
}

Tracer::News Tracer::end_run() {
  News news = News::kNone;
  news_.clear();
  for (const std::size_t at : touched_) {
    Counter& counter = counters_[at];
    const auto count_class = counter.is_in_project ? std::bit_floor(counter.hits) : std::uint8_t{1};
    if ((counter.classes & count_class) != 0) continue;
    news = std::max(news, counter.classes != 0    ? News::kCount
                          : counter.is_in_project ? News::kProjectCode
                                                  : News::kLibraryCode);
    if (counter.classes == 0 && counter.is_in_project) news_.push_back(at);
    counter.classes |= count_class;
  }
  return news;
}

bool Tracer::has_repeated_news() const {
  return std::ranges::all_of(news_, [this](std::size_t at) { return counters_[at].hits > 0; });
}

bool Tracer::has_gone_both_ways(const Frame& frame) const {
  const auto found = first_counters_.find(&frame.code());
  if (found == first_counters_.end()) return false;
  const std::size_t first = found->second + (kEventsPerInstruction * frame.at);
  const auto has_gone = [&](std::size_t way) {
    return (counters_[first + way].classes | counters_[first + kKindsOfEvent + way].classes) != 0;
  };
  return has_gone(0) && has_gone(1);
}

bool Tracer::has_covered(const ir::Code& code) const {
  const auto found = first_counters_.find(&code);
  if (found == first_counters_.end()) return false;
  std::vector<bool> is_reached(code.statements.size());
  // A `finally` block has a copy for each way into it.
  for (const bool marks : {true, false}) {
    for (std::size_t at = 0; at < code.instructions.size(); ++at) {
      if (!code.instructions[at].starts_statement) continue;
      auto statement = is_reached[code.sites[at].statement];
      if (marks &&
          counters_[found->second + (kEventsPerInstruction * at) + kStatement].classes != 0)
        statement = true;
      if (!marks && !statement) return false;
    }
  }
  return true;
}

void Tracer::hit(const Machine& machine, std::size_t event) {
  if (machine.state().anchors.size() < preparing_stages_) event += kKindsOfEvent;
  const Frame& frame = machine.frame();
  const ir::Code& code = frame.code();
  if (&code != current_code_) {
    const auto [found, is_new] = first_counters_.try_emplace(&code, counters_.size());
    if (is_new) {
      counters_.resize(counters_.size() + kEventsPerInstruction * code.instructions.size(),
                       {.is_in_project = frame.routine->is_project()});
      if (frame.routine->is_project()) dictionary_.add_constants(code);
    }
    current_code_ = &code;
    first_of_current_ = found->second;
  }
  const std::size_t at = first_of_current_ + (kEventsPerInstruction * frame.at) + event;
  std::uint8_t& hits = counters_[at].hits;
  if (hits == 0) touched_.push_back(at);
  if (hits < kMostHits) ++hits;
}

void Tracer::before_statement(Machine& machine) {
  hit(machine, kStatement);
  if (hints_ && lines_ && machine.frame().routine->is_project()) lines_->before_statement(machine);
}

void Tracer::on_jump(Machine& machine, bool is_taken) { hit(machine, is_taken ? 1 : 0); }

void Tracer::before_operation(Machine& machine) { read_hints(machine, dictionary_, *hints_); }

}  // namespace everypath::fuzzing
