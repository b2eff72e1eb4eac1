#include "machine/calls/binding.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <vector>

#include "machine/routine.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/symbolic_input.h"
#include "model/tables/lookup.h"
#include "model/tables/tables.h"
#include "support/plural.h"
#include "support/utf8.h"

namespace everypath {
namespace {

/// No container holds a deferred value.
std::vector<Value> undefer_all(Step& step, Values values) {
  std::vector<Value> made;
  made.reserve(values.size());
  for (const Value& value : values) made.push_back(undefer(step, value));
  return made;
}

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

/// The name in CPython's messages.
std::string shown_name(const Function& function) {
  const Value* given = function.fields.find("__qualname__");
  const auto text = given && given->is(Kind::kStr) ? constant_text(*given) : std::nullopt;
  return text ? encode_utf8(*text) : std::string(function.qualified_name);
}

bool has_position(const ir::Parameter& parameter) {
  return parameter.kind < ParameterKind::kVarPositional;
}

class Binder {
 public:
  Binder(Step& step, const Function& function, std::span<Value> slots)
      : step_(step),
        function_(function),
        code_(*function.routine->code),
        slots_(slots),
        capacity_(static_cast<std::size_t>(std::ranges::count_if(code_.parameters, has_position))) {
  }

  void bind(Values arguments, Keywords keywords) {
    const std::size_t taken = std::min(capacity_, arguments.size());
    std::ranges::copy(arguments.first(taken), slots_.begin());
    const auto rest = find_parameter(code_, ParameterKind::kVarPositional);
    if (rest) slots_[*rest] = make_tuple(undefer_all(step_, arguments.subspan(taken)));
    bind_keywords(keywords);
    if (!rest && taken < arguments.size()) refuse_surplus(arguments.size());
    fill_in_defaults();
  }

 private:
  [[noreturn]] void fail(std::string_view fault) const {
    step_.raise(Error::kTypeError, "{}() {}", shown_name(function_), fault);
  }

  void bind_keywords(Keywords keywords) {
    const auto rest = find_parameter(code_, ParameterKind::kVarKeyword);
    std::vector<TableEntry> surplus;
    for (const Keyword& keyword : keywords) {
      if (const auto slot = find_keyword(code_, keyword.name)) {
        if (slots_[*slot].is_bound())
          fail(fmt::format("got multiple values for argument '{}'", keyword.name.text()));
        slots_[*slot] = keyword.value;
      } else if (rest) {
        surplus.push_back({make_str(keyword.name.text()), undefer(step_, keyword.value)});
      } else {
        refuse_keyword(keyword.name, keywords);
      }
    }
    if (rest) slots_[*rest] = make_table(step_, Kind::kDict, std::move(surplus));
  }

  [[noreturn]] void refuse_keyword(Name name, Keywords keywords) const {
    std::vector<std::string_view> misplaced;
    for (const ir::Parameter& parameter : code_.parameters) {
      const auto is_it = [&](const Keyword& each) { return each.name.text() == parameter.name; };
      if (parameter.kind == ParameterKind::kPositionalOnly && std::ranges::any_of(keywords, is_it))
        misplaced.emplace_back(parameter.name);
    }
    if (misplaced.empty())
      fail(fmt::format("got an unexpected keyword argument '{}'", name.text()));
    fail(fmt::format("got some positional-only arguments passed as keyword arguments: '{}'",
                     fmt::join(misplaced, ", ")));
  }

  [[noreturn]] void refuse_surplus(std::size_t given) const {
    std::size_t required = 0;
    std::size_t by_keyword = 0;
    for (std::size_t at = 0; at < code_.parameters.size(); ++at) {
      if (at < capacity_ && !default_at(at).is_bound()) ++required;
      if (code_.parameters[at].kind == ParameterKind::kKeywordOnly && slots_[at].is_bound())
        ++by_keyword;
    }
    const std::string takes =
        required == capacity_
            ? counted(capacity_, "positional argument")
            : fmt::format("from {} to {} positional arguments", required, capacity_);
    const std::string got = by_keyword == 0
                                ? std::to_string(given)
                                : fmt::format("{} (and {})", counted(given, "positional argument"),
                                              counted(by_keyword, "keyword-only argument"));
    fail(fmt::format("takes {} but {} {} given", takes, got,
                     given == 1 && by_keyword == 0 ? "was" : "were"));
  }

  [[nodiscard]] Value default_at(std::size_t at) const {
    const ir::Parameter& parameter = code_.parameters[at];
    // Once a program has got hold of that dict, it may have changed it.
    const Value* dict = has_position(parameter) ? nullptr : function_.fields.find("__kwdefaults__");
    if (!dict) return at < function_.defaults.size() ? function_.defaults[at] : Value();
    if (dict->is_none()) return {};
    const Lookup lookup(step_, payload_of(step_, *dict), make_str(parameter.name));
    if (lookup.needs_python()) step_.unsupported("these __kwdefaults__ are not modelled");
    return lookup.value_or({});
  }

  void fill_in_defaults() {
    std::vector<std::string> missing;
    for (std::size_t at = 0; at < code_.parameters.size(); ++at) {
      if (at == capacity_) refuse_missing(missing, "positional");
      if (!slots_[at].is_bound()) slots_[at] = default_at(at);
      if (!slots_[at].is_bound()) missing.push_back(fmt::format("'{}'", code_.parameters[at].name));
    }
    refuse_missing(missing, capacity_ == code_.parameters.size() ? "positional" : "keyword-only");
  }

  void refuse_missing(std::span<const std::string> names, std::string_view kind) const {
    if (names.empty()) return;
    const std::string_view joint = names.size() == 1 ? "" : names.size() == 2 ? " and " : ", and ";
    fail(fmt::format("missing {}: {}{}{}",
                     counted(names.size(), fmt::format("required {} argument", kind)),
                     fmt::join(names.first(names.size() - 1), ", "), joint, names.back()));
  }

  Step& step_;
  const Function& function_;
  const ir::Code& code_;
  std::span<Value> slots_;
  std::size_t capacity_;  // how many arguments have a place by their position
};

}  // namespace

void bind_arguments(Step& step, const Function& function, Values arguments, Keywords keywords,
                    std::span<Value> slots) {
  Binder(step, function, slots).bind(arguments, keywords);
}

}  // namespace everypath
