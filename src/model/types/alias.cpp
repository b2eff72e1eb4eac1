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

/// An attribute of one of the objects of `typing`, such as `List`; or null.
const Value* attribute_of_form(Step& step, const Value& form, Name name) {
  const bool is_form = form.is(Kind::kInstance) &&
                       step.read<Instance>(form).type.is(Kind::kClass) &&
                       step.read<Class>(step.read<Instance>(form).type).is_model();
  return is_form ? step.read<Instance>(form).attributes.find(name) : nullptr;
}

bool is_made_by(Step& step, const Alias& alias, Name form) {
  const Value* name = attribute_of_form(step, alias.origin, "__name__");
  return name && name_in(step, *name, "name") == form;
}

bool have_alike_parts(Step& step, const Alias& left, const Alias& right);

bool are_alike(Step& step, const Value& left, const Value& right) {
  if (same(left, right)) return true;
  const auto is_real = [](const Value& it) { return it.is_integral() || it.is(Kind::kFloat); };
  if (left.kind() != right.kind() && !(is_real(left) && is_real(right))) return false;
  if (left.is(Kind::kAlias)) return have_alike_parts(step, left.as<Alias>(), right.as<Alias>());
  const std::optional<Bool> alike = equal(step, left, right);
  if (!alike) step.unsupported("whether these annotations are equal is not modelled");
  return step.decide(*alike);
}

/// The options of a `Literal` or a union are alike only if they are of one type.
bool has_option(Step& step, const std::vector<Value>& options, const Value& wanted) {
  return std::ranges::any_of(options, [&](const Value& option) {
    return option.kind() == wanted.kind() && are_alike(step, option, wanted) &&
           same(class_of(step, option), class_of(step, wanted));
  });
}

bool have_alike_parts(Step& step, const Alias& left, const Alias& right) {
  if (!same(left.origin, right.origin) || left.arguments.size() != right.arguments.size()) {
    return false;
  }
  if (left.origin.is_none() || is_made_by(step, left, "Literal")) {
    return std::ranges::all_of(left.arguments, [&](const Value& option) {
      return has_option(step, right.arguments, option);
    });
  }
  return std::ranges::equal(
      left.arguments, right.arguments,
      [&](const Value& mine, const Value& theirs) { return are_alike(step, mine, theirs); });
}

/// CPython may have made a `ForwardRef` of a str, and spread the list of a `Callable`.
Value arguments_of(Step& step, const Alias& alias) {
  const Values kept = Values(alias.arguments)
                          .first(is_made_by(step, alias, "Annotated") ? 1 : alias.arguments.size());
  const auto may_differ = [](const Value& it) { return it.is(Kind::kStr) || it.is(Kind::kList); };
  if (!is_made_by(step, alias, "Literal") && std::ranges::any_of(kept, may_differ))
    step.unsupported("the arguments of this annotation are not modelled");
  return make_tuple({kept.begin(), kept.end()});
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
    const bool is_built_in =
        (left.is(Kind::kAlias) ? left : right).as<Alias>().origin.is(Kind::kType);
    return is_forward && !is_built_in ? make_union(step, std::vector{left, right})
                                      : unite(step, left, right);
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    return are_alike(step, self, other);
  }

  Value field(Step& step, const Value& self, Name name) const override {
    const auto& alias = self.as<Alias>();
    if (name == "__args__") return arguments_of(step, alias);
    Value origin = in_built_in_spelling(step, alias.origin);
    if (!is_type(origin)) return {};
    if (name == "__origin__") return origin;
    return is_dunder(name) ? Value() : locate_attribute(step, origin, name).value;
  }
};

}  // namespace

bool is_union(const Value& value) {
  return value.is(Kind::kAlias) && value.as<Alias>().origin.is_none();
}

Value in_built_in_spelling(Step& step, const Value& annotation) {
  if (const Value* type = attribute_of_form(step, annotation, "__origin__")) return *type;
  if (!annotation.is(Kind::kAlias)) return annotation;
  const auto& alias = annotation.as<Alias>();
  if (is_made_by(step, alias, "Annotated")) return in_built_in_spelling(step, alias.arguments[0]);
  const Value* type = attribute_of_form(step, alias.origin, "__origin__");
  return type ? Value(Kind::kAlias, *new Alias(*type, alias.arguments)) : annotation;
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
