#include "term/evaluation/evaluator.h"

#include <utility>

#include "term/bigint.h"
#include "term/node.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

constexpr std::size_t kMaxStepsInBinders = 200'000;
/// After so many steps in one range, their pace shows whether its end can be reached.
constexpr std::size_t kStepsOfASample = 2'000;
constexpr std::size_t kMaxNestedBinders = 64;
constexpr std::size_t kMaxProductBits = std::size_t{1} << 20;
/// A smaller term is cheaper to evaluate again than to remember.
constexpr std::size_t kMinRememberedSize = 24;

bool is_worth_remembering(const SymbolicNode& node) {
  return is_binder(node.op) || (node.size >= kMinRememberedSize && node.is_shared());
}

std::size_t total_bits(std::span<const Term> factors) {
  std::size_t bits = 0;
  for (const Term& factor : factors) bits += bit_length(Int(factor));
  return bits;
}

}  // namespace

std::optional<Term> Evaluator::evaluate(const Term& term) {
  if (std::optional<Term> value = flat_value(term)) return value;
  frames_.clear();
  values_.clear();
  steps_ = 0;
  return run(term);
}

bool Evaluator::satisfies(const Bool& condition) {
  const std::optional<Term> value = evaluate(condition);
  return value && Bool(*value).is_true();
}

Term Evaluator::value_of(const Term& unknown) const {
  for (const Scope& scope : scopes_) {
    if (same(*scope.variable, unknown)) return scope.value;
  }
  return valuation_ ? valuation_->value_of(unknown) : default_value(unknown);
}

std::optional<Term> Evaluator::flat_value(const Term& term) const {
  const SymbolicNode* node = symbolic_node(term);
  if (!node) return term;
  if (is_unknown(term)) return value_of(term);
  if (node->op == Op::kSum) return flat_sum(node->operands);
  if (node->op != Op::kNot && node->op != Op::kAtMost && node->op != Op::kEqual)
    return std::nullopt;
  std::optional<Term> inner = flat_value(node->operands[0]);
  if (!inner) return std::nullopt;
  if (node->op == Op::kNot) return !Bool(*std::move(inner));
  if (node->op == Op::kEqual) return Bool(same(*inner, node->operands[1]));
  return Int(*std::move(inner)) <= Int(node->operands[1]);
}

std::optional<Term> Evaluator::flat_sum(std::span<const Term> parts) const {
  Int total(parts[0]);
  for (std::size_t at = 1; at < parts.size(); at += 2) {
    if (!is_unknown(parts[at + 1])) return std::nullopt;
    total = total + Int(parts[at]) * Int(value_of(parts[at + 1]));
  }
  return total;
}

std::optional<Term> Evaluator::run(const Term& root) {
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

TermMap<Term>& Evaluator::memory_for(const Term& term) {
  return is_under_binder(term) && !scopes_.empty() ? scopes_.back().remembered : remembered_;
}

void Evaluator::enter(const Term& term) {
  if (!scopes_.empty()) ++steps_;
  const SymbolicNode* node = symbolic_node(term);
  if (!node) return values_.push_back(term);
  if (is_unknown(term)) return values_.push_back(value_of(term));
  if (is_worth_remembering(*node)) {
    const TermMap<Term>& memory = memory_for(term);
    const auto found = memory.find(term);
    if (found != memory.end()) return values_.push_back(found->second);
  }
  frames_.push_back({&term, values_.size()});
}

const Term* Evaluator::next_operand(const Frame& frame) const {
  const SymbolicNode& node = *symbolic_node(*frame.term);
  std::size_t next = values_.size() - frame.first_value;
  if (node.op == Op::kSelect && next > 0) {
    return next > 1 ? nullptr : &node.operands[Bool(values_.back()).is_true() ? 1 : 2];
  }
  if (node.op == Op::kAnd && next > 0 && Bool(values_.back()).is_false()) return nullptr;
  if (is_binder(node.op)) next += 2;
  return next < node.operands.size() ? &node.operands[next] : nullptr;
}

bool Evaluator::leave() {
  const Frame frame = frames_.back();
  frames_.pop_back();
  const Term& term = *frame.term;
  std::optional<Term> value = combine(term, std::span(values_).subspan(frame.first_value));
  if (!value) return false;
  if (is_worth_remembering(*symbolic_node(term))) memory_for(term).emplace(term, *value);
  values_.resize(frame.first_value);
  values_.push_back(*std::move(value));
  return true;
}

std::optional<Term> Evaluator::combine(const Term& term, std::span<const Term> operands) {
  switch (op_of(term)) {
    case Op::kSelect:
    case Op::kAnd:
      return operands.back();
    case Op::kApply:
      return value_of(with_operands(term, operands));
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

std::optional<Term> Evaluator::over_range(const Term& binder, const Int& low, const Int& high) {
  if (scopes_.size() == kMaxNestedBinders) return std::nullopt;
  const bool is_sum = op_of(binder) == Op::kSumOver;
  Int total = 0;
  const std::size_t start = steps_;
  bool is_sampled = false;
  for (Int at = low; (at < high).is_true(); at = at + 1) {
    if (steps_ > kMaxStepsInBinders) return std::nullopt;
    if (steps_ - start > kStepsOfASample && !std::exchange(is_sampled, true)) {
      const Int reachable = (at - low) * Int(kMaxStepsInBinders / kStepsOfASample);
      if ((high - low > reachable).is_true()) return std::nullopt;
    }
    scopes_.push_back({operands_of(binder).data(), at, {}});
    std::optional<Term> value = run(operands_of(binder)[1]);
    scopes_.pop_back();
    if (!value || same(*value, Bool(false))) return value;
    if (is_sum) total = total + Int(*value);
  }
  if (is_sum) return total;
  return Bool(true);
}

}  // namespace everypath
