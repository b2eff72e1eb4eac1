#include "model/tables/constant_keys.h"

#include "model/sequences/sequence.h"
#include "model/tables/key.h"

namespace everypath {

[[gnu::flatten]] std::optional<ConstantSearch> search_constant_key(const HashTable& table,
                                                                   const Value& key) {
  const std::optional<std::int64_t> hash = table.is_constant() ? plain_hash(key) : std::nullopt;
  if (!hash) return std::nullopt;
  ConstantSearch search{.hash = *hash};
  bool is_decided = true;
  table.index().find(*hash, [&](std::uint32_t number) {
    const Value& held = table.entry(number).key;
    // A bool, a float or an instance of a subclass may equal the key too.
    is_decided = held.kind() == key.kind();
    if (is_decided &&
        (same(held, key) || (packed_text(key) && packed_text(held) == packed_text(key))))
      search.number = number;
    return search.is_found() || !is_decided;
  });
  return is_decided ? std::optional(search) : std::nullopt;
}

}  // namespace everypath
