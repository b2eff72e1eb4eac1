#include "analysis/inputs/guess/evidence.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/ranges.h"
#include "syntax/printers/printer.h"

namespace everypath::guessing {
namespace {

constexpr std::size_t kDeepestInquiry = 4;
constexpr std::size_t kMostCalls = 24;
constexpr std::size_t kMostTypes = 4;

bool is_vague(const TypeText& type) {
  return type.text.ends_with("Any]") || type.text.ends_with("Any, ...]");
}

/// A bare `list`, `tuple` or `set` is taken to hold ints where nothing says what it holds.
void suppose_ints(Types& types, std::string_view head) {
  const bool is_bare = head == "list" || head == "tuple" || head == "set" || head == "frozenset";
  const auto tells = [&](const TypeText& type) { return type.head() == head && !is_vague(type); };
  if (is_bare && std::ranges::none_of(types, tells)) unite(types, {container_of(head, {{"int"}})});
}

bool says_something(const Types& types) {
  return std::ranges::any_of(types, [](const TypeText& type) { return type.text != "None"; });
}

Types passed_types(Inquiry& inquiry, const IndexedFunction& function, std::size_t position) {
  std::vector<CallSite> sites = inquiry.index.calls_of(function);
  if (sites.size() > kMostCalls) sites.resize(kMostCalls);
  Types types;
  for (const CallSite& site : sites) {
    const ast::Expr* argument = argument_for(*site.call, function, position);
    if (!argument) continue;
    Types passed = expression_types(inquiry, *argument, site.where);
    // A caller has usually tested its own parameter by then.
    if (!argument->is<ast::None>()) std::erase(passed, TypeText{"None"});
    unite(types, passed);
  }
  return types;
}

}  // namespace

void unite(Types& types, const Types& more) {
  for (const TypeText& type : more) {
    const auto alike = std::ranges::find(types, type.head(), &TypeText::head);
    if (alike != types.end() && is_vague(*alike)) {
      *alike = type;
    } else if ((alike == types.end() || !is_vague(type)) && !contains(types, type)) {
      types.push_back(type);
    }
  }
}

TypeText container_of(std::string_view head, const Types& items) {
  const TypeText item = items.empty() ? TypeText{"Any"} : items[0];
  if (head == "dict") return {fmt::format("dict[str, {}]", item.text), item.file};
  return {fmt::format("{}[{}{}]", head, item.text, head == "tuple" ? ", ..." : ""), item.file};
}

TypeText standard_class(std::string_view dotted) {
  const std::size_t dot = dotted.find('.');
  return {fmt::format("__import__('{}'){}", dotted.substr(0, dot), dotted.substr(dot))};
}

Types Inquiry::of_parameter(const IndexedFunction& function, std::size_t position,
                            bool asks_callers) {
  const ast::Parameter& parameter = function.definition->parameters[position];
  const bool is_asked = open_.empty();
  if (!is_asked && parameter.annotation) {
    const std::string written = syntax::print(*parameter.annotation);
    return written.ends_with("Any") || written == "object" ? Types()
                                                           : Types{{written, function.file}};
  }
  if (open_.size() >= kDeepestInquiry || questions_left_-- <= 0 ||
      !open_.emplace(&function, position).second)
    return {};

  const Uses uses = uses_of(*this, function, position);
  Types types = documented_types(index, function, parameter.name);
  if (asks_callers) unite(types, passed_types(*this, function, position));
  // The default of the parameter that is asked about is evaluated, which says more.
  if (!is_asked && parameter.default_value && !parameter.default_value->is<ast::None>())
    unite(types, expression_types(*this, *parameter.default_value, {function.file}));
  if (uses.tested.empty())
    std::erase_if(types, [&](const TypeText& type) { return uses.excluded.contains(type.head()); });
  if (!says_something(types)) unite(types, uses.supposed);
  for (const TypeText& supposed : uses.supposed) {
    const auto alike = std::ranges::find(types, supposed.head(), &TypeText::head);
    if (alike != types.end() && is_vague(*alike)) *alike = supposed;
  }
  if (types.size() > kMostTypes) types.resize(kMostTypes);
  // What is tested for is mostly the special case, and a number or a text the usual one.
  if (types.empty() && uses.tested.size() == 1 && !uses.excluded.contains("int"))
    types = {{uses.tested[0].text == "int" ? "str" : "int"}};
  unite(types, uses.tested);
  // Arithmetic that takes a Decimal takes an int too, which is what more callers have.
  if (contains(types, standard_class("decimal.Decimal")) && !uses.excluded.contains("int"))
    unite(types, {{"int"}});
  if (parameter.annotation) suppose_ints(types, syntax::print(*parameter.annotation));
  open_.erase({&function, position});
  return types;
}

}  // namespace everypath::guessing
