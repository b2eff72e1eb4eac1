#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "solver/answer.h"

namespace everypath {

/// Remembers the answers for lists of facts, in a fixed number of slots.
class AnswerCache {
 public:
  /// An answer of `kUnknown` is given again only for the same effort or less.
  [[nodiscard]] std::optional<Answer> find(std::span<const Bool> facts, Effort effort) const;
  void remember(std::span<const Bool> facts, Effort effort, Answer answer);

 private:
  static constexpr std::size_t kSlots = 1024;
  /// A longer list is unlikely to come again, and would keep many terms alive.
  static constexpr std::size_t kMaxFacts = 128;

  struct Entry {
    std::vector<Bool> facts;
    Effort effort = Effort::kQuantifierFree;
    Answer answer;
  };

  static std::size_t slot_of(std::span<const Bool> facts);

  std::vector<Entry> entries_;
};

}  // namespace everypath
