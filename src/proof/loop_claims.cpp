// The facts about counters and lengths that a loop is taken to keep, until a round refutes them.

#include <algorithm>

#include "model/abstraction/renewal.h"
#include "model/objects.h"
#include "model/sequences/cursors.h"
#include "model/sequences/views.h"
#include "model/tables/table_cursor.h"
#include "proof/loop_effect.h"
#include "term/bigint.h"

namespace everypath {
namespace {

constexpr int kBitsOfACount = 63;

/// That so many items can have been taken.
Bool within(Machine& machine, const Storage& storage, const Value& source, const Int& count) {
  if (storage.kind == Storage::Kind::kPosition) {
    const auto& cursor = machine.read<Cursor>(Value(Kind::kCursor, storage.object));
    const auto* indexed = dynamic_cast<const IndexedCursor*>(&cursor);
    return indexed ? count == 0 || indexed->has_item(machine, count - 1)
                   : count <= static_cast<const TableCursor&>(cursor).size();
  }
  if (source.is(Kind::kRange)) return count == 0 || reaches(machine, source, count - 1);
  return is_sequence(source) ? reaches(machine, source, count - 1) : true;
}

/// Whether a variable may hold that only until it gets its first real value.
bool is_placeholder(const Storage& storage, const Value& content) {
  return storage.kind == Storage::Kind::kRegister &&
         (!content.is_bound() || content.is_none() || content.is(Kind::kInstance));
}

const HashTable& table_in(const State& state, const Storage& storage) {
  return static_cast<const HashTable&>(state.heap.at(storage.object));
}

}  // namespace

void LoopEffect::claim_of_quantity(Machine& machine, std::size_t change,
                                   std::vector<Claim>& all) const {
  const State& now = machine.state();
  const Storage& storage = changes_[change].storage;
  const SymbolicType& type = *changes_[change].type;
  const std::optional<Int> first = quantity_of(entry_, storage);
  const std::optional<Int> last = quantity_of(now, storage);
  if (!first || !last) return;
  const auto claim = [&](Trait trait, const Bool& fact) { all.push_back({change, trait, fact}); };
  const std::optional<Int> rounds =
      loop().taken == ir::kAbsent ? std::nullopt : quantity_of(now, {.slot = loop().taken});
  const Int progress = *last - *first;

  const std::optional<Value> source = counted_source(now, storage);
  const bool is_counter =
      (source || storage.kind == Storage::Kind::kPosition) && type.form == SymbolicType::Form::kInt;
  if (is_counter)
    claim(Trait::kWithinSource, within(machine, storage, source.value_or(Value()), *last));
  if (is_counter || detail_ == Detail::kRough) {
    claim(Trait::kNeverFalls, progress >= 0);
    if (rounds)
      claim(Trait::kInStep, progress == *rounds - *quantity_of(entry_, {.slot = loop().taken}));
  }
  if (!is_counter && detail_ == Detail::kRough) claim(Trait::kNeverRises, progress <= 0);
  if (storage.kind == Storage::Kind::kItems) claim(Trait::kKeepsLengths, progress == 0);
  // A sum of floats is an int until the first float comes, and must then be fit to become one.
  if (rounds && detail_ != Detail::kExact && content_of(now, storage).is(Kind::kInt) &&
      type.admits(Kind::kFloat)) {
    const Int bound = power_of_two(kBitsOfACount) * (*rounds + 1);
    claim(Trait::kSumOfExactInts, -bound <= *last && *last <= bound);
  }
}

void LoopEffect::claim_of_placeholder(const State& now, std::size_t change,
                                      std::vector<Claim>& all) const {
  const Storage& storage = changes_[change].storage;
  const Value first = content_of(entry_, storage);
  if (detail_ == Detail::kExact || loop().taken == ir::kAbsent || !is_placeholder(storage, first))
    return;
  const Storage taken{.slot = loop().taken};
  const Int rounds = *quantity_of(now, taken) - *quantity_of(entry_, taken);
  if (same(first, content_of(now, storage))) {
    all.push_back({change, Trait::kLeavesItsStart, rounds == 0});
  } else {
    all.push_back({change, Trait::kChangesInARound, rounds > 0});
  }
}

bool LoopEffect::keeps_lengths(const State& now, const SymbolicInput& place) const {
  if (place.type().kind != Kind::kList) return false;
  const SymbolicInput& lengths = *renewal_of(entry_.heap, place).lengths;
  const auto is_as_long = [&](const NamedObject& named) {
    if (named.place != &place) return true;
    if (const Renewal* renewal = renewal_in(named)) return renewal->lengths == &lengths;
    const auto& list = static_cast<const List&>(now.heap.at(named.object.ref()));
    return !list.is_edited || same(list.items.size(), lengths.length(named.indices));
  };
  return std::ranges::all_of(
      std::span(now.heap.named_objects()).subspan(entry_.heap.named_objects().size()), is_as_long);
}

std::vector<LoopEffect::Claim> LoopEffect::claims(Machine& machine) const {
  const State& now = machine.state();
  std::vector<Claim> all;
  for (std::size_t at = 0; at < changes_.size(); ++at) {
    const Storage& storage = changes_[at].storage;
    if (storage.kind == Storage::Kind::kUnread) {
      all.push_back({at, Trait::kKeepsLengths, Bool(keeps_lengths(now, *storage.place))});
      continue;
    }
    claim_of_quantity(machine, at, all);
    claim_of_placeholder(now, at, all);
    if (storage.kind != Storage::Kind::kEntries) continue;
    const HashTable& earlier = table_in(entry_, storage);
    const HashTable& later = table_in(now, storage);
    const bool may_keep = detail_ != Detail::kExact && earlier.revision() == later.revision();
    all.push_back({at, Trait::kKeepsKeys, Bool(may_keep) && earlier.size() == later.size()});
  }
  std::erase_if(all, [&](const Claim& claim) {
    return changes_[claim.change].refuted.contains(claim.trait);
  });
  return all;
}

bool LoopEffect::drop_failing_claims(Machine& machine) {
  bool has_failed = false;
  for (const Claim& claim : claims(machine)) {
    const bool holds =
        claim.trait == Trait::kSumOfExactInts
            ? machine.solver()
                      .check(machine.state().path, !claim.fact, Effort::kQuantifierFree)
                      .status == Satisfiability::kUnsat
            : machine.entails(claim.fact);
    if (!holds) changes_[claim.change].refuted.insert(claim.trait);
    has_failed = has_failed || !holds;
  }
  return has_failed;
}

void LoopEffect::drop_claims_that_fail_on_entry(Machine& machine) {
  State entry = entry_;
  std::vector<State> unused;
  const Rc<Frame> frame = std::exchange(entry.frame, {});
  machine.run(entry, {.effort = machine.policy().effort, .collects_garbage = false}, unused, [&] {
    machine.state().frame = frame;
    drop_failing_claims(machine);
    machine.state().frame = {};
    return Value::none();
  });
}

void LoopEffect::assume_claims(Machine& machine) const {
  Path& path = machine.state().path;
  for (const Claim& claim : claims(machine)) {
    path = path.with(claim.fact, Role::kAssumption);
    if (claim.trait != Trait::kSumOfExactInts) continue;
    // No count gets past this, as every proof assumes.
    const Int limit = power_of_two(kBitsOfACount);
    const Int sum = *quantity_of(machine.state(), changes_[claim.change].storage);
    path = path.with(-limit * limit <= sum && sum <= limit * limit, Role::kAssumption);
  }
}

}  // namespace everypath
