#include "model/abstraction/generalize.h"

#include <algorithm>

#include "model/abstraction/renewal.h"
#include "model/memory/reachability.h"
#include "model/objects.h"
#include "model/tables/hash_table.h"
#include "model/type.h"
#include "support/overloaded.h"
#include "support/override.h"
#include "support/ranges.h"
#include "term/inspect.h"

namespace everypath {
namespace {

/// A value that nests deeper is most likely one that a loop nests without end.
constexpr unsigned kDeepest = 6;
constexpr std::size_t kLargestLengthTerm = 16;

/// Whether a value that is equal to one of them is as good as that one.
bool can_be_copied(const SymbolicType& type) {
  const SymbolicType& meant = type.resolved();
  if (meant.form != SymbolicType::Form::kUnion)
    return meant.is_interchangeable || !makes_objects(meant);
  return meant.basis != SymbolicType::Basis::kAnything &&
         std::ranges::all_of(meant.parts,
                             [](const SymbolicTypeRef& option) { return can_be_copied(*option); });
}

const SymbolicInput& root_of(const SymbolicInput& place) {
  return place.parent() ? root_of(*place.parent()) : place;
}

bool lies_within(const SymbolicInput& inner, const SymbolicInput& outer) {
  return &inner == &outer || (inner.parent() && lies_within(*inner.parent(), outer));
}

bool is_option_of(const SymbolicInput& option, const SymbolicInput& place) {
  const SymbolicInput* parent = option.parent();
  return &option == &place || (parent && parent->type().form == SymbolicType::Form::kUnion &&
                               is_option_of(*parent, place));
}

Rc<SymbolicType> bare_record(const Value& type) {
  auto record = make_rc<SymbolicType>();
  record->form = SymbolicType::Form::kRecord;
  record->kind = Kind::kInstance;
  record->value = type;
  record->text = "object";
  return record;
}

}  // namespace

bool Horizon::is_past(const SymbolicInput& place) const {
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

SymbolicTypeRef Generalizer::integer(const Int& number) const {
  return SymbolicType::integer(bounds_ ? bounds_(number) : Interval());
}

SymbolicTypeRef Generalizer::sized(const SymbolicTypeRef& container, const Int& length) const {
  if (!container || !bounds_) return container;
  auto type =
      make_rc<SymbolicType>(*container->with_length(intersection(bounds_(length), {.lower = 0})));
  if (!length.is_constant() && size_of(length) <= kLargestLengthTerm && horizon_->is_past(length))
    type->value = length;
  return type;
}

SymbolicTypeRef Generalizer::symbolic_type_of(const Value& value, unsigned depth) {
  if (depth > kDeepest) return {};
  if (value.is_on_heap()) return type_of_object(value, depth);
  switch (value.kind()) {
    case Kind::kUnbound:
      return SymbolicType::constant(value, "<unbound>");
    case Kind::kDeferred: {
      const SymbolicInput& place = *value.as<Deferred>().place;
      return horizon_ || can_be_copied(place.type()) ? type_at(place, depth) : SymbolicTypeRef();
    }
    case Kind::kNone:
      return SymbolicType::constant(value, "None");
    case Kind::kEllipsis:
      return SymbolicType::constant(value, "...");
    case Kind::kType:
      return SymbolicType::constant(value, std::string(value.as_type().name()));
    case Kind::kBool: {
      const std::optional<bool> truth = bounds_ ? value.as_bool().known() : std::nullopt;
      return truth ? SymbolicType::constant(value, *truth ? "True" : "False")
                   : SymbolicType::boolean();
    }
    case Kind::kInt:
      return integer(value.as_int());
    case Kind::kFloat:
      return SymbolicType::floating();
    case Kind::kStr:
    case Kind::kBytes:
      return sized(value.is(Kind::kStr) ? SymbolicType::str() : SymbolicType::bytes(),
                   value.as<SequenceNode>().size);
    case Kind::kTuple:
      break;
    default:
      return {};
  }
  const Sequence items(value.as<SequenceNode>());
  if (!items.items()) return symbolic_type_of(Kind::kTuple, items, depth);
  std::vector<SymbolicTypeRef> parts;
  for (const Value& item : *items.items()) {
    parts.push_back(symbolic_type_of(item, depth + 1));
    if (!parts.back()) return {};
  }
  return SymbolicType::tuple(std::move(parts));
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
SymbolicTypeRef Generalizer::restated(const SymbolicType& type) const {
  if (type.form == SymbolicType::Form::kConstant)
    return !type.value.is_on_heap() || is_old(type.value) ? SymbolicTypeRef(&type)
                                                          : SymbolicTypeRef();
  if (type.form == SymbolicType::Form::kPointer) {
    if (horizon_ && horizon_->is_past(*type.place)) return SymbolicTypeRef(&type);
    return can_be_copied(type.place->type()) ? restated(type.place->type()) : SymbolicTypeRef();
  }
  if (type.instance_of.is_bound() || type.form == SymbolicType::Form::kBuilt)
    return SymbolicTypeRef(&type);
  if (type.form == SymbolicType::Form::kRecord && type.value.is_on_heap() && !is_old(type.value))
    return {};
  const bool loses_length =
      type.value.is(Kind::kInt) && !(horizon_ && horizon_->is_past(type.value.as_int()));
  std::vector<SymbolicTypeRef> parts;
  for (const SymbolicTypeRef& part : type.parts) {
    parts.push_back(restated(*part));
    if (!parts.back()) return {};
  }
  if (!loses_length && parts == type.parts) return SymbolicTypeRef(&type);
  auto changed = make_rc<SymbolicType>(type);
  changed->parts = std::move(parts);
  if (loses_length) changed->value = {};
  return changed;
}

/// Whether nothing that was met so far can refer to the objects at that place.
bool Generalizer::takes_over(const SymbolicInput& place) {
  const auto overlaps = [&](const SymbolicInput* met) {
    return lies_within(place, *met) || lies_within(*met, place);
  };
  const bool is_own = horizon_ ? !horizon_->is_past(place) && place.root().binders == 0
                               : contains(own_roots_, &root_of(place));
  if (!is_own || std::ranges::any_of(met_places_, overlaps)) return false;
  met_places_.push_back(&place);
  return true;
}

SymbolicTypeRef Generalizer::type_of_object(const Value& object, unsigned depth) {
  if (is_old(object)) {
    // Types that read alike share a place, and another path may have another kind of object
    // there.
    return SymbolicType::constant(
        object, fmt::format("<object {}:{}>", static_cast<int>(object.kind()), object.ref()));
  }
  const auto named = std::ranges::find_if(
      now_.named_objects(), [&](const NamedObject& each) { return same(each.object, object); });
  if (named == now_.named_objects().end())
    return lies_in_another(object) ? SymbolicTypeRef() : type_of_content(object, depth);
  const SymbolicInput& place = *named->place;
  if (place.type().is_interchangeable && !is_edited_within(now_, *named, old_))
    return SymbolicTypeRef(&place.type());
  if (!horizon_) return {};
  if (horizon_->is_past(place)) return SymbolicType::pointer(place);
  return takes_over(place) ? type_of_named(*named, depth) : SymbolicTypeRef();
}

SymbolicTypeRef Generalizer::type_of_named(const NamedObject& named, unsigned depth) {
  const Override<const NamedObject*> visit(visited_, &named);
  return type_of_content(named.object, depth);
}

SymbolicTypeRef Generalizer::type_of_content(const Value& object, unsigned depth) {
  const Object& content = now_.at(object.ref());
  if (content.taint.is_bound() || !met_objects_.insert(object.ref()).second) return {};
  if (const auto* list = dynamic_cast<const List*>(&content))
    return symbolic_type_of(Kind::kList, list->items, depth);
  if (const auto* table = dynamic_cast<const HashTable*>(&content))
    return symbolic_type_of(object.kind(), *table, depth);
  const auto* instance = horizon_ ? dynamic_cast<const Instance*>(&content) : nullptr;
  return instance ? type_of_instance(*instance, depth) : SymbolicTypeRef();
}

SymbolicTypeRef Generalizer::type_of_instance(const Instance& instance, unsigned depth) {
  if (!instance.type.is(Kind::kClass) || !is_old(instance.type) || instance.raised) return {};
  const Rc<SymbolicType> record = bare_record(instance.type);
  if (instance.payload.is_bound()) {
    const bool is_named_tuple =
        instance.payload.is(Kind::kTuple) && instance.attributes.entries().empty();
    const SymbolicTypeRef fields =
        is_named_tuple ? symbolic_type_of(instance.payload, depth) : SymbolicTypeRef();
    if (!fields || fields->form != SymbolicType::Form::kTuple) return {};
    record->parts = fields->parts;
    record->names.resize(record->parts.size());
  }
  for (const auto& [name, value] : instance.attributes.entries()) {
    if (!value.is_bound()) return {};
    record->names.emplace_back(name.text());
    record->parts.push_back(symbolic_type_of(value, depth + 1));
    if (!record->parts.back()) return {};
  }
  return record;
}

SymbolicTypeRef Generalizer::symbolic_type_of(Kind kind, const Sequence& items, unsigned depth) {
  SymbolicTypeRef item = type_of_items(items, depth + 1);
  return item ? sized(SymbolicType::sequence(kind, std::move(item)), items.size())
              : SymbolicTypeRef();
}

SymbolicTypeRef Generalizer::symbolic_type_of(Kind kind, const HashTable& table, unsigned depth) {
  const bool has_values = kind == Kind::kDict;
  SymbolicTypeRef keys = no_value();
  SymbolicTypeRef values = no_value();
  const auto add_value = [&](const Value& value) {
    if (has_values) values = join(values, symbolic_type_of(value, depth + 1));
  };
  if (const SymbolicEntries* symbolic = table.symbolic()) {
    keys = type_at(symbolic->place().part(0), depth + 1);
    if (has_values) values = type_at(symbolic->place().part(1), depth + 1);
    symbolic->for_each_value(add_value);
  }
  for (const HashTable::Entry& entry : table.entries()) {
    if (!entry.key.is_bound()) continue;
    keys = join(keys, symbolic_type_of(entry.key, depth + 1));
    add_value(entry.value);
  }
  if (!keys || !values) return {};
  return sized(
      SymbolicType::table(kind, has_values ? std::vector{keys, values} : std::vector{keys}),
      table.size());
}

SymbolicTypeRef Generalizer::type_at(const SymbolicInput& place, unsigned depth) {
  const SymbolicType& type = place.type();
  if (type.form == SymbolicType::Form::kInt && !bounds_) return SymbolicType::integer();
  if (can_be_copied(type)) return restated(type);
  if (horizon_ && horizon_->is_past(place)) return SymbolicType::pointer(place);
  return takes_over(place) ? with_edits(restated(type), place, depth) : SymbolicTypeRef();
}

/// Adds what has been written to the objects that were read at that place.
SymbolicTypeRef Generalizer::with_edits(SymbolicTypeRef type, const SymbolicInput& place,
                                        unsigned depth) {
  for (const NamedObject& named : now_.named_objects()) {
    if (!type || !lies_within(*named.place, place)) continue;
    const Renewal* renewal = renewal_in(named);
    if (!renewal && !is_edited_within(now_, named, old_)) continue;
    if (!is_option_of(*named.place, place)) return {};
    type = join(type, renewal ? restated(renewal->content->type()) : type_of_named(named, depth));
  }
  return type;
}

SymbolicTypeRef Generalizer::type_of_unread(const SymbolicInput& place) {
  const SymbolicType& declared = place.type();
  const bool is_record = declared.form == SymbolicType::Form::kRecord &&
                         declared.kind == Kind::kInstance && !declared.validator.is_bound();
  const bool is_container =
      declared.form == SymbolicType::Form::kSequence || declared.form == SymbolicType::Form::kTable;
  if ((!is_record && !is_container) || declared.is_interchangeable) return {};

  const Rc<SymbolicType> first = is_record ? bare_record(declared.value) : make_rc<SymbolicType>();
  first->form = declared.form;
  first->kind = declared.kind;
  first->value = declared.value;
  first->range = declared.range;
  first->names = declared.names;
  for (std::size_t at = 0; at < declared.parts.size(); ++at) {
    first->parts.push_back(type_at(place.part(at), 1));
    if (!first->parts.back()) return {};
  }
  SymbolicTypeRef type = first;
  for (const NamedObject& named : now_.named_objects()) {
    if (named.place != &place) continue;
    if (const Renewal* renewal = renewal_in(named)) {
      type = join(type, restated(renewal->content->type()));
    } else if (is_edited_within(now_, named, old_)) {
      type = join(type, type_of_named(named, 0));
    }
  }
  // Nothing would notice a change to an object that only the renewed content holds.
  const auto holds_objects = [](const SymbolicTypeRef& part) { return !can_be_copied(*part); };
  if (!type || type->form != declared.form || std::ranges::any_of(type->parts, holds_objects))
    return {};
  return type;
}

SymbolicTypeRef Generalizer::type_of_items(const Sequence& items, unsigned depth) {
  const auto of = [&](const Sequence& part) { return type_of_items(part, depth); };
  const auto of_both = [&](const Sequence& left, const Sequence& right) {
    const SymbolicTypeRef first = of(left);
    return join(first, of(right));
  };
  return std::visit(
      Overloaded{
          [&](const SequenceNode::Listed& listed) {
            SymbolicTypeRef all = no_value();
            for (const Value& item : listed) {
              if (all && (bounds_ || all->form != SymbolicType::Form::kInt || !item.is(Kind::kInt)))
                all = join(all, symbolic_type_of(item, depth));
            }
            return all;
          },
          [&](const SequenceNode::Input& input) { return type_at(input.place->part(0), depth); },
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
          [](const auto& /*code_points*/) { return SymbolicType::integer(); },
      },
      items.node().form);
}

}  // namespace everypath
