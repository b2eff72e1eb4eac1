#include "solver/search/survey.h"

namespace everypath {

unsigned features_of_all(std::span<const Bool> facts) {
  unsigned features = 0;
  for (const Bool& fact : facts) features |= features_of(fact);
  return features;
}

std::size_t count_nodes(std::span<const Bool> facts) {
  std::size_t count = 0;
  visit_subterms(std::vector<Term>(facts.begin(), facts.end()), [&](const Term& /*part*/) {
    ++count;
    return true;
  });
  return count;
}

std::vector<Term> applications_in(std::span<const Bool> facts) {
  std::vector<Term> applications;
  visit_subterms(std::vector<Term>(facts.begin(), facts.end()), [&](const Term& part) {
    if (op_of(part) == Op::kApply || op_of(part) == Op::kVariable) {
      if (!is_under_binder(part)) applications.push_back(part);
    }
    return true;
  });
  return applications;
}

}  // namespace everypath
