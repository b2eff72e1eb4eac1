// `list[int]` and `int | None`. The rest of what they do is in methods/GenericAlias.py.

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/named_types.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/type.h"
#include "model/unknown.h"
#include "support/python_rules.h"
#include "support/ranges.h"

namespace everypath {
namespace {

bool are_surely_equal(Step& step, const Value& left, const Value& right) {
  const std::optional<Bool> alike = equal_items(step, left, right);
  return alike && alike->is_true();
}

/// Of two unions, whose options may come in any order.
std::optional<Bool> have_equal_options(Step& step, const Alias& left, const Alias& right) {
  for (const Value& option : left.arguments) {
    const auto is_match = [&](const Value& other) { return are_surely_equal(step, option, other); };
    if (std::ranges::any_of(right.arguments, is_match)) continue;
    return option.is(Kind::kType) ? std::optional<Bool>(false) : std::nullopt;
  }
  return true;
}

std::optional<Bool> have_equal_parts(Step& step, const Alias& left, const Alias& right) {
  std::optional<Bool> alike = equal_items(step, left.origin, right.origin);
  for (std::size_t at = 0; alike && !alike->is_false() && at < left.arguments.size(); ++at) {
    const std::optional<Bool> part = equal_items(step, left.arguments[at], right.arguments[at]);
    alike = part ? std::optional(*alike && *part) : std::nullopt;
  }
  return alike;
}

/// A union leaves out an alias that equals an earlier one, which may take Python code to tell.
bool compares_by_metaclass(Step& step, const Value& option) {
  if (!option.is(Kind::kAlias) || is_union(option)) return false;
  return std::ranges::any_of(option.as<Alias>().arguments, [&](const Value& part) {
    return part.is(Kind::kClass) && !is_unknown(step, part) &&
           find_override(step, class_of(step, part), "__eq__").is_bound();
  });
}

class AliasType final : public Type {
 public:
  constexpr AliasType() : Type("GenericAlias") {}

  Value get_item(Step& step, const Value& self, const Value& key) const override {
    return step.hand_over("runtime.generics.substitute", {self, key});
  }

  Value iterate(Step& step, const Value& self) const override {
    if (is_union(self)) return Type::iterate(step, self);
    return step.hand_over("methods.GenericAlias.starred", {self});
  }

  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override {
    if (op != BinaryOp::kBitOr) return Value::not_implemented();
    Value united = unite(step, left, right);
    const bool takes_anything =
        step.python().has(rules::kOneUnionType) && (is_union(left) || is_union(right));
    if (!takes_anything || !united.is(Kind::kNotImplemented)) return united;
    return step.hand_over("methods.UnionType.union_of", {make_tuple({left, right})});
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    if (!other.is(Kind::kAlias) || is_union(self) != is_union(other)) return false;
    const auto& mine = self.as<Alias>();
    const auto& theirs = other.as<Alias>();
    if (mine.arguments.size() != theirs.arguments.size()) return false;
    return is_union(self) ? have_equal_options(step, mine, theirs)
                          : have_equal_parts(step, mine, theirs);
  }

  Value field(Step& /*step*/, const Value& self, Name name) const override {
    const auto& alias = self.as<Alias>();
    if (name == "__args__") return make_tuple(alias.arguments);
    if (name != "__origin__") return {};
    return is_union(self) ? Value(union_type()) : alias.origin;
  }
};

}  // namespace

bool is_union(const Value& value) {
  return value.is(Kind::kAlias) && value.as<Alias>().origin.is_none();
}

bool is_read_from_origin(Step& step, const Value& object, Name name) {
  const Value plain = payload_of(step, object);
  if (!plain.is(Kind::kAlias) || is_union(plain)) return false;
  static constexpr std::array<Name, 12> kOwnNames{"__args__",
                                                  "__bases__",
                                                  "__class__",
                                                  "__copy__",
                                                  "__deepcopy__",
                                                  "__mro_entries__",
                                                  "__origin__",
                                                  "__parameters__",
                                                  "__reduce__",
                                                  "__reduce_ex__",
                                                  "__typing_unpacked_tuple_args__",
                                                  "__unpacked__"};
  return !contains(kOwnNames, name);
}

Value in_built_in_spelling(Step& step, const Value& annotation) {
  if (!annotation.is(Kind::kInstance)) return annotation;
  if (Value plain = payload_of(step, annotation); plain.is(Kind::kAlias)) return plain;
  Value origin = find_own_attribute(step, annotation, "__origin__");
  if (!origin.is_bound()) return annotation;
  if (find_own_attribute(step, annotation, "__metadata__").is_bound())
    return in_built_in_spelling(step, origin);
  const Value arguments = find_own_attribute(step, annotation, "__args__");
  if (!arguments.is(Kind::kTuple)) return origin;
  const Value form =
      origin.is(Kind::kInstance) ? find_own_attribute(step, origin, "_name") : Value();
  if (form.is(Kind::kStr) && name_in(step, form, "name") == "Union")
    return make_union(step, items_of(step, arguments).enumerate(step));
  return make_alias(step, origin, arguments);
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
    const auto is_match = [&](const Value& known) { return are_surely_equal(step, known, type); };
    if (std::ranges::none_of(distinct, is_match)) distinct.push_back(type);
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
    return option.is_none() || is_type(option) || payload_of(step, option).is(Kind::kAlias);
  };
  if (!can_unite(left) || !can_unite(right)) return Value::not_implemented();
  if (compares_by_metaclass(step, left) || compares_by_metaclass(step, right))
    step.unsupported("a union with a class whose metaclass has __eq__ is not modelled");
  return make_union(step, std::vector{left, right});
}

const Type& alias_type() {
  static constexpr AliasType kType;
  return kType;
}

}  // namespace everypath
