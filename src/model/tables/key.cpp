#include "model/tables/key.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/hash_table.h"
#include "model/tables/table_cursor.h"
#include "model/type.h"
#include "support/python_rules.h"
#include "term/bigint.h"

namespace everypath {
namespace {

constexpr int kHashBits = 61;
constexpr std::uint64_t kHashModulus = (std::uint64_t{1} << kHashBits) - 1;
constexpr int kDeepestKey = 200;

std::int64_t signed_hash(std::uint64_t residue, bool is_negative) {
  const auto magnitude = static_cast<std::int64_t>(residue);
  if (!is_negative) return magnitude;
  return magnitude == 1 ? -2 : -magnitude;
}

std::optional<std::int64_t> hash_of_int(const Int& number) {
  if (number.is_immediate()) {
    const std::int64_t small = number.immediate();
    return signed_hash(static_cast<std::uint64_t>(std::abs(small)) % kHashModulus, small < 0);
  }
  if (!number.is_constant()) return std::nullopt;
  const mpz_class big = to_mpz(number);
  return signed_hash(mpz_tdiv_ui(big.get_mpz_t(), kHashModulus), big < 0);
}

/// A float hashes as the fraction that it equals, and doubling is a rotation modulo 2**61 - 1.
std::optional<std::int64_t> hash_of_float(std::optional<double> number) {
  constexpr int kDigits = std::numeric_limits<double>::digits;
  constexpr std::uint64_t kInfinityHash = 314159;
  if (!number || std::isnan(*number)) return std::nullopt;
  if (std::isinf(*number)) return signed_hash(kInfinityHash, *number < 0);
  int exponent = 0;
  const auto digits =
      static_cast<std::uint64_t>(std::ldexp(std::frexp(std::fabs(*number), &exponent), kDigits));
  const int turns = ((exponent - kDigits) % kHashBits + kHashBits) % kHashBits;
  return signed_hash(((digits << turns) & kHashModulus) | (digits >> (kHashBits - turns)),
                     *number < 0);
}

std::optional<std::int64_t> hash_of_text(const Value& text) {
  constexpr std::uint64_t kMultiplier = 0x100000001b3;
  const std::optional<std::u32string_view> letters = packed_text(text);
  if (!letters) return std::nullopt;
  std::uint64_t hash = 0;
  for (const char32_t letter : *letters) hash = (hash + letter + 1) * kMultiplier;
  return hash & kHashModulus;
}

/// The variant of xxHash by which CPython hashes a tuple.
class TupleHasher {
 public:
  void add(std::int64_t item) {
    state_ = std::rotl(state_ + static_cast<std::uint64_t>(item) * kPrime2, 31) * kPrime1;
    ++length_;
  }
  [[nodiscard]] std::int64_t finish() const {
    const auto hash = static_cast<std::int64_t>(state_ + (length_ ^ (kPrime5 ^ 3527539)));
    return hash == -1 ? 1546275796 : hash;
  }

 private:
  static constexpr std::uint64_t kPrime1 = 11400714785074694791U;
  static constexpr std::uint64_t kPrime2 = 14029467366897019727U;
  static constexpr std::uint64_t kPrime5 = 2870177450012600261U;

  std::uint64_t state_ = kPrime5;
  std::uint64_t length_ = 0;
};

/// How CPython hashes a frozenset, whatever the order of its items.
class SetHasher {
 public:
  void add(std::int64_t item) {
    const auto bits = static_cast<std::uint64_t>(item);
    state_ ^= (bits ^ 89869747U ^ (bits << 16)) * 3644798167U;
    ++length_;
  }
  [[nodiscard]] std::int64_t finish() const {
    std::uint64_t bits = state_ ^ ((length_ + 1) * 1927868237U);
    bits ^= (bits >> 11) ^ (bits >> 25);
    const auto hash = static_cast<std::int64_t>(bits * 69069U + 907133923U);
    return hash == -1 ? 590923713 : hash;
  }

