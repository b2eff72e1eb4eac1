#include "analysis/fuzzing/fuzzer.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "analysis/fuzzing/mutator.h"
#include "analysis/fuzzing/shrinker.h"
#include "analysis/inputs/guess/guess.h"
#include "analysis/saved/saved_inputs.h"
#include "analysis/triage/odd_values.h"
#include "model/sequences/sequence.h"

namespace everypath::fuzzing {
namespace {

/// What it costs to mutate an input and to set a run up, in steps.
constexpr std::uint64_t kOverheadOfARun = 30;
constexpr std::uint64_t kOverheadOfAPart = 5;
/// A step is a call or a round, and pays for no more statements and jumps than this.
constexpr std::size_t kReachOfAStep = 100;
constexpr std::uint64_t kMostCountedSteps = 100;
constexpr std::uint64_t kPatience = 3;
constexpr std::uint64_t kStepsForAnEntry = 2'500;
/// While some statement of the function itself has not been reached.
constexpr std::uint64_t kStepsForAnEntryWithGaps = 20'000;
constexpr std::size_t kLargestCorpus = 4'000;
constexpr std::uint64_t kOpeningRuns = 24;
constexpr std::uint64_t kExclusionsBeforeMending = 64;
/// Where some runs do not end, most are cut once they are far longer than any that did.
constexpr std::uint64_t kStepsOfAShortRun = 1'500;
constexpr std::uint64_t kCutsPerLongRun = 16;
constexpr std::size_t kRunsPerFreshInput = 32;
constexpr std::size_t kMostStackedMutations = 4;
constexpr std::size_t kRivalsForATurn = 6;
/// A failure that the replay has refused, as for a wrong guess, may come again from a better input.
constexpr unsigned kMostReports = 4;

/// A count that no machine has room for is outside what a proof claims, and so is no finding.
bool hits_size_limit(const Trial& trial, const Failure& failure) {
  return (failure.exception == "OverflowError" || failure.exception == "MemoryError") &&
         trial.any_part([](const Witness& part) {
           return part.constant.is(Kind::kInt) &&
                  (abs(part.constant.as_int()) > INT32_MAX).is_true();
         });
}

}  // namespace

Fuzzer::Fuzzer(Session& session, const Subject& subject, Judge judge)
    : session_(session),
      subject_(subject),
      judge_(std::move(judge)),
      dice_(session.options.seed),
      tracer_(dictionary_, judge_.lines,
              judge_.tells_call_from_preparation ? subject.inputs.size() + subject.histories.size()
                                                 : 0) {}

Material Fuzzer::material_for(const Entry* entry) {
  Material material{dice_, dictionary_};
  if (entry) {
    material.hints = entry->hints.texts;
    material.number_hints = entry->hints.numbers;
  }
  if (corpus_.empty()) return material;
  std::ignore = dice_.pick(corpus_).trial.any_part([&](const Witness& part) {
    if (is_text(part) && (material.other.empty() || dice_.one_in(2)))
      material.other = *constant_text(part.constant);
    if (part.type->is_object()) material.objects.push_back(&part);
    return false;
  });
  return material;
}

Trial Fuzzer::fresh_trial(const Material* material) const {
  const auto draw = [&](const SymbolicType& type, const SymbolicTypeRef& fallback,
                        std::size_t in_four) {
    const bool is_random = material && material->dice.below(4) < in_four;
    return is_random ? random_witness(type, *material) : usual_witness(type, fallback);
  };
  Trial trial;
  for (const Input& input : subject_.inputs)
    trial.inputs.push_back(draw(*input.type, input.fallback,
                                !input.is_used   ? 0
                                : input.fallback ? 1
                                                 : 3));
  for (const History& history : subject_.histories)
    trial.histories.push_back(draw(*history.steps, {}, history.input ? 3 : 1));
  trial.same_as.resize(trial.inputs.size());
  return trial;
}

bool Fuzzer::has_stalled() const {
  const std::uint64_t for_an_entry =
      has_covered_subject_ || !has_ended_a_run_ ? kStepsForAnEntry : kStepsForAnEntryWithGaps;
  return spent_ > (kPatience * last_progress_) + (for_an_entry * (corpus_.size() + 1));
}

std::uint64_t Fuzzer::steps_of_a_run() const {
  if (cuts_ % kCutsPerLongRun == 0) return kStepsOfARun;
  return std::clamp(4 * longest_run_, kStepsOfAShortRun, kStepsOfARun);
}

Trial Fuzzer::take_unsolved_input() {
  const std::size_t latest = unsolved_.back();
  unsolved_.pop_back();
  return corpus_[latest].trial;
}

void Fuzzer::advance() {
  const std::uint64_t start = session_.machine.work();
  take_turn();
  // Long runs deserve as many tries as short ones, unless none of them ends.
  const std::uint64_t steps = session_.machine.work() - start;
  spent_ += steps >= kStepsOfARun && runs_ > 1 && !has_ended_a_run_
                ? steps
                : std::min(steps, kMostCountedSteps);
}

void Fuzzer::take_turn() {
  if (runs_ == 0) {
    for (const std::u32string& example : example_texts(session_.workspace, *subject_.code))
      dictionary_.add_example(example);
    return consider(fresh_trial(nullptr));
  }
  if (corpus_.empty() || runs_ < kOpeningRuns + (2 * dictionary_.examples().size()) ||
      dice_.one_in(kRunsPerFreshInput)) {
    const Material material = material_for(corpus_.empty() ? nullptr : &dice_.pick(corpus_));
    return consider(fresh_trial(&material));
  }
  // The entry that has had least goes next, so a new one catches up on all the others.
  std::size_t chosen = corpus_.size() - 1 - dice_.small(corpus_.size());
  for (std::size_t rival = 1; rival < kRivalsForATurn; ++rival) {
    const std::size_t other = dice_.below(corpus_.size());
    if (corpus_[other].spent < corpus_[chosen].spent) chosen = other;
  }
  Trial mutant = corpus_[chosen].trial;
  const Material material = material_for(&corpus_[chosen]);
  for (std::size_t left = 1 + dice_.small(kMostStackedMutations); left > 0; --left)
    mutate(subject_, mutant, material);
  const std::uint64_t start = session_.machine.work();
  consider(std::move(mutant));
  corpus_[chosen].spent += (session_.machine.work() - start) / corpus_[chosen].promise;
}

void Fuzzer::consider(Trial trial) {
  ++runs_;
  std::uint64_t overhead = kOverheadOfARun;
  std::ignore = trial.any_part([&](const Witness& /*part*/) {
    overhead += kOverheadOfAPart;
    return false;
  });
  session_.machine.add_work(overhead);
  if (repeats_a_key(trial)) return;
  const std::optional<Failure> failure = run(trial, nullptr);
  // The mutants of a run that does not end mostly do not either.
  if (last_ending_ == Ending::Kind::kCut && has_ended_a_run_) {
    ++cuts_;
    return;
  }
  const Tracer::News news = tracer_.end_run();
  if (news >= Tracer::News::kLibraryCode) last_progress_ = spent_;
  const bool lacks_input = last_ending_ == Ending::Kind::kExcluded;
  if (news != Tracer::News::kNone && corpus_.size() < kLargestCorpus) {
    Entry entry{trial};
    entry.promise = news == Tracer::News::kProjectCode ? 4 : 1;
    run(entry.trial, &entry.hints);
    if (news == Tracer::News::kProjectCode) unsolved_.push_back(corpus_.size());
    if (news == Tracer::News::kProjectCode) save_input(session_, trial, /*fails=*/false);
    has_covered_subject_ = tracer_.has_covered(*subject_.code);
    corpus_.push_back(std::move(entry));
  }
  if (judge_.wants_coverage && news == Tracer::News::kProjectCode) {
    const auto is_as_new = [&](Trial& smaller) {
      return run(smaller, nullptr) == failure && tracer_.has_repeated_news();
    };
    judge_.try_trial(judge_.wants_it_shrunk ? shrink(subject_, trial, is_as_new) : trial);
  }
  if (failure) report(trial, *failure);
  // Now and then, the solver makes objects that their constructors take.
  if (lacks_input) ++exclusions_;
  if (lacks_input && exclusions_ >= kExclusionsBeforeMending && std::has_single_bit(exclusions_)) {
    mend_objects(session_, subject_, trial);
    consider(std::move(trial));
  }
}

void Fuzzer::report(const Trial& trial, const Failure& failure) {
  if (hits_size_limit(trial, failure)) return;
  if (reports_[{failure, false}] >= kMostReports) return;
  const bool is_odd = odd_values::looks_odd(subject_, trial);
  unsigned& reports = reports_[{failure, is_odd}];
  if (reports >= kMostReports) return;
  ++reports;
  // The time may run out in the middle of shrinking.
  if (!judge_.try_trial(trial)) return;
  reports = kMostReports;
  last_progress_ = spent_;
  const auto still_fails = [&](Trial& smaller) {
    return (is_odd || !odd_values::looks_odd(subject_, smaller)) &&
           run(smaller, nullptr) == failure;
  };
  judge_.try_trial(shrink(subject_, trial, still_fails));
}

std::optional<Failure> Fuzzer::run(Trial& trial, Hints* hints) {
  Machine& machine = session_.machine;
  Harness harness(session_, subject_);
  harness.make_concrete_inputs(trial);
  harness.assume_preconditions();
  harness.call_and_check();

  ReplayChecker checker(session_, subject_);
  Policy policy{.bounds = {.forks = 0, .steps = steps_of_a_run()},
                .observer = &tracer_,
                .verifier = &checker};
  policy.traces_all_code = true;
  policy.traces_operations = hints != nullptr;
  policy.choices = GivenChoices{[&](std::size_t at, const SymbolicType& type, const Value& usual) {
    std::string annotation = type.describe();
    if (at < trial.choices.size() && trial.choices[at].annotation != annotation)
      trial.choices.resize(at);
    if (at == trial.choices.size())
      trial.choices.push_back({std::move(annotation),
                               first_choice(type, usual, {dice_, dictionary_}),
                               SymbolicTypeRef(&type)});
    return at < trial.choices.size() ? value_of(machine, trial.choices[at].value) : Value();
  }};
  Search search(machine, harness.script(), policy);
  search.add(harness.start());
  tracer_.begin_run(hints);
  try {
    const Leaf leaf = search.next();
    if (tracer_.reach() > kReachOfAStep * leaf.state.steps) machine.add_work(tracer_.reach() / 4);
    last_ending_ = leaf.ending.kind;
    if (last_ending_ != Ending::Kind::kCut) longest_run_ = std::max(longest_run_, leaf.state.steps);
    has_ended_a_run_ =
        has_ended_a_run_ || (harness.was_called(leaf) && !leaf.ending.is(Ending::Kind::kCut));
    trial.choices.resize(std::min<std::size_t>(trial.choices.size(), leaf.state.choices_made));
    return harness.was_called(leaf) ? failure_of(session_, subject_, leaf) : std::nullopt;
  } catch (const LimitReached&) {
    // One input that asks for too much memory at once costs only its run.
    session_.budget.check();
    return std::nullopt;
  }
}

}  // namespace everypath::fuzzing
