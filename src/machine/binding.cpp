#include "machine/binding.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <vector>

#include "machine/routine.h"
#include "model/sequence.h"
#include "model/tables.h"

namespace everypath {
namespace {

std::optional<std::size_t> find_parameter(const ir::Code& code, ParameterKind kind) {
  const auto found = std::ranges::find(code.parameters, kind, &ir::Parameter::kind);
  if (found == code.parameters.end()) return std::nullopt;
  return found - code.parameters.begin();
}

std::optional<std::size_t> find_keyword(const ir::Code& code, Name name) {
  const auto found = std::ranges::find_if(code.parameters, [&](const ir::Parameter& parameter) {
    return parameter.name == name.text() && (parameter.kind == ParameterKind::kKeywordOnly ||
                                             parameter.kind == ParameterKind::kPositionalOrKeyword);
  });
  if (found == code.parameters.end()) return std::nullopt;
  return found - code.parameters.begin();
}

void bind_positional(Step& step, const ir::Code& code, Values arguments, std::span<Value> slots) {
  const auto capacity = static_cast<std::size_t>(std::ranges::count_if(
      code.parameters, [](const auto& each) { return each.kind < ParameterKind::kVarPositional; }));
  const std::size_t taken = std::min(capacity, arguments.size());
  std::ranges::copy(arguments.first(taken), slots.begin());
  const Values surplus = arguments.subspan(taken);
  if (const auto rest = find_parameter(code, ParameterKind::kVarPositional)) {
    slots[*rest] = make_tuple({surplus.begin(), surplus.end()});
  } else if (!surplus.empty()) {
    step.raise(Error::kTypeError, "{}() takes {} positional argument{} but {} {} given",
               code.qualified_name, capacity, capacity == 1 ? "" : "s", arguments.size(),
               arguments.size() == 1 ? "was" : "were");
  }
}

void bind_keywords(Step& step, const ir::Code& code, Keywords keywords, std::span<Value> slots) {
  const auto rest = find_parameter(code, ParameterKind::kVarKeyword);
  std::vector<TableEntry> surplus;
  for (const Keyword& keyword : keywords) {
    if (const auto slot = find_keyword(code, keyword.name)) {
      if (slots[*slot].is_bound()) {
        step.raise(Error::kTypeError, "{}() got multiple values for argument '{}'",
                   code.qualified_name, keyword.name.text());
      }
      slots[*slot] = keyword.value;
    } else if (rest) {
      surplus.push_back({make_str(keyword.name.text()), keyword.value});
    } else {
      step.raise(Error::kTypeError, "{}() got an unexpected keyword argument '{}'",
                 code.qualified_name, keyword.name.text());
    }
  }
  if (rest) slots[*rest] = make_table(step, Kind::kDict, std::move(surplus));
}

}  // namespace

void bind_arguments(Step& step, const Function& function, Values arguments, Keywords keywords,
                    std::span<Value> slots) {
  const ir::Code& code = *function.routine->code;
  bind_positional(step, code, arguments, slots);
  bind_keywords(step, code, keywords, slots);

  std::vector<std::string> missing;
  for (std::size_t at = 0; at < code.parameters.size(); ++at) {
    if (!slots[at].is_bound() && at < function.defaults.size()) slots[at] = function.defaults[at];
    if (!slots[at].is_bound()) missing.push_back(fmt::format("'{}'", code.parameters[at].name));
  }
  if (!missing.empty()) {
    step.raise(Error::kTypeError, "{}() missing {} required argument{}: {}", code.qualified_name,
               missing.size(), missing.size() == 1 ? "" : "s", fmt::join(missing, ", "));
  }
}

}  // namespace everypath
