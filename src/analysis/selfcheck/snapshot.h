#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/subject/subject.h"
#include "explore/search.h"
#include "term/evaluation/model.h"

namespace everypath {

/// The end of a path, concretized: how it ends, and a literal for its result and each variable.
class Snapshot {
 public:
  Snapshot(Session& session, const Leaf& leaf, const Model& model);

  /// Says where `actual`, the end of a concrete run, is otherwise; nothing if it is the same.
  [[nodiscard]] std::optional<std::string> mismatch(const Snapshot& actual) const;
  [[nodiscard]] const std::string& outcome() const { return outcome_; }

  /// The condition under which the leaf has the values of `actual`. Nothing if none can be written.
  std::optional<Bool> matching(const Subject& subject, const Snapshot& actual) const;

 private:
  struct Entry {
    std::string name;
    Value value;
    std::string literal;
  };

  [[nodiscard]] const Entry* find(const std::string& name) const;

  Session& session_;
  const Leaf& leaf_;
  std::string outcome_;  // such as "returns" or "raises IndexError"
  std::vector<Entry> entries_;
};

}  // namespace everypath
