#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "model/step.h"
#include "model/value.h"

namespace everypath {

/// A hashable value, with what can be told of its hash without running Python code.
struct Key {
  Value value;
  /// Equal for equal keys. A symbolic key has none.
  std::optional<std::int64_t> hash;
  /// Whether every run of CPython gives this very hash, as it does for numbers.
  bool is_reproducible = false;
  /// Whether it is or holds an object whose class defines `__hash__` or `__eq__`.
  bool is_custom = false;
};

/// The hash of a tuple whose items have these hashes.
std::int64_t mix_hashes(std::span<const std::int64_t> hashes);

/// The hash of constant text or of a small int; nothing for any other value.
std::optional<std::int64_t> plain_hash(const Value& value);

/// Raises `TypeError` for a value that is not hashable.
Key as_key(Step& step, const Value& value);

}  // namespace everypath
