#include "analysis/subject/failures/failure.h"

#include <algorithm>

#include "analysis/inputs/attempt.h"
#include "analysis/subject/failures/fingerprint.h"
#include "analysis/subject/failures/misfits.h"
#include "analysis/subject/failures/waivers.h"
#include "analysis/subject/failures/wording.h"
#include "analysis/subject/reproducers/essentials.h"
#include "analysis/subject/reproducers/reproducer.h"
#include "machine/reflection/frame_object.h"
#include "model/classes/hierarchy.h"
#include "model/errors/exceptions.h"
#include "model/errors/os_error.h"
#include "model/memory/library_state.h"
#include "model/objects.h"
#include "proof/clauses.h"
#include "unparse/unparser.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

constexpr std::size_t kLongestShownValue = 80;
constexpr std::uint32_t kMostOpenPaths = 32;

result::FindingKind kind_of(Obligation broken) {
  if (broken == Obligation::kPrecondition) return result::FindingKind::kPrecondition;
  if (broken == Obligation::kMutation) return result::FindingKind::kMutation;
  if (broken == Obligation::kTermination) return result::FindingKind::kTermination;
  return broken == Obligation::kInvariant ? result::FindingKind::kInvariant
                                          : result::FindingKind::kPostcondition;
}

/// Whether the outside world has refused, as the prelude marks it, or a library passes that on as
/// an `OSError` of its own. One that is also a `ValueError` speaks of a misuse or of bad content.
bool is_refusal(Machine& machine, const Value& exception) {
  const auto& instance = machine.read<Instance>(exception);
  const Name mark = "__everypath_is_refusal__";
  if (instance.attributes.find(mark) || find_in_type(machine, instance.type, mark).is_bound())
    return true;
  if (!instance.raised || instance.raised->deliberate ||
      !is_os_error_class(machine, instance.type) ||
      catches(machine, Value(exception_type(Error::kValueError)), exception))
    return false;
  // What a model raises unmarked is a misuse, such as a seek that a `StringIO` cannot do.
  const std::vector<Location> calls = traceback_of(machine, exception);
  if (calls.empty() || calls.back().code->module->is_project()) return false;
  const bool has_met_the_world = !recall(machine, "reproducer.writers").is_none();
  return has_met_the_world ||
         catches(machine, Value(*find_exception_type("TimeoutError")), exception);
}

bool is_allowed(Machine& machine, const Subject& subject, const Value& exception) {
  if (machine.read<Instance>(exception).attributes.find("__everypath_is_breach__")) return false;
  if (is_refusal(machine, exception)) return true;
  const auto is_a = [&](const Value& type) { return catches(machine, type, exception); };
  if (std::ranges::any_of(subject.allowed_exceptions, is_a)) return true;
  if (!subject.restricts_exceptions && subject.announced.cover(machine, exception)) return true;
  const std::optional<RaiseSite>& raised = machine.read<Instance>(exception).raised;
  return raised && raised->deliberate && !subject.restricts_exceptions &&
         !is_a(Value(exception_type(Error::kAssertionError)));
}

std::vector<result::StackEntry> trace_of(Session& session, const Leaf& leaf) {
  std::vector<result::StackEntry> trace;
  if (!leaf.ending.is(Ending::Kind::kException)) return trace;
  look_at(session.machine, leaf.state, [&] {
    for (const Location& call : traceback_of(session.machine, leaf.ending.value))
      trace.push_back({call.code->module->path, call.span.line, call.code->qualified_name});
  });
  return trace;
}

std::string violation_message(Session& session, const Leaf& leaf) {
  const Ending& ending = leaf.ending;
  if (ending.broken == Obligation::kTermination) return ending.message;
  if (ending.broken == Obligation::kMutation)
    return fmt::format("`{}` changes, but post[...] does not list it", ending.message);
  std::string message =
      fmt::format("{} `{}` fails", result::name_of(kind_of(ending.broken)), ending.message);
  if (!ending.remark.empty()) message += " " + ending.remark;
  if (ending.value.is_bound() && !leaf.state.has_symbols) {
    look_at(session.machine, leaf.state, [&] {
      const std::string returned = literal_of(session.machine, ending.value);
      if (returned.size() <= kLongestShownValue) message += ": it returned " + returned;
    });
  }
  return message;
}

