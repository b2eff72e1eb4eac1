#include "term/rewriting/straighten.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "term/evaluation/evaluator.h"
#include "term/inspect.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

/// It also bounds the recursion.
constexpr std::size_t kMostStraightenedTerms = 2'000;

class Straightener {
 public:
  explicit Straightener(const Model& model) : evaluator_(model) {}

  std::optional<Bool> run(const Bool& condition) {
    const Bool straight(of(condition));
    if (visits_ > kMostStraightenedTerms) return std::nullopt;
    turns_.push_back(straight);
    return conjunction(turns_);
  }

 private:
  Term of(const Term& term) {
    if ((features_of(term) & kHasSelect) == 0 || is_binder(op_of(term))) return term;
    if (const auto found = done_.find(term); found != done_.end()) return found->second;
    if (++visits_ > kMostStraightenedTerms) return term;
    Term straight = op_of(term) == Op::kSelect ? of_select(operands_of(term)) : of_other(term);
    done_.emplace(term, straight);
    return straight;
  }

  Term of_select(std::span<const Term> parts) {
    const Bool condition(of(parts[0]));
    const bool holds = evaluator_.satisfies(condition);
    turns_.push_back(holds ? condition : !condition);
    return of(parts[holds ? 1 : 2]);
  }

  Term of_other(const Term& term) {
    std::vector<Term> operands;
    for (const Term& operand : operands_of(term)) operands.push_back(of(operand));
    return with_operands(term, operands);
  }

  Evaluator evaluator_;
  TermMap<Term> done_;
  std::vector<Bool> turns_;
  std::size_t visits_ = 0;
};

}  // namespace

std::optional<Bool> straighten(const Bool& condition, const Model& model) {
  return Straightener(model).run(condition);
}

}  // namespace everypath
