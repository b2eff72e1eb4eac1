#include "model/classes/hashing.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "model/classes/hierarchy.h"
#include "model/classes/special_methods.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequence.h"

namespace everypath {
namespace {

Int hash_of_int(const Int& number) {
  const Int modulus = (std::int64_t{1} << 61) - 1;
  const Int rest = floor_mod(abs(number), modulus);
  const Int hash = select(number < 0, -rest, rest);
  return select(hash == -1, Int(-2), hash);
}

/// A hash that differs from run to run, or that is not modelled. Equal values agree in `stand_in`.
Int open_hash(Step& step, std::uint32_t stand_in) {
  if (step.is_concrete()) {
    step.approximate(Approximation::kUnder, "one possible hash stands for all");
    return stand_in;
  }
  step.approximate(Approximation::kOver, "a hash is left open");
  return Int(step.fresh(Sort::kInt, "a hash"));
}

Int hash_of_float(Step& step, const Value& number) {
  const std::optional<double> constant = number.as_double();
  if (constant && std::isfinite(*constant) && *constant == std::floor(*constant)) {
    return hash_of_int(round_to_int(number.as_float(), Rounding::kFloor));
  }
  return open_hash(step, std::bit_cast<std::uint64_t>(constant.value_or(0)) >> 32);
}

std::uint32_t digest_of_text(const Value& text) {
  std::uint32_t digest = 0;
  for (const char32_t letter : constant_text(text).value_or(U"")) digest = digest * 31 + letter;
  return digest;
}

std::optional<Int> hash_of_items(Step& step, const Value& tuple) {
  const Step::Descent descent(step);
  if (descent.is_too_deep()) return std::nullopt;
  std::vector<Value> hashes;
  for (const Value& item : items_of(step, tuple).enumerate(step)) {
    step.budget().tick();
    const std::optional<Int> hash = hash_of(step, item);
    if (!hash) return std::nullopt;
    hashes.emplace_back(*hash);
  }
  return hash_of_tuple(step, hashes);
}

}  // namespace

std::optional<Int> hash_of(Step& step, const Value& value) {
  const Value method = find_special(step, value, "__hash__");
  if (method.is_none())
    step.raise(Error::kTypeError, "unhashable type: '{}'", type_name(step, value));
  if (!method.is(Kind::kMember)) return std::nullopt;
  const Value plain = method.as<Member>().owner == &object_type() ? value : payload_of(step, value);
  switch (plain.kind()) {
    case Kind::kBool:
    case Kind::kInt:
      return hash_of_int(plain.as_int());
    case Kind::kFloat:
      return hash_of_float(step, plain);
    case Kind::kStr:
      return open_hash(step, digest_of_text(plain));
    case Kind::kTuple:
      return hash_of_items(step, plain);
    case Kind::kDictView:
      step.unsupported("the hash of a dict view is not modelled");
    default:
      return open_hash(step, plain.is_on_heap() && !plain.is(Kind::kFrozenSet) ? plain.ref() : 0);
  }
}

// CPython mixes the items as xxHash does, so these are its primes.
Int hash_of_tuple(Step& step, Values hashes) {
  constexpr std::uint64_t kPrime1 = 11400714785074694791U;
  constexpr std::uint64_t kPrime2 = 14029467366897019727U;
  constexpr std::uint64_t kPrime5 = 2870177450012600261U;
  std::uint64_t mixed = kPrime5;
  for (const Value& hash : hashes) {
    const std::optional<std::int64_t> lane = hash.as_int().small();
    if (!lane) return open_hash(step, 0);
    mixed = std::rotl(mixed + static_cast<std::uint64_t>(*lane) * kPrime2, 31) * kPrime1;
  }
  mixed += hashes.size() ^ (kPrime5 ^ 3527539U);
  return mixed == UINT64_MAX ? 1546275796 : static_cast<std::int64_t>(mixed);
}

Int address_of(Step& step, const Value& value) {
  constexpr std::int64_t kHeapStart = std::int64_t{0x7f} << 40;
  constexpr std::int64_t kObjectSize = 16;
  if (!value.is_on_heap()) step.unsupported("id() of a {} is not modelled", type_name(step, value));
  step.approximate(Approximation::kUnder, "one possible address of an object stands for all");
  return kHeapStart + kObjectSize * value.ref();
}

}  // namespace everypath