/// A concrete run takes one value for what only CPython knows, such as a hash or the message of a
/// built-in error. A run with symbols leaves those open, so its paths cover the true one.
bool fails_with_values_left_open(Session& session, const Subject& subject, const Harness& harness,
                                 Policy policy, const Failure& failure) {
  policy.bounds.forks = kMostOpenPaths;
  Search search(session.machine, harness.script(), policy);
  State start = harness.start();
  start.has_symbols = true;
  search.add(std::move(start));
  for (std::uint32_t paths = 0; paths < kMostOpenPaths && !search.is_done(); ++paths) {
    const Leaf leaf = search.next();
    if (leaf.ending.is(Ending::Kind::kInfeasible)) continue;
    if (!harness.was_called(leaf) || failure_of(session, subject, leaf) != failure) return false;
  }
  return search.is_done();
}

std::optional<Failure> failure_despite_waivers(Session& session, const Subject& subject,
                                               const Leaf& leaf) {
  const Ending& ending = leaf.ending;
  const Location where = ending.where.code ? ending.where : subject.location();
  if (ending.is(Ending::Kind::kViolation)) return Failure{kind_of(ending.broken), "", where};
  if (!ending.is(Ending::Kind::kException) || breaks_leading_assert(session, subject, leaf)) {
    return std::nullopt;
  }
  bool allowed = false;
  look_at(session.machine, leaf.state,
          [&] { allowed = is_allowed(session.machine, subject, ending.value); });
  if (allowed) return std::nullopt;
  return Failure{result::FindingKind::kException, exception_name(session, leaf), where};
}

struct FailingRun {
  Failure failure;
  Leaf leaf;
};

std::optional<FailingRun> run_to_failure(Session& session, const Subject& subject,
                                         const Trial& trial, std::uint64_t steps) {
  ConcreteCall call(session, subject, trial, steps);
  std::optional<Leaf> ended = call.run(session.machine);
  if (!ended || !call.harness.was_called(*ended)) return std::nullopt;
  Leaf& leaf = *ended;
  const std::optional<Failure> failure = failure_of(session, subject, leaf);
  if (!failure) return std::nullopt;
  if (leaf.state.notes.has(Note::Kind::kOverApproximation)) return std::nullopt;
  if (leaf.state.choices_made != trial.choices.size()) return std::nullopt;
  if (failure->exception == "RecursionError" && !trial.is_modest()) return std::nullopt;
  if (leaf.state.notes.has(Note::Kind::kUnderApproximation) &&
      !fails_with_values_left_open(session, subject, call.harness, call.policy, *failure)) {
    return std::nullopt;
  }
  return FailingRun{*failure, std::move(leaf)};
}

}  // namespace

bool fails_if_endless(const Session& session, const Subject& subject) {
  return session.options.infer && subject.code->module->language == ir::Module::Language::kPython;
}

std::optional<Value> ReplayChecker::on_entry(Machine& machine) {
  ClauseChecker::on_entry(machine);
  if (has_trusted_contract(machine.frame().code())) machine.end({.kind = Ending::Kind::kExcluded});
  cycles_.on_entry(machine.frame());
  return std::nullopt;
}

void ReplayChecker::on_loop_head(Machine& machine, std::size_t loop) {
  ClauseChecker::on_loop_head(machine, loop);
  if (watches_cycles_) cycles_.on_loop_head(machine, loop);
}

ConcreteCall::ConcreteCall(Session& session, const Subject& subject, const Trial& trial,
                           std::uint64_t steps)
    : harness(session, subject), checker(session, subject) {
  harness.make_concrete_inputs(trial);
  harness.assume_preconditions();
  harness.call_and_check();
  policy = harness.policy();
  policy.bounds = {.forks = 0, .steps = steps};
  policy.verifier = &checker;
}

std::optional<Leaf> ConcreteCall::run(Machine& machine) {
  Search search(machine, harness.script(), policy);
  search.add(harness.start());
  Leaf leaf = search.next();
  return search.is_done() ? std::optional(std::move(leaf)) : std::nullopt;
}

