#pragma once

// The representation of terms. Nothing outside `term` includes this.

#include <any>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <span>
#include <typeindex>
#include <vector>

#include "term/inspect.h"

namespace everypath {

struct TermNode : Counted {
  Op op = Op::kConstant;
  Sort sort = Sort::kInt;
  std::size_t hash = 0;
};

/// What tells two nodes with the same operation and operands apart.
struct NodeLabel {
  Symbol symbol;
  const Table* table = nullptr;
  /// Of a variable. The variable of a binder has minus that binder's level.
  std::int64_t id = 0;
};

struct SymbolicNode : TermNode {
  ~SymbolicNode() override;

  std::uint8_t features = 0;
  std::uint32_t size = 1;
  /// The highest level of a binder in this term. A binder's level is one more than the height of
  /// its body, so it never hides another's variable and does not depend on what surrounds it.
  std::uint32_t height = 0;
  /// The highest level whose variable occurs here outside its binder, or zero.
  std::uint32_t loose_level = 0;
  Interval range;
  std::vector<Term> operands;
  NodeLabel label;
  std::uint64_t serial = 0;
  TermStore* store = nullptr;
  SymbolicNode* next_in_bucket = nullptr;
};

/// The hash table of a store's nodes. It does not own them.
class NodeTable {
 public:
  explicit NodeTable(TermStore& store);
  NodeTable(const NodeTable&) = delete;
  NodeTable& operator=(const NodeTable&) = delete;
  ~NodeTable();

  /// The one node of this shape. Nothing is folded.
  Term intern(Op op, Sort sort, std::span<const Term> operands, const NodeLabel& label = {});
  void erase(const SymbolicNode& node);
  [[nodiscard]] std::size_t size() const { return size_; }
  std::any& memo(std::type_index type) { return memos_[type]; }

 private:
  SymbolicNode*& bucket(std::size_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }
  void insert(SymbolicNode& node);

  TermStore& store_;
  std::vector<SymbolicNode*> buckets_;
  std::size_t size_ = 0;
  std::uint64_t serials_ = 0;
  std::map<std::type_index, std::any> memos_;
};

/// Null for a constant.
inline const SymbolicNode* symbolic_node(const Term& term) {
  const auto* node = static_cast<const TermNode*>(Term::node_of(term.bits()));
  return node && node->op != Op::kConstant ? static_cast<const SymbolicNode*>(node) : nullptr;
}

inline Term term_of(const TermNode* node) {
  return Term::copy_bits(reinterpret_cast<std::uintptr_t>(static_cast<const Counted*>(node)));
}

inline std::size_t mix_hash(std::size_t seed, std::size_t value) {
  std::size_t mixed = (seed ^ (seed >> 29)) * 0xBF58476D1CE4E5B9 + value;
  mixed = (mixed ^ (mixed >> 31)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 32);
}

/// Interns a node in the store of its operands, of which one must be symbolic.
Term make_node(Op op, Sort sort, std::span<const Term> operands, const NodeLabel& label = {});
inline Term make_node(Op op, Sort sort, std::initializer_list<Term> operands) {
  return make_node(op, sort, std::span(operands.begin(), operands.size()));
}
/// As `make_node`, for an operation whose two operands may be swapped.
inline Term make_symmetric_node(Op op, Sort sort, const Term& left, const Term& right) {
  return precedes(right, left) ? make_node(op, sort, {right, left})
                               : make_node(op, sort, {left, right});
}

/// The bounds of an integer node, from those of its operands.
Interval derive_range(const SymbolicNode& node);

}  // namespace everypath
