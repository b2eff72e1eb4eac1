#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "term/bigint.h"
#include "term/model.h"
#include "term/node.h"
#include "term/substitute.h"

namespace everypath {
namespace {

/// Evaluates with a stack of its own; only a binder inside a binder's body recurses.
class Evaluation {
 public:
  explicit Evaluation(const Valuation& valuation) : valuation_(valuation) {}

  std::optional<Term> run(const Term& root) {
    const std::size_t outer_frames = frames_.size();
    enter(root);
    while (frames_.size() > outer_frames) {
      if (const Term* operand = next_operand(frames_.back())) {
        enter(*operand);
      } else if (!leave()) {
        return std::nullopt;
      }
    }
    Term value = std::move(values_.back());
    values_.pop_back();
    return value;
  }

 private:
  static constexpr std::size_t kMaxStepsInBinders = 200'000;
  static constexpr std::size_t kMaxNestedBinders = 64;
  static constexpr std::size_t kMaxProductBits = std::size_t{1} << 20;
  /// A smaller term is cheaper to evaluate again than to remember.
  static constexpr std::size_t kMinRememberedSize = 24;

  struct Frame {
    const Term* term;
    /// Where the values of its operands start.
    std::size_t first_value;
  };
  struct Scope {
    const Term* variable;
    Int value;
    TermMap<Term> remembered;
  };

  static bool is_worth_remembering(const SymbolicNode& node) {
    return is_binder(node.op) || (node.size >= kMinRememberedSize && node.is_shared());
  }

  TermMap<Term>& memory_for(const SymbolicNode& node) {
    return node.loose_level == 0 || scopes_.empty() ? remembered_ : scopes_.back().remembered;
  }

  void enter(const Term& term) {
    if (!scopes_.empty()) ++steps_;
    const SymbolicNode* node = symbolic_node(term);
    if (!node) return values_.push_back(term);
    if (node->operands.empty()) return values_.push_back(value_of_leaf(term));
    if (is_worth_remembering(*node)) {
      const TermMap<Term>& memory = memory_for(*node);
      const auto found = memory.find(term);
      if (found != memory.end()) return values_.push_back(found->second);
    }
    frames_.push_back({&term, values_.size()});
  }

  [[nodiscard]] Term value_of_leaf(const Term& leaf) const {
    for (const Scope& scope : scopes_) {
      if (same(*scope.variable, leaf)) return scope.value;
    }
    return valuation_.value_of(leaf);
  }

  /// Null once the values at hand decide the frame.
  [[nodiscard]] const Term* next_operand(const Frame& frame) const {
    const SymbolicNode& node = *symbolic_node(*frame.term);
    std::size_t next = values_.size() - frame.first_value;
    if (node.op == Op::kSelect && next > 0) {
      return next > 1 ? nullptr : &node.operands[Bool(values_.back()).is_true() ? 1 : 2];
    }
    if (node.op == Op::kAnd && next > 0 && Bool(values_.back()).is_false()) return nullptr;
    if (is_binder(node.op)) next += 2;
    return next < node.operands.size() ? &node.operands[next] : nullptr;
  }

  bool leave() {
    const Frame frame = frames_.back();
    frames_.pop_back();
    std::optional<Term> value = combine(*frame.term, std::span(values_).subspan(frame.first_value));
    if (!value) return false;
    const SymbolicNode& node = *symbolic_node(*frame.term);
    if (is_worth_remembering(node)) memory_for(node).emplace(*frame.term, *value);
    values_.resize(frame.first_value);
    values_.push_back(*std::move(value));
    return true;
  }

  std::optional<Term> combine(const Term& term, std::span<const Term> operands) {
    switch (op_of(term)) {
      case Op::kSelect:
      case Op::kAnd:
        return operands.back();
      case Op::kApply:
        if (std::ranges::all_of(operands_of(term), &Term::is_constant)) {
          return valuation_.value_of(term);
        }
        return valuation_.value_of(with_operands(term, operands));
      case Op::kForEveryInt:
        return std::nullopt;
      case Op::kForAll:
      case Op::kSumOver:
        return over_range(term, Int(operands[0]), Int(operands[1]));
      case Op::kProduct:
        if (total_bits(operands) > kMaxProductBits) return std::nullopt;
        [[fallthrough]];
      default:
        return with_operands(term, operands);
    }
  }

  static std::size_t total_bits(std::span<const Term> factors) {
    std::size_t bits = 0;
    for (const Term& factor : factors) bits += bit_length(Int(factor));
    return bits;
  }

  std::optional<Term> over_range(const Term& binder, const Int& low, const Int& high) {
    if (scopes_.size() == kMaxNestedBinders) return std::nullopt;
    const bool is_sum = op_of(binder) == Op::kSumOver;
    Int total = 0;
    for (Int at = low; (at < high).is_true(); at = at + 1) {
      if (steps_ > kMaxStepsInBinders) return std::nullopt;
      scopes_.push_back({operands_of(binder).data(), at, {}});
      std::optional<Term> value = run(operands_of(binder)[1]);
      scopes_.pop_back();
      if (!value || same(*value, Bool(false))) return value;
      if (is_sum) total = total + Int(*value);
    }
    if (is_sum) return total;
    return Bool(true);
  }

  const Valuation& valuation_;
  std::vector<Frame> frames_;
  std::vector<Term> values_;
  std::vector<Scope> scopes_;
  TermMap<Term> remembered_;
  std::size_t steps_ = 0;
};

}  // namespace

std::optional<Term> evaluate(const Term& term, const Valuation& valuation) {
  if (term.is_constant()) return term;
  return Evaluation(valuation).run(term);
}

}  // namespace everypath
