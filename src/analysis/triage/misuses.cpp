#include "analysis/triage/misuses.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "analysis/subject/failures/announcements.h"
#include "analysis/subject/failures/fingerprint.h"
#include "machine/reflection/frame_object.h"
#include "model/errors/exceptions.h"
#include "model/objects.h"
#include "support/utf8.h"
#include "syntax/tokens/characters.h"

namespace everypath::misuses {
namespace {

/// Errors of these wordings are slips of the code, and say nothing to a caller.
constexpr std::array<std::string_view, 8> kSlips{
    "math domain error", "expected a ",         "values to unpack", "is an empty sequence",
    "argument is empty", "substring not found", "not in list",      "zip() argument"};
constexpr std::array<std::string_view, 5> kPredicatePrefixes{"is_", "has_", "can_", "try_",
                                                             "maybe_"};

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (const auto* at = text.begin(); at != text.end();) {
    const auto* end = std::find_if_not(at, text.end(), syntax::is_name_byte);
    if (at != end) words.emplace_back(at, end);
    at = std::find_if(end, text.end(), syntax::is_name_byte);
  }
  return words;
}

bool raises_an_error_of_its_own(const ir::Code& code) {
  return std::ranges::any_of(code.statements, [](const ir::Statement& statement) {
    const std::vector<std::string_view> words = words_in(statement.text);
    return words.size() > 1 && words[0] == "raise" && !find_exception_type(Name(words[1]));
  });
}

/// Whether its name or its type says that it answers a bad value with `False` or `None`.
bool answers_without_raising(const ir::Code& code) {
  return code.returns == "bool" || code.returns.ends_with("| None") ||
         code.returns.find("Optional[") != std::string::npos ||
         std::ranges::any_of(kPredicatePrefixes, [&](std::string_view prefix) {
           return code.name.starts_with(prefix);
         });
}

bool assigns_attribute(const ir::Code& code, std::string_view name) {
  const auto does = [&](const ir::Instruction& each) {
    return each.opcode == ir::Opcode::kSetAttribute && code.names[each.index] == name;
  };
  const auto declares = [&](const ir::Statement& each) {
    return code.kind == ir::Code::Kind::kClassBody &&
           each.text.starts_with(std::string(name) + ':');
  };
  return std::ranges::any_of(code.instructions, does) ||
         std::ranges::any_of(code.statements, declares) ||
         std::ranges::any_of(code.children,
                             [&](const auto& child) { return assigns_attribute(*child, name); });
}

/// Whether the message ends in a text, as that of `int` does, which no input holds.
bool quotes_text_of_its_own(const FailingCall& call) {
  const std::string& message = call.finding.message;
  const std::size_t start = message.find(": '");
  if (start == std::string::npos || !message.ends_with('\'')) return false;
  const std::string quoted = message.substr(start + 3, message.size() - start - 4);
  return !call.trial.any_part([&](const Witness& part) {
    const bool is_text = part.constant.is(Kind::kStr) || part.constant.is(Kind::kBytes);
    return is_text && literal_of(part).find(quoted) != std::string::npos;
  });
}

bool is_made_from_nothing(const Witness& object) {
  return object.type->is_object() && std::ranges::all_of(object.parts, [](const Witness& part) {
           return part.type->is_default;
         });
}

}  // namespace

bool passes_on_a_refusal(const FailingCall& call) {
  if (!call.leaf.ending.is(Ending::Kind::kException) || !call.trial.choices.empty()) return false;
  Machine& machine = call.session.machine;
  const Value& exception = call.leaf.ending.value;
  // `re` and `struct` call theirs `error`.
  const bool is_refusal = call.raises("error") || call.raises("PatternError") ||
                          catches(machine, Value(exception_type(Error::kValueError)), exception);
  const ir::Code& code = *call.subject.code;
  const bool documents_errors =
      code.docstring && !announced_in(encode_utf8(*code.docstring)).empty();
  return is_refusal && !call.subject.restricts_exceptions && !documents_errors &&
         !answers_without_raising(code) && !quotes_text_of_its_own(call) &&
         std::ranges::none_of(kSlips, [&](std::string_view slip) { return call.says(slip); }) &&
         std::ranges::none_of(traceback_of(machine, exception), [](const Location& frame) {
           return frame.code->module->is_project() && raises_an_error_of_its_own(*frame.code);
         });
}

bool asks_for_a_missing_item(const FailingCall& call) {
  const auto folded = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  const std::string expression = text_at(call.session.workspace, call.failure.where);
  for (std::size_t at = 0; at < call.subject.inputs.size(); ++at) {
    const bool is_the_key =
        call.raises("KeyError") && std::ranges::equal(literal_of(call.trial.inputs[at]),
                                                      call.finding.message, {}, folded, folded);
    const bool is_the_index = call.raises("IndexError") &&
                              call.failure.where.code == call.subject.code &&
                              expression.ends_with('[' + call.subject.inputs[at].name + ']');
    if (is_the_key || is_the_index) return true;
  }
  return false;
}

bool breaks_asserted_precondition(const FailingCall& call) {
  const ir::Code& code = *call.subject.code;
  const Location& where = call.failure.where;
  const auto site = std::ranges::find(code.sites, where.span, &ir::Site::span);
  if (!call.raises("AssertionError") || where.code != &code || site == code.sites.end() ||
      code.statements.back().span <= where.span)
    return false;
  const std::vector<std::string_view> words = words_in(code.statements[site->statement].text);
  const auto is_local = [&](const ir::Variable& variable) {
    return variable.slot >= code.parameters.size() && std::ranges::count(words, variable.name) > 0;
  };
  return !call.subject.is_top_level() && words.at(0) == "assert" &&
         std::ranges::none_of(code.variables, is_local);
}

bool lacks_set_up(const FailingCall& call) {
  const std::vector<std::string_view> words = words_in(call.finding.message);
  if (!call.raises("AttributeError") || !call.says("object has no attribute")) return false;
  const auto is_the_object = [&](const Witness& part) {
    return is_made_from_nothing(part) && part.type->text.ends_with(words.front());
  };
  // What nothing ever gives to `self` is misspelt.
  const bool is_misspelt = call.subject.receiver == Receiver::kObject &&
                           is_the_object(call.trial.inputs[0]) &&
                           !assigns_attribute(call.subject.code->module->top_level, words.back());
  return !is_misspelt && call.trial.any_part(is_the_object);
}

bool forwards_wrong_arguments(const FailingCall& call) {
  const std::string expression = text_at(call.session.workspace, call.failure.where);
  return call.raises("TypeError") && call.says(" argument") &&
         std::ranges::any_of(call.subject.inputs, [&](const Input& input) {
           const bool is_variadic = input.kind == ParameterKind::kVarPositional ||
                                    input.kind == ParameterKind::kVarKeyword;
           return is_variadic && expression.find('*' + input.name) != std::string::npos;
         });
}

bool depends_on_environment(const FailingCall& call) {
  if (call.raises("ModuleNotFoundError")) return true;
  // A type checker has objected too, and was told that the author knows better.
  return call.raises("AttributeError") && call.finding.message.starts_with("module ") &&
         call.finding.place.source_line.find("# type: ignore") != std::string::npos;
}

}  // namespace everypath::misuses
