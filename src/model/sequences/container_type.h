#pragma once

#include <optional>
#include <string_view>

#include "model/sequences/sequence.h"
#include "model/type.h"

namespace everypath {

/// What tuple and list share: sequences whose items are of any type.
class ContainerType : public Type {
 public:
  constexpr ContainerType(std::string_view name, Kind kind) : Type(name), kind_(kind) {}

  Value truth(Step& step, const Value& self) const override;
  Value length(Step& step, const Value& self) const override;
  Value contains(Step& step, const Value& self, const Value& item) const override;
  Value get_item(Step& step, const Value& self, const Value& key) const override;
  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override;
  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override;
  Value compare(Step& step, CompareOp op, const Value& self, const Value& other) const override;
  Value iterate(Step& step, const Value& self) const override;

  /// The methods `count` and `index`.
  static Value count(Step& step, Arguments arguments);
  static Value index(Step& step, Arguments arguments);

 protected:
  ~ContainerType() = default;

  /// Whether `sequence * value` repeats the sequence.
  static bool is_repeat_count(Step& step, const Value& value);

 private:
  [[nodiscard]] Value make(Step& step, const Sequence& items) const;

  Kind kind_;
};

/// Where in [low, high) an item first equals `wanted`.
struct Occurrence {
  bool is_found = false;
  Int index;
};
/// It forks on whether there is one, and gives nothing where only Python code can tell.
std::optional<Occurrence> find_item(Step& step, const Sequence& items, const Value& wanted,
                                    const Int& low, const Int& high);

}  // namespace everypath
