#include <algorithm>
#include <vector>

#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "model/type.h"

namespace everypath {
namespace {

bool have_alike_parts(Step& step, const Alias& left, const Alias& right);

bool are_alike(Step& step, const Value& left, const Value& right) {
  if (same(left, right)) return true;
  if (left.kind() != right.kind()) return false;
  if (left.is(Kind::kAlias)) return have_alike_parts(step, left.as<Alias>(), right.as<Alias>());
  const std::optional<Bool> alike = equal(step, left, right);
  return alike && alike->is_true();
}

bool has_option(Step& step, const std::vector<Value>& options, const Value& wanted) {
  return std::ranges::any_of(options,
                             [&](const Value& option) { return are_alike(step, option, wanted); });
}

bool have_alike_parts(Step& step, const Alias& left, const Alias& right) {
  if (!same(left.origin, right.origin) || left.arguments.size() != right.arguments.size()) {
    return false;
  }
  if (left.origin.is_none()) {
    return std::ranges::all_of(left.arguments, [&](const Value& option) {
      return has_option(step, right.arguments, option);
    });
  }
  return std::ranges::equal(
      left.arguments, right.arguments,
      [&](const Value& mine, const Value& theirs) { return are_alike(step, mine, theirs); });
}

/// `typing.List[int]` and `list[int]` differ in CPython, but here they are one value.
bool has_two_spellings(const Value& annotation) {
  if (!annotation.is(Kind::kAlias)) return false;
  const auto& alias = annotation.as<Alias>();
  return alias.origin.is(Kind::kType) || std::ranges::any_of(alias.arguments, has_two_spellings);
}

class AliasType final : public Type {
 public:
  constexpr AliasType() : Type("GenericAlias") {}

  Value get_item(Step& step, const Value& self, const Value& key) const override {
    return step.hand_over("runtime.generics.substitute", {self, key});
  }

  Value iterate(Step& step, const Value& /*self*/) const override {
    step.unsupported("unpacking an annotation is not modelled");
  }

  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override {
    if (op != BinaryOp::kBitOr) return Value::not_implemented();
    // The aliases of `typing` take a forward reference as well.
    const bool is_forward = left.is(Kind::kStr) || right.is(Kind::kStr);
    return is_forward ? make_union(step, std::vector{left, right}) : unite(step, left, right);
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    if (!are_alike(step, self, other)) return false;
    if (!same(self, other) && has_two_spellings(self))
      step.unsupported("whether these annotations are equal is not modelled");
    return true;
  }

  Value field(Step& step, const Value& self, Name name) const override {
    const auto& alias = self.as<Alias>();
    if (name == "__args__") return make_tuple(alias.arguments);
    if (!is_type(alias.origin)) return {};
    if (name == "__origin__") return alias.origin;
    return is_dunder(name) ? Value() : locate_attribute(step, alias.origin, name).value;
  }
};

}  // namespace

bool is_union(const Value& value) {
  return value.is(Kind::kAlias) && value.as<Alias>().origin.is_none();
}

Value make_alias(Step& step, const Value& origin, const Value& key) {
  std::vector<Value> arguments =
      key.is(Kind::kTuple) ? items_of(step, key).enumerate(step) : std::vector{key};
  return {Kind::kAlias, *new Alias(origin, std::move(arguments))};
}

Value make_union(Step& step, Values options) {
  std::vector<Value> distinct;
  const auto add = [&](const Value& option) {
    const Value type = option.is_none() ? Value(none_type()) : option;
    if (!has_option(step, distinct, type)) distinct.push_back(type);
  };
  for (const Value& option : options) {
    if (is_union(option)) {
      std::ranges::for_each(option.as<Alias>().arguments, add);
    } else {
      add(option);
    }
  }
  if (distinct.size() == 1) return distinct[0];
  return {Kind::kAlias, *new Alias(Value::none(), std::move(distinct))};
}

Value unite(Step& step, const Value& left, const Value& right) {
  const auto can_unite = [&](const Value& option) {
    return option.is_none() || is_type(option) || option.is(Kind::kAlias) ||
           option.is(Kind::kNative) ||
           (option.is(Kind::kFunction) && stands_for_built_in(step, option));
  };
  if (!can_unite(left) || !can_unite(right)) return Value::not_implemented();
  return make_union(step, std::vector{left, right});
}

const Type& alias_type() {
  static constexpr AliasType kType;
  return kType;
}

}  // namespace everypath
