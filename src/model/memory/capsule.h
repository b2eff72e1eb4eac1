#pragma once

#include <utility>

#include "model/value.h"

namespace everypath {

/// Constant C++ data that a native module hands to its own Python code, such as a compiled
/// pattern. Programs never see one.
template <typename Content>
struct Capsule final : Immutable {
  explicit Capsule(Content held) : content(std::move(held)) {}
  void for_each_value(ValueVisitor /*visit*/) const override {}

  Content content;
};

template <typename Content>
Value make_capsule(Content content) {
  return {Kind::kCapsule, *make_rc<Capsule<Content>>(std::move(content))};
}

template <typename Content>
const Content& content_of(const Value& capsule) {
  return capsule.as<Capsule<Content>>().content;
}

}  // namespace everypath
