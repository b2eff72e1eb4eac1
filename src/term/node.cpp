#include "term/node.h"

#include <algorithm>
#include <functional>
#include <string_view>
#include <utility>

namespace everypath {
namespace {

constexpr std::size_t kFirstBucketCount = 64;

std::size_t hash_of_shape(Op op, std::span<const Term> operands, const NodeLabel& label) {
  std::size_t hash = mix_hash(static_cast<std::size_t>(op), static_cast<std::size_t>(label.id));
  if (op == Op::kApply) hash = mix_hash(hash, label.symbol.hash());
  if (op == Op::kLookup) hash = mix_hash(hash, std::hash<std::string_view>()(label.table->name));
  for (const Term& operand : operands) hash = mix_hash(hash, operand.hash());
  return hash;
}

bool has_shape(const SymbolicNode& node, Op op, std::span<const Term> operands,
               const NodeLabel& label) {
  return node.op == op && node.label.id == label.id && node.label.symbol == label.symbol &&
         (op != Op::kLookup || node.label.table->name == label.table->name) &&
         std::ranges::equal(node.operands, operands, TermSame());
}

unsigned own_features(const SymbolicNode& node) {
  switch (node.op) {
    case Op::kForAll:
    case Op::kForEveryInt:
      return kHasQuantifier;
    case Op::kSumOver:
      return kHasSumOver;
    case Op::kVariable:
      return node.label.id >= 0 ? kHasVariable : 0;
    case Op::kProduct:
      return kHasNonlinear;
    case Op::kDiv:
    case Op::kMod:
      return node.operands[1].is_constant() ? 0 : kHasNonlinear;
    case Op::kBitAnd:
    case Op::kBitOr:
    case Op::kBitXor:
      return kHasBitOperator;
    case Op::kLookup:
      return kHasLookup;
    case Op::kSelect:
      return kHasSelect;
    default:
      return 0;
  }
}

void derive_levels(SymbolicNode& node) {
  if (node.op == Op::kVariable && node.label.id < 0) {
    node.loose_level = static_cast<std::uint32_t>(-node.label.id);
  }
  const std::uint32_t bound = is_binder(node.op) ? symbolic_node(node.operands[0])->loose_level : 0;
  node.height = bound;
  for (std::size_t at = 0; at < node.operands.size(); ++at) {
    const SymbolicNode* operand = symbolic_node(node.operands[at]);
    if (!operand) continue;
    node.height = std::max(node.height, operand->height);
    const bool is_bound_here = at <= 1 && operand->loose_level == bound;
    if (!is_bound_here) node.loose_level = std::max(node.loose_level, operand->loose_level);
  }
}

void derive_summary(SymbolicNode& node) {
  unsigned features = own_features(node) | (node.sort == Sort::kFloat ? kHasFloat : 0);
  std::size_t size = 1;
  for (const Term& operand : node.operands) {
    features |= features_of(operand);
    size += size_of(operand);
  }
  node.features = static_cast<std::uint8_t>(features);
  node.size = static_cast<std::uint32_t>(std::min<std::size_t>(size, UINT32_MAX));
  derive_levels(node);
  if (node.sort == Sort::kInt) node.range = derive_range(node);
}

}  // namespace

SymbolicNode::~SymbolicNode() {
  if (store) store->nodes().erase(*this);
}

NodeTable::NodeTable(TermStore& store) : store_(store), buckets_(kFirstBucketCount) {}

NodeTable::~NodeTable() {
  for (SymbolicNode* node : buckets_) {
    for (; node; node = node->next_in_bucket) node->store = nullptr;
  }
}

Term NodeTable::intern(Op op, Sort sort, std::span<const Term> operands, const NodeLabel& label) {
  const std::size_t hash = hash_of_shape(op, operands, label);
  for (const SymbolicNode* node = bucket(hash); node; node = node->next_in_bucket) {
    if (node->hash == hash && has_shape(*node, op, operands, label)) return term_of(node);
  }
  const Rc<SymbolicNode> node = make_rc<SymbolicNode>();
  node->op = op;
  node->sort = sort;
  node->hash = hash;
  node->operands.assign(operands.begin(), operands.end());
  node->label = label;
  derive_summary(*node);
  insert(*node);
  return term_of(node.get());
}

void NodeTable::insert(SymbolicNode& node) {
  if (size_ == buckets_.size()) {
    for (SymbolicNode* moving : std::exchange(buckets_, std::vector<SymbolicNode*>(2 * size_))) {
      while (moving) {
        SymbolicNode* next = moving->next_in_bucket;
        moving->next_in_bucket = std::exchange(bucket(moving->hash), moving);
        moving = next;
      }
    }
  }
  node.store = &store_;
  node.serial = serials_++;
  node.next_in_bucket = std::exchange(bucket(node.hash), &node);
  ++size_;
}

void NodeTable::erase(const SymbolicNode& node) {
  SymbolicNode** link = &bucket(node.hash);
  while (*link != &node) link = &(*link)->next_in_bucket;
  *link = node.next_in_bucket;
  --size_;
}

Term make_node(Op op, Sort sort, std::span<const Term> operands, const NodeLabel& label) {
  const auto symbolic = std::ranges::find_if_not(operands, &Term::is_constant);
  return store_of(*symbolic).nodes().intern(op, sort, operands, label);
}

}  // namespace everypath
