#include "analysis/triage/confidence.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "analysis/triage/exports.h"
#include "analysis/triage/misuses.h"
#include "analysis/triage/odd_values.h"

namespace everypath {
namespace {

struct Objection {
  std::string_view text;
  bool (*applies)(const FailingCall&);
};

/// A contract says what its callers may pass, and so leaves nothing to them.
bool is_internal(const FailingCall& call) {
  return call.subject.code->contract.empty() &&
         !is_exported(call.session.machine, call.subject, call.trial);
}

/// The first that applies is shown.
constexpr auto kObjections = std::to_array<Objection>({
    {"it needs two arguments that are one object",
     [](const FailingCall& call) { return call.trial.has_aliases(); }},
    {"it needs a lone surrogate", odd_values::needs_surrogate},
    {"it needs a name with a NUL in it",
     [](const FailingCall& call) { return call.says("embedded null"); }},
    {"it needs an encoding that is none",
     [](const FailingCall& call) { return call.says("unknown encoding"); }},
    {"it needs a number that is not finite", odd_values::needs_number_that_is_not_finite},
    {"it needs an extreme number", odd_values::needs_extreme_number},
    {"it needs a format that is none", odd_values::needs_broken_format},
    {"it needs a private parameter", odd_values::needs_private_parameter},
    {"it needs an option that is empty or negative", odd_values::needs_senseless_option},
    {"it may need junk inside an Any", odd_values::may_need_junk},
    {"the assert may be meant as a precondition", misuses::breaks_asserted_precondition},
    {"this may be the intended answer to a bad value", misuses::passes_on_a_refusal},
    {"the caller asks for an item that is not there", misuses::asks_for_a_missing_item},
    {"the object may not be set up as its users do", misuses::lacks_set_up},
    {"the arguments that it passes on do not fit", misuses::forwards_wrong_arguments},
    {"it depends on what is installed", misuses::depends_on_environment},
    {"its package does not export it, and may never pass this", is_internal},
});

}  // namespace

std::string doubt_about(const FailingCall& call) {
  std::string doubt;
  look_at(call.session.machine, call.leaf.state, [&] {
    const auto* found = std::ranges::find_if(
        kObjections, [&](const Objection& objection) { return objection.applies(call); });
    if (found != kObjections.end()) doubt = found->text;
  });
  return doubt;
}

}  // namespace everypath