std::optional<Failure> failure_of(Session& session, const Subject& subject, const Leaf& leaf) {
  std::optional<Failure> failure = failure_despite_waivers(session, subject, leaf);
  if (!failure || is_waived(session, subject, *failure, leaf)) return std::nullopt;
  // Violations always count, since proofs rest on their absence.
  const bool is_beside_the_point = subject.sole_failure && *failure != *subject.sole_failure &&
                                   failure->kind == result::FindingKind::kException;
  return is_beside_the_point ? std::nullopt : failure;
}

std::optional<std::string> waiver_of(Session& session, const Subject& subject, const Leaf& leaf) {
  const std::optional<Failure> failure = failure_despite_waivers(session, subject, leaf);
  if (!failure || !is_waived(session, subject, *failure, leaf)) return std::nullopt;
  return waiver_assumption(subject, *failure);
}

bool breaks_leading_assert(const Session& session, const Subject& subject, const Leaf& leaf) {
  const Frame* frame = leaf.state.frame.get();
  return session.options.leading_asserts == Options::LeadingAsserts::kAssume &&
         leaf.ending.is(Ending::Kind::kException) && frame && &frame->code() == subject.code &&
         frame->at < subject.code->leading_asserts_end;
}

result::Finding describe(Session& session, const Subject& subject, const Failure& failure,
                         const Leaf& leaf) {
  return {.kind = failure.kind,
          .exception = failure.exception,
          .place = session.workspace.place_of(failure.where),
          .message = leaf.ending.is(Ending::Kind::kViolation) ? violation_message(session, leaf)
                                                              : describe(session, leaf).message,
          .trace = trace_of(session, leaf),
          .fingerprint = fingerprint_of(session.workspace, subject, failure)};
}

bool has_clashing_keyword(const Subject& subject, const Trial& trial) {
  if (subject.inputs.empty() || subject.inputs.back().kind != ParameterKind::kVarKeyword)
    return false;
  const std::vector<Witness>& entries = trial.inputs.back().parts;
  for (std::size_t at = 0; at < entries.size(); at += 2) {
    if (std::ranges::count(subject.inputs, text_in(entries[at].constant), &Input::name) > 0)
      return true;
  }
  return false;
}

std::optional<Bug> replay(Session& session, const Subject& subject, Trial trial,
                          std::uint64_t steps) {
  if (has_clashing_keyword(subject, trial)) return std::nullopt;
  mend_objects(session, subject, trial);
  std::optional<FailingRun> run = run_to_failure(session, subject, trial, steps);
  if (!run) return std::nullopt;
  const auto fails_alike = [&](const Trial& other) {
    std::optional<FailingRun> again = run_to_failure(session, subject, other, steps);
    return again && again->failure == run->failure ? again : std::nullopt;
  };
  const Failure failure = run->failure;
  keep_essentials(subject, trial, [&](const Trial& simpler) {
    std::optional<FailingRun> again = fails_alike(simpler);
    if (!again) return false;
    run = std::move(again);
    return true;
  });
  const bool is_misfit = failure.exception == "TypeError" || failure.exception == "AttributeError";
  const bool is_doubted =
      is_misfit && (failure.exception != "TypeError" ||
                    may_blame_a_guess(describe(session, run->leaf).message, trial));
  const SymbolicType::Basis doubted =
      is_doubted ? SymbolicType::Basis::kGuessed : SymbolicType::Basis::kUnfounded;
  if (trial.rests_on(doubted) && !fails_alike(without_guesses(trial, doubted)))
    return Bug{.failure = failure, .stems_from_a_guess = true};

  consult_writers(session, subject, trial);
  result::Finding finding = describe(session, subject, failure, run->leaf);
  std::vector<std::string> literals = trial.literals(subject);
  finding.inputs.emplace();
  for (std::size_t at = 0; at < subject.inputs.size(); ++at) {
    finding.inputs->push_back({subject.inputs[at].name, literals[at]});
    if (trial.inputs[at].type == subject.inputs[at].fallback) literals[at].clear();
  }
  finding.call = subject.call_text(literals);
  finding.choices = trial.chosen_literals();
  add_reproducer(session, subject, trial, run->leaf, finding);
  return Bug{.failure = failure,
             .finding = std::move(finding),
             .trial = std::move(trial),
             .leaf = std::move(run->leaf)};
}

}  // namespace everypath
