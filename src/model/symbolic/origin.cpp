#include "model/symbolic/origin.h"

#include <algorithm>

#include "model/abstraction/renewal.h"
#include "model/abstraction/summaries.h"
#include "model/classes/symbolic_objects.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"

namespace everypath {
namespace {

bool is_indexed(const Shape& shape) {
  return shape.form == Shape::Form::kSequence || shape.form == Shape::Form::kTable;
}

Value symbolic_sequence(Step& step, const Origin& origin, const std::vector<Int>& indices) {
  const Sequence items = Sequence::input(origin, indices);
  const Kind kind = origin.shape().kind;
  return kind == Kind::kList ? make_list(step, items) : make_sequence(kind, items);
}

std::vector<Value> symbolic_parts(Step& step, const Origin& origin,
                                  const std::vector<Int>& indices) {
  const bool defers = takes_deferred_parts(step, origin.shape());
  std::vector<Value> parts;
  for (std::size_t at = 0; at < origin.shape().parts.size(); ++at) {
    // The engine reads its own attributes as they are.
    parts.push_back(defers && !origin.shape().names[at].starts_with("__everypath_")
                        ? lazy_value(step, origin.part(at), indices)
                        : symbolic_item(step, origin.part(at), indices));
  }
  return parts;
}

bool is_worth_deferring(const Shape& shape) {
  return shape.form == Shape::Form::kUnion || shape.is_object() || !shape.assumption.empty() ||
         shape.approximation ||
         (shape.form == Shape::Form::kTuple &&
          std::ranges::any_of(shape.parts,
                              [](const ShapeRef& part) { return is_worth_deferring(*part); }));
}

}  // namespace

Origin::Origin(TermStore& terms, Root root, const ShapeRef& shape)
    : terms_(&terms),
      root_(std::make_shared<const Root>(std::move(root))),
      shape_(&shape->resolved()),
      arity_(root_->binders),
      key_(root_->name) {
  if (root_->role != Root::Role::kInput || root_->longest) {
    const bool is_made_by_a_proof =
        root_->role == Root::Role::kAbstraction ||
        (root_->role == Root::Role::kAuxiliary && !shape_->parts.empty());
    key_ += fmt::format("#{}/{}/{}/{}/{}", root_->serial, root_->binders,
                        root_->longest.value_or(-1), root_->description,
                        is_made_by_a_proof ? shape_->signature() : shape_->describe());
  }
}

Origin::Origin(const Origin& parent, std::size_t position)
    : terms_(parent.terms_),
      root_(parent.root_),
      shape_(&parent.shape().parts.at(position)->resolved()),
      parent_(&parent),
      position_(position),
      arity_(parent.arity_ + (is_indexed(parent.shape()) ? 1 : 0)),
      key_(fmt::format("{}.{}", parent.key_, position)) {}

const Origin& Origin::part(std::size_t at) const {
  parts_.resize(shape_->parts.size());
  if (!parts_.at(at)) parts_[at] = std::make_unique<Origin>(*this, at);
  return *parts_[at];
}

std::string Origin::describe() const {
  if (!parent_) return root_->name;
  const Shape& whole = parent_->shape();
  std::string outer = parent_->describe();
  if (is_indexed(whole)) return outer + "[...]";
  if (whole.form == Shape::Form::kTuple && !whole.names.empty())
    return fmt::format("{} of {}()", whole.names[position_], whole.text);
  if (whole.form == Shape::Form::kTuple) return fmt::format("{}[{}]", outer, position_);
  const bool is_named = position_ < whole.names.size() && !whole.names[position_].empty();
  return is_named ? fmt::format("{}.{}", outer, whole.names[position_]) : outer;
}

Term Origin::value(std::span<const Int> indices) const { return symbol(Facet::kValue)(indices); }

Int Origin::length(std::span<const Int> indices) const {
  return shape_->value.is(Kind::kInt) ? shape_->value.as_int()
                                      : Int(symbol(Facet::kLength)(indices));
}

Int Origin::option(std::span<const Int> indices) const {
  return Int(symbol(Facet::kOption)(indices));
}

Int Origin::key_position(std::span<const Int> indices) const {
  return Int(terms_->symbol({.name = key_ + ".position",
                             .arity = arity_ + 1,
                             .lower = -1,
                             .origin = make_rc<SymbolOrigin>(*this, Facet::kPosition)})(indices));
}

Int Origin::key_position(std::span<const Int> indices, std::vector<Term> terms) const {
  const auto is_it = [&](const std::vector<Term>& key) {
    return std::ranges::equal(key, terms, TermSame());
  };
  const auto number = std::ranges::find_if(sought_keys_, is_it) - sought_keys_.begin();
  if (number == std::ssize(sought_keys_)) sought_keys_.push_back(std::move(terms));
  return Int(terms_->symbol(
      {.name = fmt::format("{}.position{}", key_, number), .arity = arity_, .lower = -1})(indices));
}

const Symbol& Origin::symbol(Facet facet) const {
  if (symbol_) return *symbol_;
  Interval range = shape_->range;
  if (facet == Facet::kOption) range = {0, std::ssize(shape_->parts) - 1};
  if (facet == Facet::kLength) {
    const Shape& item = *shape_->parts[0];
    const bool has_no_items = item.form == Shape::Form::kUnion && item.parts.empty();
    range = has_no_items ? Interval{0, 0} : intersection(range, {0, root_->longest});
  }
  const Sort sort = shape_->form == Shape::Form::kBool    ? Sort::kBool
                    : shape_->form == Shape::Form::kFloat ? Sort::kFloat
                                                          : Sort::kInt;
  return symbol_.emplace(terms_->symbol({.name = key_,
                                         .sort = sort,
                                         .arity = arity_,
                                         .lower = range.lower,
                                         .upper = range.upper,
                                         .origin = make_rc<SymbolOrigin>(*this, facet)}));
}

const Origin& Origins::root(Root root, const ShapeRef& shape) {
  auto made = std::make_unique<Origin>(terms_, std::move(root), shape);
  std::unique_ptr<Origin>& kept = roots_[made->key()];
  if (!kept) kept = std::move(made);
  return *kept;
}

const Origin& Origins::twin(const Origin& original, const ShapeRef& shape) {
  std::unique_ptr<Origin>& kept = roots_["twin of " + original.key()];
  if (!kept) kept = std::make_unique<Origin>(terms_, original.root(), shape);
  return *kept;
}

Value lazy_value(Step& step, const Origin& origin, const std::vector<Int>& indices) {
  if (!is_worth_deferring(origin.shape())) return symbolic_item(step, origin, indices);
  return {Kind::kDeferred, *new Deferred(origin, indices)};
}

Value undefer(Step& step, const Value& value) {
  if (!value.is(Kind::kDeferred)) return value;
  const Rc<const Deferred> part(&value.as<Deferred>());  // a constructor may overwrite `value`
  return symbolic_item(step, *part->origin, part->indices);
}

const Origin& chosen_option(Step& step, const Origin& origin, const std::vector<Int>& indices) {
  if (origin.shape().form != Shape::Form::kUnion) return origin;
  note_use(step, origin);
  const std::size_t count = origin.shape().parts.size();
  if (count == 0) step.assume(false);
  std::size_t at = 0;
  while (at + 1 < count && !step.decide(origin.option(indices) == at)) ++at;
  return chosen_option(step, origin.part(at), indices);
}

void note_use(Step& step, const Origin& origin) {
  const Shape& shape = origin.shape();
  if (shape.form == Shape::Form::kUnbuildable)
    step.unsupported("{}{}{}", origin.describe(), kCannotBeBuilt, shape.caveat);
  if (!shape.assumption.empty()) step.rest_on(shape.assumption);
  if (shape.approximation) step.approximate(*shape.approximation, shape.caveat);
}

Value symbolic_value(Step& step, const Origin& origin, const std::vector<Int>& indices) {
  const Shape& shape = origin.shape();
  note_use(step, origin);
  switch (shape.form) {
    case Shape::Form::kConstant:
      return shape.value;
    case Shape::Form::kBool:
      return Bool(origin.value(indices));
    case Shape::Form::kInt:
      return Int(origin.value(indices));
    case Shape::Form::kPointer:
      return pointed_value(step, origin, indices);
    case Shape::Form::kFloat:
      return Float(origin.value(indices));
    case Shape::Form::kSequence:
      return symbolic_sequence(step, origin, indices);
    case Shape::Form::kTable:
      return make_symbolic_table(step, shape.kind, origin, indices);
    case Shape::Form::kUnion:
      return symbolic_value(step, chosen_option(step, origin, indices), indices);
    case Shape::Form::kTuple:
      return make_tuple(symbolic_parts(step, origin, indices));
    default:
      return make_object(step, shape, symbolic_parts(step, origin, indices),
                         [&] { return origin.describe(); });
  }
}

Value construct_root(Step& step, const Origin& root) {
  const Origin& chosen = chosen_option(step, root);
  if (!chosen.shape().is_object()) return symbolic_value(step, chosen);
  note_use(step, chosen);
  return call_constructor(step, chosen.shape(), symbolic_parts(step, chosen, {}));
}

Value symbolic_item(Step& step, const Origin& origin, const std::vector<Int>& indices) {
  const Shape& shape = origin.shape();
  if (shape.form == Shape::Form::kUnion) {
    return symbolic_item(step, chosen_option(step, origin, indices), indices);
  }
  const bool has_identity = shape.kind >= Kind::kList && shape.form != Shape::Form::kConstant &&
                            shape.form != Shape::Form::kPointer;
  if (!has_identity) return symbolic_value(step, origin, indices);

  for (const NamedObject& named : step.heap().named_objects()) {
    if (named.origin != &origin || renewal_in(named)) continue;
    Bool same_place = true;
    for (std::size_t at = 0; at < indices.size(); ++at) {
      same_place = same_place && indices[at] == named.indices[at];
    }
    if (step.decide(same_place)) return named.object;
  }
  Value object = unread_object(step, origin, indices);
  if (object.is_on_heap()) step.heap().name_object({&origin, indices, object});
  return object;
}

}  // namespace everypath
