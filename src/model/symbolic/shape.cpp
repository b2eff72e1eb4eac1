#include "model/symbolic/shape.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_set>

#include "model/classes/aliases.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/origin.h"
#include "model/tables/hash_table.h"
#include "model/tables/tables.h"
#include "model/text/unicode.h"
#include "model/type.h"
#include "support/overloaded.h"
#include "term/inspect.h"

namespace everypath {
namespace {

constexpr std::int64_t kLastByte = 0xFF;
constexpr int kDeepestShape = 16;
constexpr std::int64_t kLargestExactInt = std::int64_t{1} << 53;
const Interval kExactInts{-kLargestExactInt, kLargestExactInt};

Rc<Shape> new_shape(Shape::Form form, Kind kind, std::vector<ShapeRef> parts = {}) {
  auto shape = make_rc<Shape>();
  shape->form = form;
  shape->kind = kind;
  shape->parts = std::move(parts);
  return shape;
}

std::string describe_all(const std::vector<ShapeRef>& parts, std::string_view separator) {
  std::vector<std::string> texts;
  for (const ShapeRef& part : parts) texts.push_back(part->describe());
  return fmt::format("{}", fmt::join(texts, separator));
}

bool is_int_in(const ShapeRef& shape, const Interval& range) {
  return shape->form == Shape::Form::kInt && shape->range == range;
}

std::string describe_union(std::vector<ShapeRef> options) {
  if (std::ranges::count(options, Kind::kFloat, [](const ShapeRef& it) { return it->kind; }) > 0)
    std::erase_if(options, [](const ShapeRef& option) { return is_int_in(option, kExactInts); });
  return options.empty() ? "Never" : describe_all(options, " | ");
}

std::string describe_range(const Interval& range) {
  if (!range.lower && !range.upper) return "int";
  const auto end = [](std::optional<std::int64_t> bound) {
    return bound ? std::to_string(*bound) : "";
  };
  return fmt::format("int[{}..{}]", end(range.lower), end(range.upper));
}

ShapeRef shape_like(Step& step, const Value& value, int depth);

/// Adds the shapes of the items that `items` can hold. False if one of them has none.
bool collect_item_shapes(Step& step, const Sequence& items, int depth,
                         std::vector<ShapeRef>& shapes) {
  const auto add = [&](const Value& item) {
    shapes.push_back(shape_like(step, item, depth + 1));
    return static_cast<bool>(shapes.back());
  };
  const auto add_all = [&](const Sequence& part) {
    return collect_item_shapes(step, part, depth, shapes);
  };
  return std::visit(
      Overloaded{
          [&](const SequenceNode::Listed& listed) { return std::ranges::all_of(listed, add); },
          [&](const SequenceNode::Input& input) {
            shapes.push_back(input.origin->shape().parts[0]);
            return true;
          },
          [&](const SequenceNode::Stored& form) { return add_all(form.base) && add(form.item); },
          [&](const SequenceNode::Sliced& form) { return add_all(form.base); },
          [&](const SequenceNode::Joined& form) {
            return add_all(form.left) && add_all(form.right);
          },
          [&](const SequenceNode::Repeated& form) { return add_all(form.base); },
          [&](const SequenceNode::Selected& form) {
            return add_all(form.if_true) && add_all(form.if_false);
          },
          [&](const auto& /*numbers*/) { return add(Int(0)); },
      },
      items.node().form);
}

ShapeRef shape_like_table(Step& step, const Value& value, int depth) {
  const HashTable& table = step.read<HashTable>(value);
  std::vector<std::vector<ShapeRef>> columns(value.is(Kind::kDict) ? 2 : 1);
  const auto add = [&](std::size_t column, const Value& held) {
    if (held.is_bound()) columns[column].push_back(shape_like(step, held, depth + 1));
  };
  if (const SymbolicEntries* symbolic = table.symbolic()) {
    for (std::size_t at = 0; at < columns.size(); ++at) {
      columns[at].push_back(symbolic->origin().shape().parts[at]);
    }
    symbolic->for_each_value([&](const Value& held) { add(1, held); });
  }
  for (const HashTable::Entry& entry : table.entries()) {
    add(0, entry.key);
    add(1, entry.value);
  }
  std::vector<ShapeRef> parts;
  for (const std::vector<ShapeRef>& column : columns) {
    if (std::ranges::find(column, ShapeRef()) != column.end()) return {};
    parts.push_back(column.empty() ? Shape::integer() : Shape::one_of(column));
  }
  return Shape::table(value.kind(), std::move(parts));
}

ShapeRef shape_like(Step& step, const Value& value, int depth) {
  if (depth > kDeepestShape) return {};
  // clang-format off
  switch (value.kind()) {
    case Kind::kNone: return Shape::constant(value, "None");
    case Kind::kBool: return Shape::boolean();
    case Kind::kInt: return Shape::integer();
    case Kind::kFloat: return Shape::floating();
    case Kind::kStr: return Shape::str();
    case Kind::kBytes: return Shape::bytes();
    case Kind::kDict: case Kind::kSet: case Kind::kFrozenSet: return shape_like_table(step, value, depth);
    case Kind::kTuple: case Kind::kList: break;
    default: return {};
  }
  // clang-format on
  const Sequence items = items_of(step, value);
  std::vector<ShapeRef> shapes;
  if (!collect_item_shapes(step, items, depth, shapes)) return {};
  const ShapeRef item = shapes.empty() ? Shape::integer() : Shape::one_of(shapes);
  const bool is_record =
      value.is(Kind::kTuple) && items.items() && item->form == Shape::Form::kUnion;
  return is_record ? Shape::tuple(shapes) : Shape::sequence(value.kind(), item);
}

/// The shape of `type[arguments]`; `arguments` is empty for the bare type.
ShapeRef shape_of_type(const Type& type, std::vector<ShapeRef> arguments) {
  if (&type == &int_type()) return Shape::integer();
  if (&type == &bool_type()) return Shape::boolean();
  if (&type == &float_type()) return Shape::floating();
  if (&type == &str_type()) return Shape::str();
  if (&type == &bytes_type()) return Shape::bytes();
  if (&type == &none_type()) return Shape::constant(Value::none(), "None");

  const std::size_t wanted = &type == &dict_type() ? 2 : 1;
  if (arguments.empty()) arguments.assign(wanted, Shape::integer());
  if (arguments.size() != wanted) return {};
  if (&type == &tuple_type()) return Shape::sequence(Kind::kTuple, arguments[0]);
  if (&type == &list_type()) return Shape::sequence(Kind::kList, arguments[0]);
  if (&type == &dict_type()) return Shape::table(Kind::kDict, arguments);
  if (&type == &set_type()) return Shape::table(Kind::kSet, arguments);
  if (&type == &frozenset_type()) return Shape::table(Kind::kFrozenSet, arguments);
  return {};
}

}  // namespace

ShapeRef Shape::constant(Value value, std::string literal) {
  auto shape = new_shape(Form::kConstant, value.kind());
  shape->value = std::move(value);
  shape->text = std::move(literal);
  return shape;
}

ShapeRef Shape::boolean() { return new_shape(Form::kBool, Kind::kBool); }

ShapeRef Shape::integer(Interval range) {
  auto shape = new_shape(Form::kInt, Kind::kInt);
  shape->range = range;
  return shape;
}

ShapeRef Shape::floating() { return new_shape(Form::kFloat, Kind::kFloat); }
ShapeRef Shape::str() { return sequence(Kind::kStr, integer({0, kLastCodePoint})); }
ShapeRef Shape::bytes() { return sequence(Kind::kBytes, integer({0, kLastByte})); }

ShapeRef Shape::sequence(Kind kind, ShapeRef item) {
  return new_shape(Form::kSequence, kind, {std::move(item)});
}

ShapeRef Shape::tuple(std::vector<ShapeRef> items) {
  return new_shape(Form::kTuple, Kind::kTuple, std::move(items));
}

ShapeRef Shape::table(Kind kind, std::vector<ShapeRef> key_and_value) {
  return new_shape(Form::kTable, kind, std::move(key_and_value));
}

ShapeRef Shape::one_of(const std::vector<ShapeRef>& options) {
  std::vector<ShapeRef> distinct;
  std::unordered_set<std::string> seen;
  for (const ShapeRef& option : options) {
    for (const ShapeRef& part : option->options()) {
      // Two shapes of one class may differ in how they are made, and in their fields.
      const Ref maker = part->value.is_on_heap() ? part->value.ref() : 0;
      std::string description = fmt::format(
          "{} {} {} {} {} {}", part->describe(), static_cast<int>(part->form), maker,
          fmt::ptr(part->target), fmt::join(part->names, ","), describe_all(part->parts, ","));
      if (seen.insert(std::move(description)).second) distinct.push_back(part);
    }
  }
  if (std::ranges::any_of(distinct, [](const ShapeRef& part) { return is_int_in(part, {}); }))
    std::erase_if(distinct, [](const ShapeRef& part) { return is_int_in(part, kExactInts); });
  if (distinct.size() == 1) return distinct[0];
  return new_shape(Form::kUnion, Kind::kUnbound, std::move(distinct));
}

ShapeRef Shape::real() { return one_of({floating(), integer(kExactInts)}); }

ShapeRef Shape::unbuildable(std::string name, std::string why) {
  auto shape = new_shape(Form::kUnbuildable, Kind::kInstance);
  shape->text = std::move(name);
  shape->caveat = std::move(why);
  return shape;
}

ShapeRef Shape::pointer(const Origin& place) {
  auto shape = new_shape(Form::kPointer, place.shape().kind,
                         std::vector(place.arity(), integer({.lower = 0})));
  shape->place = &place;
  shape->text = place.shape().describe();
  return shape;
}

ShapeRef Shape::with_length(Interval length) const {
  auto shape = make_rc<Shape>(*this);
  shape->range = length.lower == 0 ? Interval{.upper = length.upper} : length;
  return shape;
}

std::string Shape::signature() const {
  if (form == Form::kPointer) return fmt::format("<{}>", place->key());
  const bool is_plain = parts.empty() || (is_object() && instance_of.is_bound());
  if (is_plain) return fmt::format("{}@{}", describe(), value.is_on_heap() ? value.ref() : 0);
  std::vector<std::string> inner;
  for (const ShapeRef& part : parts) inner.push_back(part->signature());
  if (value.is(Kind::kInt))
    inner.push_back(fmt::format("{}#{}", debug_string(value.as_int()), value.as_int().hash()));
  return fmt::format("{}/{}/{}@{} {}({}){}{}", static_cast<int>(form), static_cast<int>(kind),
                     describe_range(range), value.is_on_heap() ? value.ref() : 0,
                     fmt::join(names, ","), fmt::join(inner, ","), assumption, caveat);
}

std::vector<ShapeRef> Shape::options() const {
  const bool has_notes = basis != Basis::kDeclared || approximation || !assumption.empty();
  return form == Form::kUnion && !has_notes ? parts : std::vector{ShapeRef(this)};
}

std::string Shape::describe() const {
  switch (form) {
    case Form::kConstant:
      return value.is_none() ? text : fmt::format("Literal[{}]", text);
    case Form::kBool:
      return "bool";
    case Form::kInt:
      return describe_range(range);
    case Form::kFloat:
      return "float";
    case Form::kSequence:
      if (kind == Kind::kStr) return "str";
      if (kind == Kind::kBytes) return "bytes";
      if (kind == Kind::kList) return fmt::format("list[{}]", parts[0]->describe());
      return fmt::format("tuple[{}, ...]", parts[0]->describe());
    case Form::kTuple:
      return fmt::format("tuple[{}]", parts.empty() ? "()" : describe_all(parts, ", "));
    case Form::kTable:
      return fmt::format("{}[{}]", behaviour_of(Value(kind, Ref{0})).name(),
                         describe_all(parts, ", "));
    case Form::kUnion:
      return describe_union(parts);
    default:
      return text;
  }
}

bool Shape::contains(Form wanted) const {
  bool is_found = false;
  for_each_part([&](const Shape& part) { is_found = is_found || part.form == wanted; });
  return is_found;
}

void Shape::for_each_part(FunctionRef<void(const Shape&)> visit) const {
  std::unordered_set<const Shape*> seen{this};
  for (std::vector<const Shape*> waiting{this}; !waiting.empty();) {
    const Shape& next = *waiting.back();
    waiting.pop_back();
    visit(next);
    if (next.target && seen.insert(next.target).second) waiting.push_back(next.target);
    for (const ShapeRef& part : next.parts) {
      if (seen.insert(part.get()).second) waiting.push_back(part.get());
    }
  }
}

bool Shape::admits(Kind wanted) const {
  if (form != Form::kUnion) return kind == wanted;
  return std::ranges::any_of(parts, [&](const ShapeRef& part) { return part->admits(wanted); });
}

Value simplest_value(Step& step, const Shape& shape) {
  std::vector<Value> items;
  switch (shape.form) {
    case Shape::Form::kBool:
      return Bool(false);
    case Shape::Form::kInt:
      return Int(shape.range.nearest_to_zero());
    case Shape::Form::kFloat:
      return Value::of_double(0);
    case Shape::Form::kSequence:
      return shape.kind == Kind::kList ? make_list(step, {}) : make_sequence(shape.kind, {});
    case Shape::Form::kTuple:
      for (const ShapeRef& part : shape.parts) items.push_back(simplest_value(step, *part));
      return make_tuple(std::move(items));
    case Shape::Form::kTable:
      return make_table(step, shape.kind);
    case Shape::Form::kUnion:
      return simplest_value(step, *shape.parts.at(0));
    default:
      return shape.value;
  }
}

ShapeRef shape_like(Step& step, const Value& value) { return shape_like(step, value, 0); }

ShapeRef shape_of_builtin_annotation(Step& step, const Value& annotation) {
  return shape_of_builtin_annotation(
      in_built_in_spelling(step, annotation),
      [&](const Value& part) { return shape_of_builtin_annotation(step, part); });
}

ShapeRef shape_of_builtin_annotation(const Value& annotation,
                                     FunctionRef<ShapeRef(const Value&)> shape_of_part) {
  if (annotation.is_none()) return Shape::constant(annotation, "None");
  if (annotation.is(Kind::kType)) return shape_of_type(annotation.as_type(), {});
  if (!annotation.is(Kind::kAlias)) return {};

  const Alias& alias = annotation.as<Alias>();
  if (!alias.origin.is_none() && !alias.origin.is(Kind::kType)) return {};
  const bool is_tuple = same(alias.origin, Value(tuple_type()));
  const bool any_length =
      is_tuple && alias.arguments.size() == 2 && alias.arguments[1].is(Kind::kEllipsis);
  std::vector<ShapeRef> parts;
  for (const Value& argument : Values(alias.arguments).first(alias.arguments.size() - any_length)) {
    parts.push_back(shape_of_part(argument));
    if (!parts.back()) return {};
  }
  if (alias.origin.is_none()) return Shape::one_of(parts);
  if (is_tuple && !any_length) return Shape::tuple(std::move(parts));
  return shape_of_type(alias.origin.as_type(), std::move(parts));
}

}  // namespace everypath
