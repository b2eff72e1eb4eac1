#include "model/origin.h"

#include "model/classes/symbolic_objects.h"
#include "model/objects.h"
#include "model/sequence.h"
#include "model/tables.h"

namespace everypath {
namespace {

bool is_indexed(const Shape& shape) {
  return shape.form == Shape::Form::kSequence || shape.form == Shape::Form::kTable;
}

const Origin& chosen_option(Step& step, const Origin& origin, const std::vector<Int>& indices) {
  const std::size_t count = origin.shape().parts.size();
  if (count == 0) step.assume(false);
  std::size_t at = 0;
  while (at + 1 < count && !step.decide(origin.option(indices) == at)) ++at;
  return origin.part(at);
}

Value symbolic_sequence(Step& step, const Origin& origin, const std::vector<Int>& indices) {
  const Sequence items = Sequence::input(origin, indices);
  const Kind kind = origin.shape().kind;
  return kind == Kind::kList ? make_list(step, items) : make_sequence(kind, items);
}

std::vector<Value> symbolic_parts(Step& step, const Origin& origin,
                                  const std::vector<Int>& indices) {
  std::vector<Value> parts;
  for (std::size_t at = 0; at < origin.shape().parts.size(); ++at) {
    parts.push_back(symbolic_item(step, origin.part(at), indices));
  }
  return parts;
}

}  // namespace

Origin::Origin(TermStore& terms, Root root, ShapeRef shape)
    : terms_(&terms),
      root_(std::make_shared<const Root>(std::move(root))),
      shape_(std::move(shape)),
      arity_(root_->binders),
      key_(root_->name) {
  if (root_->role != Root::Role::kInput || root_->longest) {
    key_ += fmt::format("#{}/{}/{}/{}/{}", root_->serial, root_->binders,
                        root_->longest.value_or(-1), root_->description, shape_->describe());
  }
}

Origin::Origin(const Origin& parent, std::size_t position)
    : terms_(parent.terms_),
      root_(parent.root_),
      shape_(parent.shape().parts.at(position)),
      parent_(&parent),
      position_(position),
      arity_(parent.arity_ + (is_indexed(parent.shape()) ? 1 : 0)),
      key_(fmt::format("{}.{}", parent.key_, position)) {}

const Origin& Origin::part(std::size_t at) const {
  parts_.resize(shape_->parts.size());
  if (!parts_.at(at)) parts_[at] = std::make_unique<Origin>(*this, at);
  return *parts_[at];
}

Term Origin::value(std::span<const Int> indices) const { return symbol(Facet::kValue)(indices); }

Int Origin::length(std::span<const Int> indices) const {
  return Int(symbol(Facet::kLength)(indices));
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

const Symbol& Origin::symbol(Facet facet) const {
  if (symbol_) return *symbol_;
  Interval range = shape_->range;
  if (facet == Facet::kOption) range = {0, std::ssize(shape_->parts) - 1};
  if (facet == Facet::kLength) {
    const Shape& item = *shape_->parts[0];
    const bool has_no_items = item.form == Shape::Form::kUnion && item.parts.empty();
    range = {0, has_no_items ? 0 : root_->longest};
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

const Origin& Origins::root(Root root, ShapeRef shape) {
  auto made = std::make_unique<Origin>(terms_, std::move(root), std::move(shape));
  std::unique_ptr<Origin>& kept = roots_[made->key()];
  if (!kept) kept = std::move(made);
  return *kept;
}

const Origin& Origins::twin(const Origin& original, ShapeRef shape) {
  std::unique_ptr<Origin>& kept = roots_["twin of " + original.key()];
  if (!kept) kept = std::make_unique<Origin>(terms_, original.root(), std::move(shape));
  return *kept;
}

Value symbolic_value(Step& step, const Origin& origin, const std::vector<Int>& indices) {
  const Shape& shape = origin.shape();
  switch (shape.form) {
    case Shape::Form::kConstant:
      return shape.value;
    case Shape::Form::kBool:
      return Bool(origin.value(indices));
    case Shape::Form::kInt:
      return Int(origin.value(indices));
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
    case Shape::Form::kRecord:
    case Shape::Form::kBuilt:
      break;
  }
  return make_symbolic_object(step, shape, symbolic_parts(step, origin, indices));
}

Value symbolic_item(Step& step, const Origin& origin, const std::vector<Int>& indices) {
  const Shape& shape = origin.shape();
  if (shape.form == Shape::Form::kUnion) {
    return symbolic_item(step, chosen_option(step, origin, indices), indices);
  }
  const bool has_identity = shape.kind >= Kind::kList && shape.form != Shape::Form::kConstant;
  if (!has_identity) return symbolic_value(step, origin, indices);

  for (const NamedObject& named : step.heap().named_objects()) {
    if (named.origin != &origin) continue;
    Bool same_place = true;
    for (std::size_t at = 0; at < indices.size(); ++at) {
      same_place = same_place && indices[at] == named.indices[at];
    }
    if (step.decide(same_place)) return named.object;
  }
  Value object = symbolic_value(step, origin, indices);
  step.heap().name_object({&origin, indices, object});
  return object;
}

}  // namespace everypath
