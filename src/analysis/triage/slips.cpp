#include "analysis/triage/slips.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

#include "support/ranges.h"
#include "syntax/tokens/characters.h"

namespace everypath::slips {
namespace {

constexpr auto kAccidents = std::to_array<std::string_view>(
    {"AssertionError", "AttributeError", "FrozenInstanceError", "IndexError", "KeyError",
     "NameError", "RecursionError", "StopIteration", "TypeError", "UnboundLocalError",
     "ZeroDivisionError"});
/// A `ValueError` of these wordings is about a value that the code has computed.
constexpr auto kAccidentalWordings = std::to_array<std::string_view>(
    {"math domain error", "expected a ", "is an empty sequence", "argument is empty"});
constexpr auto kWordingsAboutPieces = std::to_array<std::string_view>(
    {"invalid literal", "could not convert", "values to unpack", "substring not found"});
constexpr auto kWordingsOfAWrongCall = std::to_array<std::string_view>(
    {"unexpected keyword argument", "takes no keyword arguments", "required positional argument",
     "positional arguments but", "positional argument but", "multiple values for argument"});
/// No other value of the same type would do.
constexpr auto kWordingsAboutAType = std::to_array<std::string_view>(
    {"can only concatenate", "unsupported operand", "is not JSON serializable",
     "Unknown format code", "unexpected keyword argument", "cannot assign to field"});
/// An input of another class may be a stand-in, or not be set up.
constexpr auto kTypesWithFixedMembers = std::to_array<std::string_view>(
    {"bool", "bytes", "coroutine", "dict", "float", "int", "list", "set", "str", "tuple"});

bool says_any(const FailingCall& call, std::span<const std::string_view> wordings) {
  return std::ranges::any_of(wordings, [&](std::string_view each) { return call.says(each); });
}

/// Whether the message ends in a text, as that of `int` does, which no input holds.
bool quotes_text_of_its_own(const FailingCall& call) {
  const std::string& message = call.finding.message;
  const std::size_t start = message.find(": '");
  if (start == std::string::npos || !message.ends_with('\'') || !call.trial.choices.empty())
    return false;
  const std::string quoted = message.substr(start + 3, message.size() - start - 4);
  for (std::size_t at = 0; at < call.subject.inputs.size(); ++at) {
    const bool may_be_its_source = call.trial.inputs[at].any_part([&](const Witness& part) {
      const bool is_text = part.constant.is(Kind::kStr) || part.constant.is(Kind::kBytes);
      return is_text && (!call.subject.inputs[at].fallback ||
                         literal_of(part).find(quoted) != std::string::npos);
    });
    if (may_be_its_source) return false;
  }
  return true;
}

/// A date that was given is valid, so the code has moved its day to a month that lacks it, or has
/// counted past the end of a field, as in `month + 1`.
bool spoils_a_date(const FailingCall& call) {
  const std::string& message = call.finding.message;
  const bool counts_on = call.says(" must be in ") && !message.starts_with("year ") &&
                         call.expression.find_first_of("+-") != std::string::npos;
  return (message.starts_with("day ") || counts_on) && call.trial.any_part([](const Witness& part) {
    return part.type->is_object() && part.type->text.find("date") != std::string::npos;
  });
}

bool assigns_any_attribute(const ir::Code& code, FunctionRef<bool(std::string_view)> test) {
  const auto does = [&](const ir::Instruction& each) {
    return each.opcode == ir::Opcode::kSetAttribute && test(code.names[each.index]);
  };
  const auto declares = [&](const ir::Statement& each) {
    return code.kind == ir::Code::Kind::kClassBody &&
           test(std::string_view(each.text).substr(0, each.text.find_first_of(": ")));
  };
  return std::ranges::any_of(code.instructions, does) ||
         std::ranges::any_of(code.statements, declares) ||
         std::ranges::any_of(
             code.children, [&](const auto& child) { return assigns_any_attribute(*child, test); });
}

/// They differ in one place, by no more than two letters.
bool are_spelt_alike(std::string_view left, std::string_view right) {
  constexpr std::size_t kLeastInCommon = 4;
  const std::size_t length = left.size();
  while (!left.empty() && right.starts_with(left.front())) {
    left.remove_prefix(1);
    right.remove_prefix(1);
  }
  while (!left.empty() && right.ends_with(left.back())) {
    left.remove_suffix(1);
    right.remove_suffix(1);
  }
  return left.size() <= 2 && right.size() <= 2 && length - left.size() >= kLeastInCommon;
}

}  // namespace

bool is_slip(const FailingCall& call) {
  if (call.failure.kind != result::FindingKind::kException) return true;
  if (contains(kAccidents, call.failure.exception)) return true;
  if (call.raises("RuntimeError")) return call.says(" during iteration");
  return call.raises("ValueError") && (says_any(call, kAccidentalWordings) ||
                                       quotes_text_of_its_own(call) || spoils_a_date(call));
}

bool is_wrong_as_written(const FailingCall& call) {
  if (call.is_raised_by_a_library || call.finding.trace.empty()) return false;
  // A callee that the caller has chosen may not fit, and nor may arguments that are spread.
  const std::vector<std::string_view> words = syntax::words_in(call.expression);
  const bool calls_by_name = !words.empty() && call.expression.find('*') == std::string::npos &&
                             call.finding.message.starts_with(std::string(words[0]) + '(');
  return call.raises("NameError") || misspells_an_attribute(call) ||
         (call.raises("TypeError") && calls_by_name && says_any(call, kWordingsOfAWrongCall));
}

bool misuses_a_type(const FailingCall& call) {
  // `None` is a failed search or an unset field more often than it is a type.
  if (call.says("NoneType") || call.trial.rests_on(SymbolicType::Basis::kAnything)) return false;
  if (call.says("mappingproxy")) return false;  // few callers pass one for a `Mapping`
  if (says_any(call, kWordingsAboutAType)) return true;
  if (!call.raises("AttributeError") || !call.says("object has no attribute")) return false;
  const std::vector<std::string_view> words = syntax::words_in(call.finding.message);
  return contains(kTypesWithFixedMembers, words.front()) &&
         call.expression.ends_with('.' + std::string(words.back()));
}

bool misspells_an_attribute(const FailingCall& call) {
  if (!call.raises("AttributeError") || !call.says("object has no attribute") ||
      !call.expression.starts_with("self."))
    return false;
  const std::string_view missing = syntax::words_in(call.finding.message).back();
  if (call.expression != "self." + std::string(missing)) return false;
  const ir::Code& module = call.failure.where.code->module->top_level;
  return !assigns_any_attribute(module, [&](std::string_view name) { return name == missing; }) &&
         assigns_any_attribute(
             module, [&](std::string_view name) { return are_spelt_alike(missing, name); });
}

bool trips_over_a_piece_of_text(const FailingCall& call) {
  return call.raises("ValueError") && !call.is_raised_by_a_library &&
         says_any(call, kWordingsAboutPieces);
}

}  // namespace everypath::slips
