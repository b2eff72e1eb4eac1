#include "proof/generalize.h"

#include <algorithm>

#include "model/reachability.h"
#include "model/tables/hash_table.h"
#include "model/type.h"
#include "support/overloaded.h"

namespace everypath {
namespace {

using Form = Shape::Form;

/// A value that nests deeper is most likely one that a loop nests without end.
constexpr unsigned kDeepest = 6;

ShapeRef nothing() { return Shape::one_of({}); }

ShapeRef any_item_of(const Shape& sequence) {
  ShapeRef item = nothing();
  for (const ShapeRef& part : sequence.parts) item = widen(item, part);
  return item;
}

/// One shape, and no union, for two of a kind; or null.
ShapeRef blend(const ShapeRef& first, const ShapeRef& second) {
  if (first->describe() == second->describe()) return first;
  const auto is_container = [](const Shape& shape) {
    return shape.form == Form::kSequence || shape.form == Form::kTuple ||
           shape.form == Form::kTable;
  };
  if (first->kind != second->kind) return {};
  if (first->form == Form::kInt && second->form == Form::kInt) return Shape::integer();
  if (!is_container(*first) || !is_container(*second)) {
    // A constant that lives on the heap differs from every object that is made anew.
    if (first->kind >= Kind::kList) return {};
    if (second->form == Form::kConstant && first->form != Form::kConstant &&
        first->form != Form::kTuple)
      return first;
    return first->form == Form::kConstant && second->form != Form::kConstant &&
                   second->form != Form::kTuple
               ? second
               : ShapeRef();
  }
  if (first->form != second->form || first->parts.size() != second->parts.size()) {
    return Shape::sequence(first->kind, widen(any_item_of(*first), any_item_of(*second)));
  }
  auto blended = make_rc<Shape>(*first);
  for (std::size_t at = 0; at < first->parts.size(); ++at) {
    blended->parts[at] = widen(first->parts[at], second->parts[at]);
  }
  return blended;
}

/// Whether a value that is equal to one of them is as good as that one.
bool can_be_copied(const Shape& shape) {
  const Shape& meant = shape.resolved();
  if (meant.form != Form::kUnion) return meant.is_interchangeable || !makes_objects(meant);
  return meant.basis != Shape::Basis::kAnything &&
         std::ranges::all_of(meant.parts,
                             [](const ShapeRef& option) { return can_be_copied(*option); });
}

const Origin& root_of(const Origin& place) {
  return place.parent() ? root_of(*place.parent()) : place;
}

}  // namespace

ShapeRef widen(const ShapeRef& first, const ShapeRef& second) {
  if (!first || !second) return {};
  std::vector<ShapeRef> options = first->form == Form::kUnion ? first->parts : std::vector{first};
  for (const ShapeRef& added : second->form == Form::kUnion ? second->parts : std::vector{second}) {
    const auto alike = std::ranges::find_if(
        options, [&](const ShapeRef& option) { return static_cast<bool>(blend(option, added)); });
    if (alike == options.end()) {
      options.push_back(added);
    } else {
      *alike = blend(*alike, added);
    }
  }
  return Shape::one_of(options);
}

bool includes(const ShapeRef& outer, const ShapeRef& inner) {
  const ShapeRef both = widen(outer, inner);
  return both && both->describe() == outer->describe();
}

bool makes_objects(const Shape& shape) {
  return (shape.kind >= Kind::kList && shape.form != Form::kConstant) ||
         std::ranges::any_of(shape.parts,
                             [](const ShapeRef& part) { return makes_objects(*part); });
}

ShapeRef Generalizer::shape_of(const Value& value, unsigned depth) {
  if (depth > kDeepest) return {};
  if (value.is_on_heap()) return shape_of_object(value, depth);
  if (value.is(Kind::kDeferred)) {
    const Shape& shape = value.as<Deferred>().origin->shape();
    return can_be_copied(shape) ? ShapeRef(&shape) : ShapeRef();
  }
  // clang-format off
  switch (value.kind()) {
    case Kind::kUnbound: return Shape::constant(value, "<unbound>");
    case Kind::kNone: return Shape::constant(value, "None");
    case Kind::kType: return Shape::constant(value, std::string(value.as_type().name()));
    case Kind::kBool: return Shape::boolean();
    case Kind::kInt: return Shape::integer();
    case Kind::kFloat: return Shape::floating();
    case Kind::kStr: return Shape::str();
    case Kind::kBytes: return Shape::bytes();
    case Kind::kTuple: break;
    default: return {};
  }
  // clang-format on
  const Sequence items(value.as<SequenceNode>());
  if (!items.items()) return shape_of(Kind::kTuple, items, depth);
  std::vector<ShapeRef> parts;
  for (const Value& item : *items.items()) {
    parts.push_back(shape_of(item, depth + 1));
    if (!parts.back()) return {};
  }
  return Shape::tuple(std::move(parts));
}

bool Generalizer::is_old(const Value& object) const {
  return (object.ref() & Step::kPreludeBit) != 0 || old_.holds(object.ref());
}

/// What is old to an inner loop may be made anew in each round of an outer one.
bool Generalizer::names_only_old_objects(const Shape& shape) const {
  if (shape.form == Form::kConstant) return !shape.value.is_on_heap() || is_old(shape.value);
  return std::ranges::all_of(shape.parts,
                             [&](const ShapeRef& part) { return names_only_old_objects(*part); });
}

ShapeRef Generalizer::shape_of_object(const Value& object, unsigned depth) {
  if (is_old(object)) {
    return Shape::constant(object, fmt::format("<object {}>", object.ref()));
  }
  const auto named = std::ranges::find_if(
      now_.named_objects(), [&](const NamedObject& each) { return same(each.object, object); });
  const bool is_named = named != now_.named_objects().end();
  if (is_named && named->origin->shape().is_interchangeable &&
      !is_edited_within(now_, *named, old_))
    return ShapeRef(&named->origin->shape());
  if (is_named || !met_objects_.insert(object.ref()).second) return {};
  const Object& content = now_.at(object.ref());
  if (const auto* list = dynamic_cast<const List*>(&content)) {
    return shape_of(Kind::kList, list->items, depth);
  }
  const auto* table = dynamic_cast<const HashTable*>(&content);
  return table ? shape_of(object.kind(), *table, depth) : ShapeRef();
}

ShapeRef Generalizer::shape_of(Kind kind, const Sequence& items, unsigned depth) {
  ShapeRef item = shape_of_items(items, depth + 1);
  return item ? Shape::sequence(kind, std::move(item)) : ShapeRef();
}

ShapeRef Generalizer::shape_of(Kind kind, const HashTable& table, unsigned depth) {
  const bool has_values = kind == Kind::kDict;
  ShapeRef keys = nothing();
  ShapeRef values = nothing();
  const auto add_value = [&](const Value& value) {
    if (has_values) values = widen(values, shape_of(value, depth + 1));
  };
  if (const SymbolicEntries* symbolic = table.symbolic()) {
    keys = shape_of_part(symbolic->origin(), 0);
    if (has_values) values = shape_of_part(symbolic->origin(), 1);
    symbolic->for_each_value(add_value);
  }
  for (const HashTable::Entry& entry : table.entries()) {
    if (!entry.key.is_bound()) continue;
    keys = widen(keys, shape_of(entry.key, depth + 1));
    add_value(entry.value);
  }
  if (!keys || !values) return {};
  return Shape::table(kind, has_values ? std::vector{keys, values} : std::vector{keys});
}

ShapeRef Generalizer::shape_of_part(const Origin& whole, std::size_t part) {
  const ShapeRef& shape = whole.shape().parts[part];
  // Shapes are compared without their ranges, so that of a byte would pass for any int's.
  if (shape->form == Form::kInt) return Shape::integer();
  if (!names_only_old_objects(*shape)) return {};
  if (can_be_copied(*shape)) return shape;
  const bool is_own = std::ranges::count(own_roots_, &root_of(whole)) > 0;
  return is_own && met_places_.insert(&whole.part(part)).second ? shape : ShapeRef();
}

ShapeRef Generalizer::shape_of_items(const Sequence& items, unsigned depth) {
  const auto of = [&](const Sequence& part) { return shape_of_items(part, depth); };
  const auto of_both = [&](const Sequence& left, const Sequence& right) {
    const ShapeRef first = of(left);
    return widen(first, of(right));
  };
  return std::visit(
      Overloaded{
          [&](const SequenceNode::Listed& listed) {
            ShapeRef all = nothing();
            for (const Value& item : listed) {
              if (all && !(all->form == Form::kInt && item.is(Kind::kInt)))
                all = widen(all, shape_of(item, depth));
            }
            return all;
          },
          [&](const SequenceNode::Input& input) { return shape_of_part(*input.origin, 0); },
          [&](const SequenceNode::Stored& form) {
            return of_both(form.base, Sequence({form.item}));
          },
          [&](const SequenceNode::Sliced& form) { return of(form.base); },
          [&](const SequenceNode::Joined& form) { return of_both(form.left, form.right); },
          [&](const SequenceNode::Repeated& form) { return of_both(form.base, form.base); },
          [&](const SequenceNode::Selected& form) { return of_both(form.if_true, form.if_false); },
          [](const SequenceNode::Counting& /*numbers*/) { return Shape::integer(); },
          [](const auto& /*code_points*/) { return Shape::integer(); },
      },
      items.node().form);
}

}  // namespace everypath
