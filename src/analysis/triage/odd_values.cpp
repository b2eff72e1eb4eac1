#include "analysis/triage/odd_values.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>

#include "model/sequences/sequence.h"
#include "support/ranges.h"

namespace everypath::odd_values {
namespace {

/// So many digits are beyond a C `long long`, and beyond what is counted or measured.
constexpr std::size_t kDigitsOfAHugeNumber = 19;

bool has_any_of(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

/// Among the inputs, and what the outside world gives.
template <typename Test>
bool any_value(const Trial& trial, Test test) {
  return trial.any_part(test) || std::ranges::any_of(trial.choices, [&](const Trial::Choice& each) {
           return each.value.any_part(test);
         });
}

/// Only its literal shows what a `Decimal` holds.
constexpr auto kIsNumber = [](const Witness& part) {
  const SymbolicType::Form form = part.type->form;
  return form == SymbolicType::Form::kInt || form == SymbolicType::Form::kFloat || part.notation;
};

bool any_number(const Trial& trial, bool (*test)(std::string_view literal)) {
  return any_value(trial,
                   [&](const Witness& part) { return kIsNumber(part) && test(literal_of(part)); });
}

constexpr auto kHoldsSurrogate = [](const Witness& part) {
  return part.constant.is(Kind::kStr) &&
         std::ranges::any_of(constant_text(part.constant).value_or(U""),
                             [](char32_t letter) { return 0xD800 <= letter && letter <= 0xDFFF; });
};

bool is_not_finite(std::string_view literal) {
  return has_any_of(literal, {"'nan'", "inf'", "NaN", "Infinity"});
}

bool is_extreme(std::string_view literal) {
  std::size_t digits = 0;
  for (const char letter : literal.substr(0, literal.find('.'))) {
    digits = std::isdigit(static_cast<unsigned char>(letter)) != 0 ? digits + 1 : 0;
    if (digits >= kDigitsOfAHugeNumber) return true;
  }
  return has_any_of(literal, {"e+1", "e+2", "e+3", "e-2", "e-3", "**"});
}

using OptionTest = bool (*)(std::string_view name, const Witness& value);

/// Whether an argument that overrides a default passes the test, in any call of the trial.
bool any_option(const Subject& subject, const Trial& trial, OptionTest test) {
  const auto is_set = [&](const SymbolicTypeRef& fallback, std::string_view name,
                          const Witness& value) {
    return fallback && value.type->form != SymbolicType::Form::kConstant && test(name, value);
  };
  for (std::size_t at = 0; at < subject.inputs.size(); ++at) {
    const Input& input = subject.inputs[at];
    if (is_set(input.fallback, input.name, trial.inputs[at])) return true;
  }
  return trial.any_part([&](const Witness& object) {
    const SymbolicType& type = *object.type;
    for (std::size_t at = 0; at < type.fallbacks.size(); ++at) {
      if (is_set(type.fallbacks[at], type.names[at], object.parts[at])) return true;
    }
    return false;
  });
}

bool is_senseless(std::string_view /*name*/, const Witness& option) {
  const Value& constant = option.constant;
  if (constant.is(Kind::kInt)) return (constant.as_int() < 0).is_true();
  return constant.is(Kind::kStr) && constant_text(constant)->empty();
}

bool holds_anything(const Witness& value) {
  return value.any_part(
      [](const Witness& part) { return part.basis == SymbolicType::Basis::kAnything; });
}

/// A dict with texts as its keys, as JSON gives one.
bool is_document(const Witness& value) {
  return value.type->kind == Kind::kDict && value.type->form == SymbolicType::Form::kTable &&
         value.basis == SymbolicType::Basis::kDeclared &&
         value.type->parts[0]->kind == Kind::kStr &&
         !value.any_part([](const Witness& part) { return part.type->is_object(); });
}

}  // namespace

bool looks_odd(const Subject& subject, const Trial& trial) {
  return any_value(trial, kHoldsSurrogate) || any_number(trial, is_not_finite) ||
         any_number(trial, is_extreme) || any_option(subject, trial, is_senseless);
}

bool needs_surrogate(const FailingCall& call) { return any_value(call.trial, kHoldsSurrogate); }

bool needs_number_that_is_not_finite(const FailingCall& call) {
  return any_number(call.trial, is_not_finite);
}

bool needs_extreme_number(const FailingCall& call) {
  if (call.raises("MemoryError")) return true;
  // Anybody can type many digits into a text.
  if (call.raises("OverflowError")) {
    return !call.trial.any_part([](const Witness& part) { return part.constant.is(Kind::kStr); }) ||
           call.trial.any_part(kIsNumber);
  }
  // A table that ends too soon is the code's limit, and not the machine's.
  const bool is_past_a_table = call.raises("IndexError") && call.says("out of range") &&
                               call.subject.code != call.failure.where.code;
  return !is_past_a_table && any_number(call.trial, is_extreme);
}

bool needs_broken_format(const FailingCall& call) {
  return has_any_of(call.finding.message,
                    {"format string", "format specifier", "format character", "incomplete format",
                     "Replacement index", "string formatting"}) &&
         any_value(call.trial, [](const Witness& part) {
           return part.parts.empty() && has_any_of(literal_of(part), {"%", "{", "}", "''"});
         });
}

bool needs_private_parameter(const FailingCall& call) {
  return any_option(call.subject, call.trial,
                    [](std::string_view name, const Witness&) { return name.starts_with('_'); });
}

bool needs_senseless_option(const FailingCall& call) {
  return !call.failure.exception.empty() && !call.raises("AssertionError") &&
         any_option(call.subject, call.trial, is_senseless);
}

bool may_need_junk(const FailingCall& call) {
  if (!call.raises("TypeError") && !call.raises("AttributeError") && !call.raises("KeyError"))
    return false;
  // A function that tests the types in a document expects anything there.
  const bool tests_types = contains(call.subject.code->names, "isinstance");
  return std::ranges::any_of(call.trial.histories, holds_anything) ||
         std::ranges::any_of(call.trial.inputs, [&](const Witness& input) {
           return holds_anything(input) && !(tests_types && is_document(input));
         });
}

}  // namespace everypath::odd_values
