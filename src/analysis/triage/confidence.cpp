#include "analysis/triage/confidence.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "analysis/subject/failures/fingerprint.h"
#include "analysis/triage/experiments.h"
#include "analysis/triage/misuses.h"
#include "analysis/triage/odd_values.h"
#include "analysis/triage/promises.h"
#include "analysis/triage/slips.h"
#include "machine/reflection/frame_object.h"
#include "model/classes/hierarchy.h"
#include "model/operations.h"

namespace everypath {
namespace {

using enum result::Standing;

/// In each table, the first rule that applies decides.
template <typename... Facts>
struct Rule {
  result::Standing standing;
  std::string_view reason;
  bool (*applies)(const Facts&...);
};

/// A contract says what its callers may pass, and so leaves nothing to them.
bool is_internal(const FailingCall& call) {
  return call.subject.code->contract.empty() && call.exposure == Exposure::kHidden;
}

constexpr auto kRulesAtAGlance = std::to_array<Rule<FailingCall>>({
    {kFarFetched, "it needs two arguments that are one object",
     [](const FailingCall& call) { return call.trial.has_aliases(); }},
    {kFarFetched, "it needs a lone surrogate", odd_values::needs_surrogate},
    {kFarFetched, "it needs a name with a NUL in it",
     [](const FailingCall& call) { return call.says("embedded null"); }},
    {kFarFetched, "it needs an encoding that is none",
     [](const FailingCall& call) { return call.says("unknown encoding"); }},
    {kFarFetched, "it needs a number that is not finite",
     odd_values::needs_number_that_is_not_finite},
    {kFarFetched, "it needs an extreme number", odd_values::needs_extreme_number},
    {kFarFetched, "it needs a format that is none", odd_values::needs_broken_format},
    {kFarFetched, "it needs a private parameter", odd_values::needs_private_parameter},
    {kFarFetched, "it needs an option that is empty or negative",
     odd_values::needs_senseless_option},
    {kFarFetched, "it may need junk inside an Any", odd_values::may_need_junk},
    {kFarFetched, "the assert may be meant as a precondition",
     misuses::breaks_asserted_precondition},
    {kFarFetched, "the caller asks for an item that is not there",
     misuses::asks_for_a_missing_item},
    {kFarFetched, "the object may not be set up as its users do", misuses::lacks_set_up},
    {kFarFetched, "the arguments that it passes on do not fit", misuses::forwards_wrong_arguments},
    {kFarFetched, "it depends on what is installed", misuses::depends_on_environment},
    {kFarFetched, "its package does not export it, and may never pass this", is_internal},
    {kBrokenPromise, "it breaks a rule that the code states", promises::breaks_a_stated_rule},
    {kBrokenPromise, "the line is wrong as it is written", slips::is_wrong_as_written},
});

struct Case {
  /// It gets malformed text, and deals with other such text.
  [[nodiscard]] bool is_about_malformed_text() const {
    return seen.neighbours.copes_with_junk && !seen.needs.empty_argument;
  }
  /// There, no convention is known that would rule a number out.
  [[nodiscard]] bool is_in_a_script() const { return call.exposure == Exposure::kScript; }
  /// Whether no convention among programmers can excuse the exception that escapes.
  [[nodiscard]] bool is_about_data() const {
    return slips::is_slip(call) || (!seen.given.has_option && !seen.needs.zero_or_less &&
                                    !call.raises("UnicodeEncodeError"));
  }
  /// Whether its authors can have missed it. They know what the first junk that comes along does.
  [[nodiscard]] bool is_a_surprise() const {
    return is_about_data() &&
           (slips::is_slip(call) || !seen.given.has_text || seen.neighbours.copes_with_junk);
  }

