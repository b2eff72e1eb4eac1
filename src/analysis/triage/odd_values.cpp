#include "analysis/triage/odd_values.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>

#include "model/sequences/sequence.h"

namespace everypath::odd_values {
namespace {

/// So many digits are beyond a C `long long`, and beyond what is counted or measured.
constexpr std::size_t kDigitsOfAHugeNumber = 19;

std::string text_of_input(const FailingCall& call) {
  std::string input = call.finding.call;
  for (const std::string& choice : call.finding.choices) input += " " + choice;
  return input;
}

bool has_any_of(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

using OptionTest = FunctionRef<bool(std::string_view name, const Witness& value)>;

/// Whether an argument that overrides a default passes the test, in any call of the trial.
bool any_option(const FailingCall& call, OptionTest test) {
  const auto is_set = [&](const SymbolicTypeRef& fallback, std::string_view name,
                          const Witness& value) {
    return fallback && value.type->form != SymbolicType::Form::kConstant && test(name, value);
  };
  for (std::size_t at = 0; at < call.subject.inputs.size(); ++at) {
    const Input& input = call.subject.inputs[at];
    if (is_set(input.fallback, input.name, call.trial.inputs[at])) return true;
  }
  return call.trial.any_part([&](const Witness& object) {
    const SymbolicType& type = *object.type;
    for (std::size_t at = 0; at < type.fallbacks.size(); ++at) {
      if (is_set(type.fallbacks[at], type.names[at], object.parts[at])) return true;
    }
    return false;
  });
}

}  // namespace

bool needs_surrogate(const FailingCall& call) {
  const std::string input = text_of_input(call);
  for (std::size_t at = 0; (at = input.find("\\ud", at)) != std::string::npos; ++at) {
    if (at + 3 < input.size() && input[at + 3] >= '8') return true;
  }
  return false;
}

bool needs_number_that_is_not_finite(const FailingCall& call) {
  return has_any_of(text_of_input(call),
                    {"float('nan')", "float('inf')", "float('-inf')", "NaN'", "Infinity'"});
}

bool needs_extreme_number(const FailingCall& call) {
  const std::string input = text_of_input(call);
  std::size_t digits = 0;
  for (const char letter : input) {
    digits = std::isdigit(static_cast<unsigned char>(letter)) != 0 ? digits + 1 : 0;
    if (digits >= kDigitsOfAHugeNumber) return true;
  }
  return call.raises("OverflowError") || call.raises("MemoryError") ||
         has_any_of(input, {"e+1", "e+2", "e+3", "e-2", "e-3", "**"});
}

bool needs_broken_format(const FailingCall& call) {
  return has_any_of(call.finding.message,
                    {"format string", "format specifier", "format character", "incomplete format",
                     "Replacement index", "string formatting"}) &&
         has_any_of(text_of_input(call), {"%", "{", "}", "''"});
}

bool needs_private_parameter(const FailingCall& call) {
  return any_option(call,
                    [](std::string_view name, const Witness&) { return name.starts_with('_'); });
}

bool needs_senseless_option(const FailingCall& call) {
  return !call.failure.exception.empty() && !call.raises("AssertionError") &&
         any_option(call, [](std::string_view /*name*/, const Witness& value) {
           const Value& constant = value.constant;
           if (constant.is(Kind::kInt)) return (constant.as_int() < 0).is_true();
           return constant.is(Kind::kStr) && constant_text(constant)->empty();
         });
}

bool may_need_junk(const FailingCall& call) {
  return (call.raises("TypeError") || call.raises("AttributeError") || call.raises("KeyError")) &&
         call.trial.any_part(
             [](const Witness& part) { return part.basis == SymbolicType::Basis::kAnything; });
}

}  // namespace everypath::odd_values