 private:
  std::uint64_t state_ = 0;
  std::uint64_t length_ = 0;
};

bool is_hash_of_enum(Step& step, const Value& type, const Value& method) {
  if (!method.is(Kind::kFunction) || &built_in_base(step, type) != &object_type()) return false;
  const auto& function = step.read<Function>(method);
  const auto& module = step.read<Module>(function.module);
  return function.qualified_name == "Enum.__hash__" && module.name == "enum" &&
         module.provenance == Provenance::kLibrary;
}

bool customises_equality(Step& step, const Value& type) {
  if (!type.is(Kind::kClass)) return false;
  if (!find_override(step, type, "__eq__").is_bound()) {
    const Value hash = find_override(step, type, "__hash__");
    // Without `__eq__`, a member of an enum equals only itself, whatever its name hashes to.
    if (!hash.is_bound() || is_hash_of_enum(step, type, hash)) return false;
  }
  return true;
}

/// Of what is equal only to itself, or to its like in name.
std::int64_t hash_by_name(const Value& value) {
  const Name name = value.is(Kind::kType)     ? Name(value.as_type().name())
                    : value.is(Kind::kNative) ? value.as_native().name
                                              : value.as<Member>().name;
  return static_cast<std::int64_t>(name.hash() & kHashModulus);
}

/// It leaves out the order of the arguments, and all but the types among them.
std::int64_t hash_of_alias(const Alias& alias) {
  std::uint64_t total = 0;
  alias.for_each_value([&](const Value& part) {
    if (part.is(Kind::kType)) total += static_cast<std::uint64_t>(hash_by_name(part));
    if (part.is(Kind::kClass)) total += part.ref();
  });
  return static_cast<std::int64_t>(total & kHashModulus);
}

Key inspect_key(Step& step, const Value& value, int depth);

/// Whether no item can be unhashable or custom, whatever the length turns out to be.
bool holds_only_scalars(Step& step, const Sequence& items) {
  const auto is_scalar = [&](const Int& at) -> std::optional<Bool> {
    return items.at(step, at).kind() <= Kind::kBytes ? std::optional<Bool>(true) : std::nullopt;
  };
  return step.for_all(0, items.size(), is_scalar).has_value();
}

Key tuple_key(Step& step, const Value& tuple, Values items, int depth) {
  Key key{.value = tuple, .hash = 0, .is_reproducible = true};
  TupleHasher hasher;
  for (const Value& item : items) {
    step.budget().tick();
    const Key part = inspect_key(step, item, depth + 1);
    key.is_reproducible &= part.is_reproducible;
    key.is_custom |= part.is_custom;
    if (!part.hash) key.hash.reset();
    hasher.add(part.hash.value_or(0));
  }
  if (key.hash) key.hash = hasher.finish();
  return key;
}

Key frozenset_key(Step& step, const Value& set, int depth) {
  const HashTable& table = step.read<HashTable>(set);
  Key key{.value = set,
          .hash = table.symbolic() ? std::nullopt : std::optional(0),
          .is_reproducible = true};
  SetHasher hasher;
  for (const HashTable::Entry& entry : table.entries()) {
    if (!entry.key.is_bound()) continue;
    step.budget().tick();
    const Key part = inspect_key(step, entry.key, depth + 1);
    key.is_custom |= part.is_custom;
    // The table has kept what the `__hash__` of a custom key gave.
    const std::optional<std::int64_t> hash = part.is_custom ? entry.hash : part.hash;
    if (!hash) key.hash.reset();
    key.is_reproducible &= part.is_reproducible;
    hasher.add(hash.value_or(0));
  }
  if (key.hash) key.hash = hasher.finish();
  return key;
}

constexpr std::int64_t kHashOfNone = 0xfca86420;

Key slice_key(Step& step, const Value& slice, int depth) {
  if (!step.python().has(rules::kSlicesHash))
    step.raise(Error::kTypeError, "unhashable type: 'slice'");
  const auto& bounds = slice.as<Slice>();
  const Key key =
      inspect_key(step, make_tuple({bounds.start, bounds.stop, bounds.stride}), depth + 1);
  if (key.is_custom) step.unsupported("hashing a slice of objects is not modelled");
  return {.value = slice, .hash = key.hash};
}

Key instance_key(Step& step, const Value& instance, int depth) {
  const Value payload = payload_of(step, instance);
  if (same(payload, instance)) return {.value = instance, .hash = instance.ref()};
  Key key = inspect_key(step, payload, depth + 1);
  key.value = instance;
  return key;
}

Key inspect_key(Step& step, const Value& value, int depth) {
  if (depth > kDeepestKey) step.cut("a key is nested too deeply");
  switch (value.kind()) {
    case Kind::kBool:
    case Kind::kInt:
      return {.value = value, .hash = hash_of_int(value.as_int()), .is_reproducible = true};
    case Kind::kFloat:
      return {.value = value, .hash = hash_of_float(value.as_double()), .is_reproducible = true};
    case Kind::kNone:
      return {.value = value,
              .hash = kHashOfNone,
              .is_reproducible = step.python().has(rules::kNoneHasAFixedHash)};
    case Kind::kStr:
    case Kind::kBytes:
      return {.value = value, .hash = hash_of_text(value)};
    case Kind::kTuple: {
      const Sequence items = items_of(step, value);
      if (items.items()) return tuple_key(step, value, *items.items(), depth);
      if (holds_only_scalars(step, items)) return {.value = value};
      return tuple_key(step, value, items.enumerate(step), depth);
    }
    case Kind::kFrozenSet:
      return frozenset_key(step, value, depth);
    case Kind::kInstance:
      if (customises_equality(step, step.read<Instance>(value).type)) {
        return {.value = value, .is_custom = true};
      }
      return instance_key(step, value, depth);
    case Kind::kClass:
      if (customises_equality(step, step.read<Class>(value).metaclass))
        return {.value = value, .is_custom = true};
      return {.value = value, .hash = value.ref()};
    case Kind::kType:
    case Kind::kNative:
    case Kind::kMember:
      return {.value = value, .hash = hash_by_name(value)};
    case Kind::kAlias:
      return {.value = value, .hash = hash_of_alias(value.as<Alias>())};
    case Kind::kSlice:
      return slice_key(step, value, depth);
    case Kind::kDictView:
      if (step.read<DictView>(value).part == TablePart::kValues)
        return {.value = value, .hash = value.ref()};
      [[fallthrough]];
    case Kind::kList:
    case Kind::kDict:
    case Kind::kSet:
      step.raise(Error::kTypeError, "unhashable type: '{}'", type_name(step, value));
    default:
      // What lies on the heap is equal only to itself. The rest are few enough to share a hash.
      return {.value = value,
              .hash = value.is_on_heap() ? value.ref() : static_cast<Ref>(value.kind())};
  }
}

}  // namespace

std::int64_t mix_hashes(std::span<const std::int64_t> hashes) {
  TupleHasher hasher;
  for (const std::int64_t hash : hashes) hasher.add(hash);
  return hasher.finish();
}

std::optional<std::int64_t> plain_hash(const Value& value) {
  return value.is_small_int() ? hash_of_int(value.as_int()) : hash_of_text(value);
}

Key as_key(Step& step, const Value& value) { return inspect_key(step, value, 0); }

}  // namespace everypath
