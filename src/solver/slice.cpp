#include "solver/slice.h"

#include <cstddef>
#include <numeric>
#include <unordered_map>

#include "term/inspect.h"

namespace everypath {
namespace {

/// Disjoint sets of the numbers from zero up.
class Partition {
 public:
  explicit Partition(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::size_t root_of(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void unite(std::size_t one, std::size_t other) {
    const std::size_t root = root_of(other);
    parents_[root_of(one)] = root;
  }

 private:
  std::vector<std::size_t> parents_;
};

/// Groups facts by their symbolic subterms, visiting each of those once however many facts have it.
class Grouping {
 public:
  explicit Grouping(std::span<const Bool> facts) : groups_(facts.size()) {
    for (std::size_t index = 0; index < facts.size(); ++index) add(facts[index], index);
    // `f(i)` may be any of `f(0)`, `f(1)` and so on, which otherwise have nothing in common.
    for (const auto& [application, index] : constant_applications_) {
      const auto reader = indexed_readers_.find(symbol_of(application));
      if (reader != indexed_readers_.end()) groups_.unite(index, reader->second);
    }
  }

  /// Of a fact, or any other symbolic part of one.
  std::size_t group_of(const Term& term) { return groups_.root_of(owners_.at(term)); }

 private:
  void add(const Term& fact, std::size_t index) {
    std::vector<const Term*> pending = {&fact};
    while (!pending.empty()) {
      const Term& term = *pending.back();
      pending.pop_back();
      if (term.is_constant() || (op_of(term) == Op::kVariable && is_under_binder(term))) continue;
      const auto [owner, is_new] = owners_.try_emplace(term, index);
      groups_.unite(index, owner->second);
      if (!is_new) continue;
      if (op_of(term) == Op::kApply && !operands_of(term).empty()) note_application(term, index);
      for (const Term& operand : operands_of(term)) pending.push_back(&operand);
    }
  }

  void note_application(const Term& application, std::size_t index) {
    if (is_unknown(application)) {
      constant_applications_.emplace_back(application, index);
    } else {
      groups_.unite(index,
                    indexed_readers_.try_emplace(symbol_of(application), index).first->second);
    }
  }

  Partition groups_;
  TermMap<std::size_t> owners_;
  std::unordered_map<Symbol, std::size_t, SymbolHash> indexed_readers_;
  std::vector<std::pair<Term, std::size_t>> constant_applications_;
};

}  // namespace

std::vector<std::vector<Bool>> slices_around(std::span<const Bool> facts,
                                             std::span<const Bool> seeds) {
  Grouping grouping(facts);
  std::unordered_map<std::size_t, std::size_t> slice_of_group;
  for (const Bool& seed : seeds)
    slice_of_group.try_emplace(grouping.group_of(seed), slice_of_group.size());
  std::vector<std::vector<Bool>> slices(slice_of_group.size());
  for (const Bool& fact : facts) {
    const auto found = slice_of_group.find(grouping.group_of(fact));
    if (found != slice_of_group.end()) slices[found->second].push_back(fact);
  }
  return slices;
}

}  // namespace everypath
