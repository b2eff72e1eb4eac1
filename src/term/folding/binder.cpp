#include "term/folding/binder.h"

#include <cassert>
#include <optional>
#include <vector>

#include "term/folding/linear.h"
#include "term/node.h"
#include "term/rewriting/rename.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

constexpr std::int64_t kMaxExpandedRange = 8;

/// The instances of `body`, if the range has a small constant length.
std::optional<std::vector<Term>> few_instances(const Int& variable, const Int& low, const Int& high,
                                               const Term& body) {
  std::vector<Term> instances;
  if ((high <= low).is_true()) return instances;
  const std::optional<std::int64_t> length = (high - low).small();
  if (!length || *length > kMaxExpandedRange) return std::nullopt;
  for (std::int64_t at = 0; at < *length; ++at) {
    instances.push_back(substitute(body, variable, low + at));
  }
  return instances;
}

/// The operands of a binder: the variable of its level, the body in terms of that, and `range`.
std::vector<Term> bind_variable(const Int& variable, const Term& body,
                                std::initializer_list<Term> range) {
  assert(op_of(variable) == Op::kVariable);
  const std::int64_t level = symbolic_node(body)->height + 1;
  const Term bound = store_of(body).nodes().intern(Op::kVariable, Sort::kInt, {}, {.id = -level});
  std::vector<Term> operands = {bound, rename_variable(body, variable, bound)};
  operands.insert(operands.end(), range);
  return operands;
}

}  // namespace

Bool for_all(const Int& variable, const Int& low, const Int& high, const Bool& body) {
  if (!occurs_in(variable, body)) return high <= low || body;
  if (const auto instances = few_instances(variable, low, high, body)) {
    return conjunction(std::vector<Bool>(instances->begin(), instances->end()));
  }
  return Bool(make_node(Op::kForAll, Sort::kBool, bind_variable(variable, body, {low, high})));
}

Bool exists(const Int& variable, const Int& low, const Int& high, const Bool& body) {
  return !for_all(variable, low, high, !body);
}

Bool for_every_int(const Int& variable, const Bool& body) {
  if (!occurs_in(variable, body)) return body;
  return Bool(make_node(Op::kForEveryInt, Sort::kBool, bind_variable(variable, body, {})));
}

Int sum_over(const Int& variable, const Int& low, const Int& high, const Int& body) {
  if (!occurs_in(variable, body)) return max(high - low, 0) * body;
  if (const auto instances = few_instances(variable, low, high, body)) {
    SumBuilder total;
    for (const Term& instance : *instances) total.add(1, Int(instance));
    return total.sum();
  }
  return Int(make_node(Op::kSumOver, Sort::kInt, bind_variable(variable, body, {low, high})));
}

Term instantiate(const Term& binder, const Int& value) {
  const std::span<const Term> parts = operands_of(binder);
  const Int opened = store_of(binder).fresh_variable();
  return substitute(rename_variable(parts[1], parts[0], opened), opened, value);
}

}  // namespace everypath