  const FailingCall& call;
  Observations seen;
};

/// That is the commonest way to forget that an object may hold nothing yet.
bool divides_by_a_length(const FailingCall& call) {
  return call.raises("ZeroDivisionError") && call.expression.find("len(") != std::string::npos;
}

/// Whatever else is tried, an object that only its package knows how to complete fails there.
bool rests_on_a_hand_built_object(const Case& it) {
  const auto& [call, seen] = it;
  const bool lacks_a_member = call.raises("AttributeError") || call.says("NoneType");
  if (!seen.given.has_hand_built_object && !(call.subject.is_constructor() && lacks_a_member))
    return false;
  if (lacks_a_member || seen.given.has_hand_built_argument) return !it.is_about_malformed_text();
  return !seen.neighbours.copes && !seen.given.has_earlier_calls && !divides_by_a_length(call);
}

bool needs_a_degenerate_object(const Case& it) {
  return it.seen.needs.other_edge_in_an_object ||
         (it.seen.needs.empty_container_in_an_object && !divides_by_a_length(it.call));
}

bool rests_on_an_option(const Case& it) {
  const auto& [given, needs, neighbours] = it.seen;
  return needs.edge_in_an_option || (given.has_option && !neighbours.copes) ||
         (given.has_container_as_option && !needs.empty_argument);
}

bool needs_a_container_of_another_shape(const Case& it) {
  const auto& [call, seen] = it;
  const bool reads_a_fixed_key =
      call.expression.ends_with("\"]") || call.expression.ends_with("']");
  const bool lacks_a_key =
      call.raises("KeyError") && reads_a_fixed_key && call.trial.any_part([](const Witness& part) {
        return part.type->form == SymbolicType::Form::kTable;
      });
  // The first item and the last are there in any list but the empty one.
  const std::size_t bracket = call.expression.rfind('[');
  const bool lacks_a_position = call.raises("IndexError") && bracket != std::string::npos &&
                                '1' <= call.expression[bracket + 1] &&
                                call.expression[bracket + 1] <= '9';
  const bool is_spread = call.raises("TypeError") &&
                         call.expression.find('*') != std::string::npos && call.says("argument");
  return lacks_a_key || seen.needs.empty_item ||
         (seen.given.has_container &&
          (lacks_a_position || is_spread || call.says("values to unpack")));
}

bool says_that_it_is_empty(const Case& it) {
  return it.seen.needs.empty_argument && (it.call.says("empty") || it.call.raises("StopIteration"));
}

/// Malformed text comes from outside, whoever hands it on.
bool is_helper_of_its_package(const Case& it) {
  const bool parses = it.seen.given.has_only_text && it.is_about_malformed_text() &&
                      (it.call.subject.code->docstring || !it.seen.neighbours.refusal.empty());
  return it.call.exposure == Exposure::kHelper && !parses;
}

bool escapes_its_family(const Case& it) {
  const Neighbours& neighbours = it.seen.neighbours;
  return !neighbours.refusal.empty() && !neighbours.refuses_in_the_same_way && it.is_a_surprise();
}

bool fails_on_outside_data(const Case& it) {
  return it.seen.neighbours.works_on_other_outside_data && !it.call.is_raised_by_a_library;
}

/// Such as `last(items)` or `item_at(items, position)`, which answer as a list does.
bool passes_on_a_missing_item(const Case& it) {
  const auto& [call, seen] = it;
  const ir::Code& code = *call.subject.code;
  const bool is_one_liner = code.statements.size() == 1;
  return !it.is_in_a_script() &&
         (call.raises("StopIteration") ? call.failure.where.code == &code
                                       : call.raises("IndexError") && seen.needs.empty_argument &&
                                             (is_one_liner || seen.given.has_integer));
}

/// With no data to blame, its authors would have met it, if it could happen where they run it.
bool rests_on_its_surroundings(const Case& it) {
  return !it.seen.given.has_data && !it.call.trial.choices.empty() && !it.is_in_a_script();
}

/// Most texts and objects are wrong for most functions. Numbers and lists are seldom so.
bool may_be_wrong_input(const Case& it) {
  const auto& [given, needs, neighbours] = it.seen;
  return (given.has_text || given.has_library_object) && !neighbours.copes &&
         !needs.empty_argument && !given.has_earlier_calls && !it.call.raises("UnboundLocalError");
}

constexpr auto kRulesAfterExperiments = std::to_array<Rule<Case>>({
    {kUnfounded, "the object may not be set up as its users do", rests_on_a_hand_built_object},
    {kUnfounded, "it needs an object that is made from an empty value or a zero",
     needs_a_degenerate_object},
    {kUnfounded, "the option that it needs may make no sense", rests_on_an_option},
    {kUnfounded, "it needs a container that lacks what its callers put there",
     needs_a_container_of_another_shape},
    {kUnfounded, "it needs a negative number",
     [](const Case& it) { return it.seen.needs.negative_beside_the_data && !it.is_in_a_script(); }},
    {kUnfounded, "it needs a random draw of exactly zero",
     [](const Case& it) { return it.seen.needs.unlikely_draw; }},
    {kUnfounded, "this is Python's usual answer to an empty argument", says_that_it_is_empty},
    {kUnfounded, "it is a helper, and its package may never pass this", is_helper_of_its_package},

    {kBrokenPromise, "it refuses other bad input with {}", escapes_its_family},
    {kBrokenPromise, "it documents its errors, and this is none of them",
     [](const Case& it) { return promises::documents_its_errors(it.call) && it.is_a_surprise(); }},
    {kBrokenPromise, "it is meant to answer, and not to raise",
     [](const Case& it) {
       return promises::answers_without_raising(it.call) && it.seen.neighbours.copes &&
              it.is_about_data();
     }},
    {kBrokenPromise, "it has an answer for other malformed text",
     [](const Case& it) {
       return it.seen.neighbours.answers_junk && slips::trips_over_a_piece_of_text(it.call);
     }},
    {kSlip, "it fails on what it reads from outside the program", fails_on_outside_data},
    {kSlip, "it misuses a type, and fails alike on every value that was tried",
     [](const Case& it) {
       return slips::misuses_a_type(it.call) && !it.seen.neighbours.ends_otherwise;
     }},

    {kUnfounded, "this may be the intended answer to a bad value",
     [](const Case& it) { return !slips::is_slip(it.call); }},
    {kUnfounded, "it needs a zero for a size or a count",
     [](const Case& it) { return it.seen.needs.zero_beside_the_data && !it.is_in_a_script(); }},
    {kUnfounded, "the caller asks for an item that is not there", passes_on_a_missing_item},
    {kUnfounded, "it needs an empty text, which may be no value for it",
     [](const Case& it) { return it.seen.needs.empty_text && !it.is_in_a_script(); }},
    {kUnfounded, "it depends on how the program is run", rests_on_its_surroundings},
    {kUnfounded, "nothing shows that such input is meant to work", may_be_wrong_input},

    {kSlip, "its own methods lead to the state that fails",
     [](const Case& it) { return it.seen.given.has_earlier_calls; }},
    {kSlip, "it fails by accident on a plain input", [](const Case& /*it*/) { return true; }},
});

FailingCall failing_call_of(Session& session, const Subject& subject, const Bug& bug) {
  const Leaf& leaf = *bug.leaf;
  FailingCall call{.session = session,
                   .subject = subject,
                   .trial = *bug.trial,
                   .failure = bug.failure,
                   .finding = bug.finding,
                   .steps = leaf.state.steps,
                   .expression = text_at(session.workspace, bug.failure.where)};
  Machine& machine = session.machine;
  look_at(machine, leaf.state, [&] {
    call.exposure = exposure_of(machine, subject, call.trial);
    if (!leaf.ending.is(Ending::Kind::kException)) return;
    for (const Value& type : resolution_order(machine, class_of(machine, leaf.ending.value)))
      call.exception_classes.push_back(class_name(machine, type));
    const std::vector<Location> frames = traceback_of(machine, leaf.ending.value);
    call.is_raised_by_a_library = !frames.empty() && !frames.back().code->module->is_project();
  });
  return call;
}

/// Null if none applies.
template <typename Facts, std::size_t kCount>
const Rule<Facts>* deciding_rule(const std::array<Rule<Facts>, kCount>& rules, const Facts& facts) {
  const auto found =
      std::ranges::find_if(rules, [&](const Rule<Facts>& rule) { return rule.applies(facts); });
  return found == rules.end() ? nullptr : &*found;
}

}  // namespace

void weigh(Session& session, const Subject& subject, Bug& bug) {
  const FailingCall call = failing_call_of(session, subject, bug);
  result::Weight& weight = bug.finding.weight;
  if (const auto* rule = deciding_rule(kRulesAtAGlance, call)) {
    weight = {rule->standing, std::string(rule->reason)};
    return;
  }
  try {
    const Case it{call, experiment_on(call)};
    const auto* rule = deciding_rule(kRulesAfterExperiments, it);
    weight = {rule->standing, fmt::format(fmt::runtime(rule->reason), it.seen.neighbours.refusal)};
  } catch (const LimitReached&) {
    // The finding is kept. The search meets the limit again at its next step.
    weight = {kUnfounded, "a limit was reached before it could be weighed"};
  }
}

bool looks_doubtful(Session& session, const Subject& subject, const Bug& bug) {
  const FailingCall call = failing_call_of(session, subject, bug);
  if (const auto* rule = deciding_rule(kRulesAtAGlance, call)) return rule->standing == kFarFetched;
  return call.raises_a_kind_of("ValueError") && !slips::is_slip(call) &&
         !promises::documents_its_errors(call) && !promises::answers_without_raising(call);
}

}  // namespace everypath
