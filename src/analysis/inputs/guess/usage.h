#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/inputs/guess/evidence.h"

namespace everypath::guessing {

/// A set of built-in types.
using Candidates = std::uint16_t;
inline constexpr Candidates kInt = 1U << 0U, kFloat = 1U << 1U, kStr = 1U << 2U, kBytes = 1U << 3U,
                            kList = 1U << 4U, kTuple = 1U << 5U, kDict = 1U << 6U, kSet = 1U << 7U,
                            kCallable = 1U << 8U;
inline constexpr Candidates kNumber = kInt | kFloat, kSequence = kStr | kBytes | kList | kTuple,
                            kContainer = kSequence | kDict | kSet,
                            kAnything = kNumber | kContainer | kCallable;

/// Those that an annotation such as `list[int]` names, or none.
Candidates candidates_named(const TypeText& type);

/// All that was seen to be done with one value.
class Usage {
 public:
  explicit Usage(std::string_view name = "") : name_(name) {}

  /// An operation that only these types have. One that contradicts an earlier one counts less.
  void require(Candidates able);
  /// It is treated as a value of these types would be.
  void suggest(const Types& types) { unite(suggested_, types); }
  void test_for(const Types& types) { unite(tested_, types); }
  void read_attribute(std::string_view name);
  /// What it holds; of a dict, the values.
  Usage& item();
  Usage& key();
  /// It is unpacked into `count` targets.
  Usage& field(std::size_t at, std::size_t count);
  void call_it(std::string_view name) {
    if (name_.empty()) name_ = name;
  }

  [[nodiscard]] Uses conclude(const ProjectIndex& index) const;

 private:
  [[nodiscard]] Types supposed(const ProjectIndex& index) const;
  [[nodiscard]] Types with_attributes(const ProjectIndex& index) const;
  [[nodiscard]] Types built_in(const ProjectIndex& index) const;

  std::string_view name_;
  Candidates candidates_ = kAnything;
  Types suggested_;
  Types tested_;
  std::set<std::string> attributes_;
  bool has_foreign_attribute_ = false;  // which no built-in type has
  std::unique_ptr<Usage> item_;
  std::unique_ptr<Usage> key_;
  std::vector<std::unique_ptr<Usage>> fields_;
};

}  // namespace everypath::guessing
