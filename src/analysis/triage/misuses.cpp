#include "analysis/triage/misuses.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "analysis/triage/slips.h"
#include "support/ranges.h"
#include "syntax/tokens/characters.h"

namespace everypath::misuses {
namespace {

bool is_made_from_nothing(const Witness& object) {
  return object.type->is_object() && std::ranges::all_of(object.parts, [](const Witness& part) {
           return part.type->is_default;
         });
}

/// Whether the subscript that fails is the parameter, or a variable that runs over it.
bool is_the_index(const FailingCall& call, const std::string& parameter) {
  const std::vector<std::string_view> words = syntax::words_in(call.expression);
  if (!call.raises("IndexError") || words.empty()) return false;
  const std::string index(words.back());
  if (!call.expression.ends_with('[' + index + ']')) return false;
  if (index == parameter) return call.failure.where.code == call.subject.code;
  return std::ranges::any_of(call.subject.code->statements, [&](const ir::Statement& statement) {
    const std::array<std::string_view, 4> loop{"for", index, "in", parameter};
    const std::vector<std::string_view> written = syntax::words_in(statement.text);
    return !std::ranges::search(written, loop).empty();
  });
}

}  // namespace

bool asks_for_a_missing_item(const FailingCall& call) {
  const auto folded = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  const auto is_the_key = [&](const Witness& value) {
    return call.raises("KeyError") &&
           std::ranges::equal(literal_of(value), call.finding.message, {}, folded, folded);
  };
  for (std::size_t at = 0; at < call.subject.inputs.size(); ++at) {
    const Witness& value = call.trial.inputs[at];
    const bool is_list = value.type->form == SymbolicType::Form::kSequence;
    if (is_the_key(value) || (is_list && std::ranges::any_of(value.parts, is_the_key)) ||
        is_the_index(call, call.subject.inputs[at].name))
      return true;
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
  const std::vector<std::string_view> words =
      syntax::words_in(code.statements[site->statement].text);
  const auto is_local = [&](const ir::Variable& variable) {
    return variable.slot >= code.parameters.size() && contains(words, variable.name);
  };
  return !call.subject.is_top_level() && words.at(0) == "assert" &&
         std::ranges::none_of(code.variables, is_local);
}

bool lacks_set_up(const FailingCall& call) {
  if (!call.raises("AttributeError") || !call.says("object has no attribute")) return false;
  const std::string_view owner = syntax::words_in(call.finding.message).front();
  return !slips::misspells_an_attribute(call) && call.trial.any_part([&](const Witness& part) {
    return is_made_from_nothing(part) && part.type->text.ends_with(owner);
  });
}

bool forwards_wrong_arguments(const FailingCall& call) {
  return std::ranges::any_of(call.subject.inputs, [&](const Input& input) {
    if (input.kind != ParameterKind::kVarPositional && input.kind != ParameterKind::kVarKeyword)
      return false;
    const bool is_passed_on = call.expression.find('*' + input.name) != std::string::npos;
    return (is_passed_on && call.raises("TypeError") && call.says(" argument")) ||
           (call.expression.starts_with(input.name + '[') && call.raises_a_kind_of("LookupError"));
  });
}

bool depends_on_environment(const FailingCall& call) {
  if (call.raises("ModuleNotFoundError")) return true;
  // A type checker has objected too, and was told that the author knows better.
  return call.raises("AttributeError") && call.finding.message.starts_with("module ") &&
         call.finding.place.source_line.find("# type: ignore") != std::string::npos;
}

}  // namespace everypath::misuses
