#include "analysis/search/input_search.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace everypath {
namespace {

bool has_floats(const Input& input) { return input.type->contains(SymbolicType::Form::kFloat); }

/// What the analysis so far has earned the fuzzer.
std::uint64_t due_to_fuzzer(Machine& machine) {
  const SolverStatistics& solver = machine.solver().statistics();
  return (kFuzzingPace.per_symbolic_step * machine.work()) +
         (kFuzzingPace.per_z3_query * solver.z3_queries) +
         (kFuzzingPace.per_z3_work_in_vain * solver.z3_work_in_vain);
}

Share delayed(Share share, std::uint64_t delay) {
  share.delay += delay;
  return share;
}

}  // namespace

InputSearch::InputSearch(Session& session, const Subject& subject, ProblemMaker make_problem,
                         const Weights& weights, const fuzzing::Judge& judge)
    : setting_{session, subject, std::move(make_problem), weights},
      all_inputs_(setting_),
      short_inputs_(setting_, all_inputs_),
      probes_(setting_, all_inputs_),
      portfolio_(session),
      fuzzer_(session, subject, judge),
      may_fuzz_(
          judge.try_trial &&
          (probes_.has_work() || (judge.wants_runs_without_inputs && subject.inputs.empty())) &&
          session.options.mode != Options::Mode::kConcolic),
      charged_to_fuzzer_(due_to_fuzzer(session.machine) + kFuzzingPace.delay) {
  const std::uint64_t delay =
      std::ranges::any_of(subject.inputs, has_floats) ? weights.delay_on_floats : 0;
  portfolio_.add(short_inputs_, delayed(weights.short_inputs, delay));
  portfolio_.add(all_inputs_, delayed(weights.all_inputs, delay));
  portfolio_.add(probes_, weights.probes);
  for (const auto& [make, share] : weights.plugged)
    portfolio_.add(*plugged_.emplace_back(make(setting_, fuzzer_)), share);
}

void InputSearch::take_turn() {
  if (portfolio_.is_over()) {
    fuzz();
    return;
  }
  portfolio_.take_turn();
  if (all_inputs_.has_work()) let_fuzzer_catch_up();
}

bool InputSearch::probe_up_to(unsigned count) {
  if (setting_.subject.inputs.empty() || probes_.count() >= count) return false;
  portfolio_.advance_out_of_turn(probes_);
  return true;
}

void InputSearch::let_fuzzer_catch_up() {
  const std::uint64_t due = due_to_fuzzer(setting_.session.machine);
  while (may_fuzz_ && charged_to_fuzzer_ < due)
    charged_to_fuzzer_ += fuzz() * (fuzzer_.has_stalled() ? kFuzzingPace.parts_when_stalled : 1);
}

void InputSearch::fuzz_while_fruitful(std::uint64_t most_steps,
                                      std::optional<double> most_seconds) {
  const auto start = std::chrono::steady_clock::now();
  for (std::uint64_t spent = 0; spent < most_steps && is_fuzzing_fruitful();) {
    spent += fuzz();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (most_seconds && elapsed.count() > *most_seconds) return;
  }
}

void InputSearch::fuzz_to_the_end() {
  for (;;) {
    setting_.session.budget.check();
    fuzz();
  }
}

std::uint64_t InputSearch::fuzz() {
  Session& session = setting_.session;
  const std::uint64_t work = session.machine.work();
  const std::uint64_t spent = session.attribute_to("fuzzing", [&] { fuzzer_.advance(); });
  session.machine.set_work(work);
  return spent;
}

}  // namespace everypath
