#include "model/classes/hashing.h"

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "model/accidents.h"
#include "model/classes/hierarchy.h"
#include "model/classes/special_methods.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/tables/key.h"
#include "model/type.h"

namespace everypath {
namespace {

Int hash_of_symbolic_int(const Int& number) {
  const Int modulus = (std::int64_t{1} << 61) - 1;
  const Int rest = floor_mod(abs(number), modulus);
  const Int hash = select(number < 0, -rest, rest);
  return select(hash == -1, Int(-2), hash);
}

/// A hash that differs from run to run, or that is not worked out. Equal values agree in
/// `stand_in`.
Int open_hash(Step& step, std::optional<std::int64_t> stand_in) {
  // A table finds the same entry whichever hash it gets.
  if (stand_in && step.heap().pending_lookups() > 0) return *stand_in;
  if (step.is_concrete()) {
    step.approximate(Approximation::kUnder, std::string(accidents::kOneHash));
    return stand_in.value_or(0);
  }
  step.approximate(Approximation::kOver, "a hash is left open");
  Int hash(step.fresh(Sort::kInt, "a hash"));
  step.define(INT64_MIN <= hash && hash <= INT64_MAX && hash != -1);
  return hash;
}

/// Numbers are taken to be one object where they are equal, and the rest lie where they do here.
Int address_off_heap(Step& step, const Value& value) {
  constexpr std::int64_t kKinds = 64;
  const auto in_its_kind = [&](const Int& number) {
    return select(number < 0, -2 * number - 1, 2 * number) * (2 * kKinds) +
           (2 * static_cast<std::int64_t>(value.kind()) + 1);
  };
  const auto at = [](const void* place) { return Int(std::bit_cast<std::int64_t>(place)); };
  if (value.is_integral()) return in_its_kind(value.as_int());
  if (value.is(Kind::kFloat)) {
    const std::optional<double> number = value.as_double();
    if (!number) step.unsupported("id() of a symbolic float is not modelled");
    return in_its_kind(Int(std::bit_cast<std::int64_t>(*number)));
  }
  if (value.is(Kind::kType)) return at(&value.as_type());
  if (value.is(Kind::kNative)) return at(&value.as_native());
  if (value.is(Kind::kMember))
    return in_its_kind(at(value.as<Member>().owner) +
                       static_cast<std::int64_t>(value.as<Member>().name.hash() >> 8));
  return value.kind() < Kind::kBool ? in_its_kind(0) : at(&value.as<Immutable>());
}

}  // namespace

std::optional<Int> hash_of(Step& step, const Value& value) {
  const Value method = find_special(step, value, "__hash__");
  if (!method.is(Kind::kMember)) return std::nullopt;
  const Value plain = payload_of(step, value);
  if (method.as<Member>().owner == &object_type() && value.is_on_heap())
    return open_hash(step, value.ref());
  if (plain.is_integral()) return hash_of_symbolic_int(plain.as_int());
  const Key key = as_key(step, plain);
  // A member of an enum has the hash of its name, which only a program that sees it can tell.
  const bool is_seen = step.heap().pending_lookups() == 0;
  const bool may_hold_member = is_seen && !key.is_reproducible && step.is_concrete();
  if (plain.is(Kind::kTuple) && (key.is_custom || may_hold_member)) return std::nullopt;
  return key.hash && key.is_reproducible ? *key.hash : open_hash(step, key.hash);
}

Int hash_of_tuple(Step& step, Values hashes) {
  std::vector<std::int64_t> constants;
  for (const Value& hash : hashes) {
    const std::optional<std::int64_t> constant = hash.as_int().small();
    if (!constant) return open_hash(step, std::nullopt);
    constants.push_back(*constant);
  }
  return mix_hashes(constants);
}

Int possible_address(Ref object) {
  constexpr std::int64_t kHeapStart = std::int64_t{0x7f} << 40;
  constexpr std::int64_t kObjectSize = 16;
  return kHeapStart + kObjectSize * object;
}

Int address_of(Step& step, const Value& value) {
  if (step.heap().pending_lookups() == 0) {
    step.approximate(Approximation::kUnder, std::string(accidents::kOneAddress));
  }
  return possible_address(step, value);
}

Int possible_address(Step& step, const Value& value) {
  return value.is_on_heap() ? possible_address(value.ref()) : address_off_heap(step, value);
}

}  // namespace everypath
