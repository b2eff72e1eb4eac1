#include "model/abstraction/generalize.h"

#include <algorithm>

#include "model/abstraction/renewal.h"
#include "model/memory/reachability.h"
#include "model/objects.h"
#include "model/tables/hash_table.h"
#include "model/type.h"
#include "support/overloaded.h"
#include "support/override.h"
#include "term/inspect.h"

namespace everypath {
namespace {

/// A value that nests deeper is most likely one that a loop nests without end.
constexpr unsigned kDeepest = 6;
constexpr std::size_t kLargestLengthTerm = 16;

/// Whether a value that is equal to one of them is as good as that one.
bool can_be_copied(const Shape& shape) {
  const Shape& meant = shape.resolved();
  if (meant.form != Shape::Form::kUnion) return meant.is_interchangeable || !makes_objects(meant);
  return meant.basis != Shape::Basis::kAnything &&
         std::ranges::all_of(meant.parts,
                             [](const ShapeRef& option) { return can_be_copied(*option); });
}

const Origin& root_of(const Origin& place) {
  return place.parent() ? root_of(*place.parent()) : place;
}

bool lies_within(const Origin& inner, const Origin& outer) {
  return &inner == &outer || (inner.parent() && lies_within(*inner.parent(), outer));
}

bool is_option_of(const Origin& option, const Origin& place) {
  const Origin* parent = option.parent();
  return &option == &place ||
         (parent && parent->shape().form == Shape::Form::kUnion && is_option_of(*parent, place));
}

Rc<Shape> bare_record(const Value& type) {
  auto record = make_rc<Shape>();
  record->form = Shape::Form::kRecord;
  record->kind = Kind::kInstance;
  record->value = type;
  record->text = "object";
  return record;
}

}  // namespace

bool Horizon::is_past(const Origin& place) const {
  const Root& root = place.root();
  return root.role == Root::Role::kInput || (root.serial < first_serial && root.binders == 0);
}

bool Horizon::is_past(const Term& term) const {
  return (features_of(term) & kHasVariable) == 0 &&
         std::ranges::all_of(symbols_in(term), [&](const Symbol& symbol) {
           const auto* origin = dynamic_cast<const SymbolOrigin*>(symbol.spec().origin.get());
           return origin && is_past(*origin->place);
         });
}

ShapeRef Generalizer::integer(const Int& number) const {
  return Shape::integer(bounds_ ? bounds_(number) : Interval());
}

ShapeRef Generalizer::sized(const ShapeRef& container, const Int& length) const {
  if (!container || !bounds_) return container;
  auto shape = make_rc<Shape>(*container->with_length(intersection(bounds_(length), {.lower = 0})));
  if (!length.is_constant() && size_of(length) <= kLargestLengthTerm && horizon_->is_past(length))
    shape->value = length;
  return shape;
}

ShapeRef Generalizer::shape_of(const Value& value, unsigned depth) {
  if (depth > kDeepest) return {};
  if (value.is_on_heap()) return shape_of_object(value, depth);
  switch (value.kind()) {
    case Kind::kUnbound:
      return Shape::constant(value, "<unbound>");
    case Kind::kDeferred: {
      const Origin& place = *value.as<Deferred>().origin;
      return horizon_ || can_be_copied(place.shape()) ? shape_at(place, depth) : ShapeRef();
    }
    case Kind::kNone:
      return Shape::constant(value, "None");
    case Kind::kEllipsis:
      return Shape::constant(value, "...");
    case Kind::kType:
      return Shape::constant(value, std::string(value.as_type().name()));
    case Kind::kBool: {
      const std::optional<bool> truth = bounds_ ? value.as_bool().known() : std::nullopt;
      return truth ? Shape::constant(value, *truth ? "True" : "False") : Shape::boolean();
    }
    case Kind::kInt:
      return integer(value.as_int());
    case Kind::kFloat:
      return Shape::floating();
    case Kind::kStr:
    case Kind::kBytes:
      return sized(value.is(Kind::kStr) ? Shape::str() : Shape::bytes(),
                   value.as<SequenceNode>().size);
    case Kind::kTuple:
      break;
    default:
      return {};
  }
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

/// Whether it is a part of an object in a symbolic value, as a list that a constructor has made is.
bool Generalizer::lies_in_another(const Value& object) const {
  std::optional<Reachability> reach;
  for (const NamedObject& named : now_.named_objects()) {
    if (&named == visited_ || renewal_in(named) || is_old(named.object)) continue;
    if (!reach) reach.emplace(now_);
    reach->add(named.object, [&](const Value& each) { return !is_old(each); });
  }
  return reach && reach->reached()[object.ref()];
}

/// What is old to an inner loop may be made anew in each round of an outer one.
ShapeRef Generalizer::restated(const Shape& shape) const {
  if (shape.form == Shape::Form::kConstant)
    return !shape.value.is_on_heap() || is_old(shape.value) ? ShapeRef(&shape) : ShapeRef();
  if (shape.form == Shape::Form::kPointer) {
    if (horizon_ && horizon_->is_past(*shape.place)) return ShapeRef(&shape);
    return can_be_copied(shape.place->shape()) ? restated(shape.place->shape()) : ShapeRef();
  }
  if (shape.instance_of.is_bound() || shape.form == Shape::Form::kBuilt) return ShapeRef(&shape);
  if (shape.form == Shape::Form::kRecord && shape.value.is_on_heap() && !is_old(shape.value))
    return {};
  const bool loses_length =
      shape.value.is(Kind::kInt) && !(horizon_ && horizon_->is_past(shape.value.as_int()));
  std::vector<ShapeRef> parts;
  for (const ShapeRef& part : shape.parts) {
    parts.push_back(restated(*part));
    if (!parts.back()) return {};
  }
  if (!loses_length && parts == shape.parts) return ShapeRef(&shape);
  auto changed = make_rc<Shape>(shape);
  changed->parts = std::move(parts);
  if (loses_length) changed->value = {};
  return changed;
}

/// Whether nothing that was met so far can refer to the objects at that place.
bool Generalizer::takes_over(const Origin& place) {
  const auto overlaps = [&](const Origin* met) {
    return lies_within(place, *met) || lies_within(*met, place);
  };
  const bool is_own = horizon_ ? !horizon_->is_past(place) && place.root().binders == 0
                               : std::ranges::count(own_roots_, &root_of(place)) > 0;
  if (!is_own || std::ranges::any_of(met_places_, overlaps)) return false;
  met_places_.push_back(&place);
  return true;
}

ShapeRef Generalizer::shape_of_object(const Value& object, unsigned depth) {
  if (is_old(object)) {
    // Shapes that read alike share an origin, and another path may have another kind of object
    // there.
    return Shape::constant(
        object, fmt::format("<object {}:{}>", static_cast<int>(object.kind()), object.ref()));
  }
  const auto named = std::ranges::find_if(
      now_.named_objects(), [&](const NamedObject& each) { return same(each.object, object); });
  if (named == now_.named_objects().end())
    return lies_in_another(object) ? ShapeRef() : shape_of_content(object, depth);
  const Origin& place = *named->origin;
  if (place.shape().is_interchangeable && !is_edited_within(now_, *named, old_))
    return ShapeRef(&place.shape());
  if (!horizon_) return {};
  if (horizon_->is_past(place)) return Shape::pointer(place);
  return takes_over(place) ? shape_of_named(*named, depth) : ShapeRef();
}

ShapeRef Generalizer::shape_of_named(const NamedObject& named, unsigned depth) {
  const Override<const NamedObject*> visit(visited_, &named);
  return shape_of_content(named.object, depth);
}

ShapeRef Generalizer::shape_of_content(const Value& object, unsigned depth) {
  const Object& content = now_.at(object.ref());
  if (content.taint.is_bound() || !met_objects_.insert(object.ref()).second) return {};
  if (const auto* list = dynamic_cast<const List*>(&content))
    return shape_of(Kind::kList, list->items, depth);
  if (const auto* table = dynamic_cast<const HashTable*>(&content))
    return shape_of(object.kind(), *table, depth);
  const auto* instance = horizon_ ? dynamic_cast<const Instance*>(&content) : nullptr;
  return instance ? shape_of_instance(*instance, depth) : ShapeRef();
}

ShapeRef Generalizer::shape_of_instance(const Instance& instance, unsigned depth) {
  if (!instance.type.is(Kind::kClass) || !is_old(instance.type) || instance.raised) return {};
  const Rc<Shape> record = bare_record(instance.type);
  if (instance.payload.is_bound()) {
    const bool is_named_tuple =
        instance.payload.is(Kind::kTuple) && instance.attributes.entries().empty();
    const ShapeRef fields = is_named_tuple ? shape_of(instance.payload, depth) : ShapeRef();
    if (!fields || fields->form != Shape::Form::kTuple) return {};
    record->parts = fields->parts;
    record->names.resize(record->parts.size());
  }
  for (const auto& [name, value] : instance.attributes.entries()) {
    if (!value.is_bound()) return {};
    record->names.emplace_back(name.text());
    record->parts.push_back(shape_of(value, depth + 1));
    if (!record->parts.back()) return {};
  }
  return record;
}

ShapeRef Generalizer::shape_of(Kind kind, const Sequence& items, unsigned depth) {
  ShapeRef item = shape_of_items(items, depth + 1);
  return item ? sized(Shape::sequence(kind, std::move(item)), items.size()) : ShapeRef();
}

ShapeRef Generalizer::shape_of(Kind kind, const HashTable& table, unsigned depth) {
  const bool has_values = kind == Kind::kDict;
  ShapeRef keys = no_value();
  ShapeRef values = no_value();
  const auto add_value = [&](const Value& value) {
    if (has_values) values = join(values, shape_of(value, depth + 1));
  };
  if (const SymbolicEntries* symbolic = table.symbolic()) {
    keys = shape_at(symbolic->origin().part(0), depth + 1);
    if (has_values) values = shape_at(symbolic->origin().part(1), depth + 1);
    symbolic->for_each_value(add_value);
  }
  for (const HashTable::Entry& entry : table.entries()) {
    if (!entry.key.is_bound()) continue;
    keys = join(keys, shape_of(entry.key, depth + 1));
    add_value(entry.value);
  }
  if (!keys || !values) return {};
  return sized(Shape::table(kind, has_values ? std::vector{keys, values} : std::vector{keys}),
               table.size());
}

ShapeRef Generalizer::shape_at(const Origin& place, unsigned depth) {
  const Shape& shape = place.shape();
  if (shape.form == Shape::Form::kInt && !bounds_) return Shape::integer();
  if (can_be_copied(shape)) return restated(shape);
  if (horizon_ && horizon_->is_past(place)) return Shape::pointer(place);
  return takes_over(place) ? with_edits(restated(shape), place, depth) : ShapeRef();
}

/// Adds what has been written to the objects that were read at that place.
ShapeRef Generalizer::with_edits(ShapeRef shape, const Origin& place, unsigned depth) {
  for (const NamedObject& named : now_.named_objects()) {
    if (!shape || !lies_within(*named.origin, place)) continue;
    const Renewal* renewal = renewal_in(named);
    if (!renewal && !is_edited_within(now_, named, old_)) continue;
    if (!is_option_of(*named.origin, place)) return {};
    shape =
        join(shape, renewal ? restated(renewal->content->shape()) : shape_of_named(named, depth));
  }
  return shape;
}

ShapeRef Generalizer::shape_of_unread(const Origin& place) {
  const Shape& declared = place.shape();
  const bool is_record = declared.form == Shape::Form::kRecord &&
                         declared.kind == Kind::kInstance && !declared.validator.is_bound();
  const bool is_container =
      declared.form == Shape::Form::kSequence || declared.form == Shape::Form::kTable;
  if ((!is_record && !is_container) || declared.is_interchangeable) return {};

  const Rc<Shape> first = is_record ? bare_record(declared.value) : make_rc<Shape>();
  first->form = declared.form;
  first->kind = declared.kind;
  first->value = declared.value;
  first->range = declared.range;
  first->names = declared.names;
  for (std::size_t at = 0; at < declared.parts.size(); ++at) {
    first->parts.push_back(shape_at(place.part(at), 1));
    if (!first->parts.back()) return {};
  }
  ShapeRef shape = first;
  for (const NamedObject& named : now_.named_objects()) {
    if (named.origin != &place) continue;
    if (const Renewal* renewal = renewal_in(named)) {
      shape = join(shape, restated(renewal->content->shape()));
    } else if (is_edited_within(now_, named, old_)) {
      shape = join(shape, shape_of_named(named, 0));
    }
  }
  // Nothing would notice a change to an object that only the renewed content holds.
  const auto holds_objects = [](const ShapeRef& part) { return !can_be_copied(*part); };
  if (!shape || shape->form != declared.form || std::ranges::any_of(shape->parts, holds_objects))
    return {};
  return shape;
}

ShapeRef Generalizer::shape_of_items(const Sequence& items, unsigned depth) {
  const auto of = [&](const Sequence& part) { return shape_of_items(part, depth); };
  const auto of_both = [&](const Sequence& left, const Sequence& right) {
    const ShapeRef first = of(left);
    return join(first, of(right));
  };
  return std::visit(
      Overloaded{
          [&](const SequenceNode::Listed& listed) {
            ShapeRef all = no_value();
            for (const Value& item : listed) {
              if (all && (bounds_ || all->form != Shape::Form::kInt || !item.is(Kind::kInt)))
                all = join(all, shape_of(item, depth));
            }
            return all;
          },
          [&](const SequenceNode::Input& input) { return shape_at(input.origin->part(0), depth); },
          [&](const SequenceNode::Stored& form) {
            return of_both(form.base, Sequence({form.item}));
          },
          [&](const SequenceNode::Sliced& form) { return of(form.base); },
          [&](const SequenceNode::Joined& form) { return of_both(form.left, form.right); },
          [&](const SequenceNode::Repeated& form) { return of_both(form.base, form.base); },
          [&](const SequenceNode::Selected& form) { return of_both(form.if_true, form.if_false); },
          [&](const SequenceNode::Counting& form) {
            return join(integer(form.start),
                        integer(form.start + (items.size() - 1) * form.stride));
          },
          [](const auto& /*code_points*/) { return Shape::integer(); },
      },
      items.node().form);
}

}  // namespace everypath
