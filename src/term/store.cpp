#include "term/store.h"

#include <algorithm>
#include <cassert>
#include <functional>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "term/memo.h"
#include "term/node.h"

namespace everypath {
namespace {

auto identity_of(const SymbolSpec& spec) {
  return std::tie(spec.name, spec.sort, spec.arity, spec.lower, spec.upper);
}

std::size_t hash_of_spec(const SymbolSpec& spec) {
  std::size_t hash = mix_hash(std::hash<std::string>()(spec.name), spec.arity);
  hash = mix_hash(hash, static_cast<std::size_t>(spec.sort));
  hash = mix_hash(hash, static_cast<std::size_t>(spec.lower.value_or(INT64_MIN)));
  return mix_hash(hash, static_cast<std::size_t>(spec.upper.value_or(INT64_MAX)));
}

}  // namespace

struct TermStore::Symbols {
  struct Hash {
    std::size_t operator()(const SymbolRecord* record) const { return record->hash; }
  };
  struct Equal {
    bool operator()(const SymbolRecord* left, const SymbolRecord* right) const {
      return identity_of(left->spec) == identity_of(right->spec);
    }
  };

  std::unordered_set<SymbolRecord*, Hash, Equal> alive;
  std::uint64_t made = 0;
};

SymbolRecord::~SymbolRecord() {
  if (store) store->symbols_->alive.erase(this);
}

Term Symbol::operator()(std::span<const Int> arguments) const {
  assert(arguments.size() == spec().arity);
  if (spec().sort == Sort::kInt && spec().lower && spec().lower == spec().upper) {
    return Int(*spec().lower);
  }
  const std::vector<Term> operands(arguments.begin(), arguments.end());
  return record_->store->nodes().intern(Op::kApply, spec().sort, operands, {.symbol = *this});
}

TermStore::TermStore()
    : nodes_(std::make_unique<NodeTable>(*this)), symbols_(std::make_unique<Symbols>()) {}

TermStore::~TermStore() {
  for (SymbolRecord* record : symbols_->alive) record->store = nullptr;
}

Symbol TermStore::symbol(SymbolSpec spec) {
  const Rc<SymbolRecord> record = make_rc<SymbolRecord>();
  record->hash = hash_of_spec(spec);
  record->spec = std::move(spec);
  const auto [found, is_new] = symbols_->alive.insert(record.get());
  if (is_new) {
    record->store = this;
    record->serial = symbols_->made++;
  }
  return Symbol(Rc<const SymbolRecord>(*found));
}

Int TermStore::bound_variable(unsigned id) {
  return Int(nodes_->intern(Op::kVariable, Sort::kInt, {}, {.id = id}));
}

Int TermStore::fresh_variable() {
  constexpr std::int64_t kFirstFreshId = std::int64_t{1} << 32;
  const std::int64_t id = kFirstFreshId + fresh_variables_++;
  return Int(nodes_->intern(Op::kVariable, Sort::kInt, {}, {.id = id}));
}

std::size_t TermStore::size() const { return nodes_->size(); }

std::any& memo_of_type(TermStore& store, std::type_index type) { return store.nodes().memo(type); }

}  // namespace everypath
