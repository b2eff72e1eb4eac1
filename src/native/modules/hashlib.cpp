#include <nettle/hmac.h>
#include <nettle/memxor.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha3.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/sequences/sequence.h"
#include "native/arguments.h"
#include "native/modules/modules.h"

namespace everypath {
namespace {

const std::uint8_t* octets(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}
std::uint8_t* room_in(std::string& text) { return reinterpret_cast<std::uint8_t*>(text.data()); }

/// Nettle's names are those of `hashlib`, but its list leaves two out.
const nettle_hash& algorithm_named(Step& step, const std::string& name) {
  if (name == "sha512_224") return nettle_sha512_224;
  if (name == "sha512_256") return nettle_sha512_256;
  const nettle_hash* algorithm = nettle_lookup_hash(name.c_str());
  if (algorithm == nullptr) step.unsupported("the hash {} is not modelled", name);
  return *algorithm;
}

/// Room for the state of a hash, aligned for any use.
std::vector<std::max_align_t> context_for(const nettle_hash& algorithm) {
  return std::vector<std::max_align_t>(algorithm.context_size / sizeof(std::max_align_t) + 1);
}

Value constant_digest(Step& step, Arguments arguments) {
  const nettle_hash& algorithm = algorithm_named(step, octets_of(step, arguments[0]));
  const std::string data = octets_of(step, arguments[1]);
  std::string digest(algorithm.digest_size, '\0');
  auto context = context_for(algorithm);
  algorithm.init(context.data());
  algorithm.update(context.data(), data.size(), octets(data));
  algorithm.digest(context.data(), digest.size(), room_in(digest));
  return make_bytes(digest);
}

/// Before 3.10, Nettle has the permutation of SHAKE128 but not its sponge.
Value constant_shake(Step& step, Arguments arguments) {
  constexpr std::size_t kLane = sizeof(std::uint64_t);
  const auto rate = static_cast<std::size_t>(machine_int(step, arguments[0]));
  std::string data = octets_of(step, arguments[1]) + '\x1f';
  const auto size = static_cast<std::size_t>(machine_int(step, arguments[2]));
  step.budget().reserve(static_cast<double>(size * sizeof(Value)));
  data.resize((data.size() + rate - 1) / rate * rate);
  data.back() = static_cast<char>(data.back() | '\x80');
  sha3_state state{};
  for (std::size_t at = 0; at < data.size(); ++at) {
    state.a[at % rate / kLane] ^= std::uint64_t{octets(data)[at]} << (8 * (at % kLane));
    if ((at + 1) % rate == 0) sha3_permute(&state);
  }
  std::string digest(size, '\0');
  for (std::size_t at = 0; at < size; ++at) {
    digest[at] = static_cast<char>(state.a[at % rate / kLane] >> (8 * (at % kLane)));
    if ((at + 1) % rate == 0) sha3_permute(&state);
  }
  return make_bytes(digest);
}

/// Nettle's own `pbkdf2` could not be stopped at the deadline.
Value constant_pbkdf2_block(Step& step, Arguments arguments) {
  const nettle_hash& algorithm = algorithm_named(step, octets_of(step, arguments[0]));
  const std::string password = octets_of(step, arguments[1]);
  std::string link = octets_of(step, arguments[2]);
  const std::int64_t rounds = machine_int(step, arguments[3]);
  auto outer = context_for(algorithm);
  auto inner = context_for(algorithm);
  auto state = context_for(algorithm);
  hmac_set_key(outer.data(), inner.data(), state.data(), &algorithm, password.size(),
               octets(password));
  std::string block(algorithm.digest_size, '\0');
  for (std::int64_t round = 0; round < rounds; ++round) {
    step.budget().tick();
    hmac_update(state.data(), &algorithm, link.size(), octets(link));
    link.resize(block.size());
    hmac_digest(outer.data(), inner.data(), state.data(), &algorithm, link.size(), room_in(link));
    memxor(block.data(), link.data(), block.size());
  }
  return make_bytes(block);
}

constexpr std::array kHashlibIntrinsics{
    Native{"constant_digest", constant_digest, 2, 2},
    Native{"constant_shake", constant_shake, 3, 3},
    Native{"constant_pbkdf2_block", constant_pbkdf2_block, 4, 4},
};

}  // namespace

Natives hashlib_intrinsics() { return kHashlibIntrinsics; }

}  // namespace everypath
