#include "solver/search/instantiation.h"

#include <vector>

#include "solver/knowledge/literal_set.h"
#include "solver/lemmas.h"
#include "solver/search/survey.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

/// A longer range would need more instances than a small search can afford.
constexpr int kMaxInstantiatedRange = 32;

/// The arguments of applications that are not constant, the newest first.
std::vector<Int> indices_in(std::span<const Bool> facts) {
  std::vector<Int> indices;
  for (const Term& application : applications_in(std::vector(facts.rbegin(), facts.rend()))) {
    for (const Term& argument : operands_of(application)) {
      if (!argument.is_constant()) indices.emplace_back(argument);
    }
  }
  return indices;
}

}  // namespace

std::optional<Bool> instance_against(const Bool& conjunct, const Model& model,
                                     std::span<const Bool> facts) {
  const Literal literal(conjunct);
  if (op_of(literal.atom) != Op::kForAll) return std::nullopt;
  const Int variable = store_of(conjunct).fresh_variable();
  const Bool instance = instance_at(literal.atom, variable);
  if (!literal.holds) return !instance;

  Model probe = model;
  const auto fails_at = [&](const Int& index) {
    const Int value = model.evaluate(index);
    if (!value.is_constant()) return false;
    probe.assign(variable, value);
    return probe.evaluate(instance).is_false();
  };
  // An instance at a symbolic index also rules out the models in which that index has moved.
  for (const Int& index : indices_in(facts)) {
    if (fails_at(index)) return Bool(substitute(instance, variable, index));
  }
  if (!model.satisfies(length_of_range(literal.atom) <= kMaxInstantiatedRange)) return std::nullopt;
  const Int low(operands_of(literal.atom)[2]);
  for (int offset = 0; offset < kMaxInstantiatedRange; ++offset) {
    if (fails_at(low + offset)) return Bool(substitute(instance, variable, low + offset));
  }
  return std::nullopt;
}

}  // namespace everypath
