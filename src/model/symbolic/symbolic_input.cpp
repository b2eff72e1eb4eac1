#include "model/symbolic/symbolic_input.h"

#include <algorithm>

#include "model/abstraction/renewal.h"
#include "model/abstraction/summaries.h"
#include "model/classes/symbolic_objects.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"

namespace everypath {
namespace {

bool is_indexed(const SymbolicType& type) {
  return type.form == SymbolicType::Form::kSequence || type.form == SymbolicType::Form::kTable;
}

Value symbolic_sequence(Step& step, const SymbolicInput& place, const std::vector<Int>& indices) {
  const Sequence items = Sequence::input(place, indices);
  const Kind kind = place.type().kind;
  return kind == Kind::kList ? make_list(step, items) : make_sequence(kind, items);
}

std::vector<Value> symbolic_parts(Step& step, const SymbolicInput& place,
                                  const std::vector<Int>& indices) {
  const bool defers = takes_deferred_parts(step, place.type());
  std::vector<Value> parts;
  for (std::size_t at = 0; at < place.type().parts.size(); ++at) {
    // The engine reads its own attributes as they are.
    parts.push_back(defers && !place.type().names[at].starts_with("__everypath_")
                        ? lazy_value(step, place.part(at), indices)
                        : symbolic_item(step, place.part(at), indices));
  }
  return parts;
}

bool is_worth_deferring(const SymbolicType& type) {
  return type.form == SymbolicType::Form::kUnion || type.is_object() || !type.assumption.empty() ||
         type.approximation ||
         (type.form == SymbolicType::Form::kTuple &&
          std::ranges::any_of(
              type.parts, [](const SymbolicTypeRef& part) { return is_worth_deferring(*part); }));
}

}  // namespace

SymbolicInput::SymbolicInput(TermStore& terms, Root root, const SymbolicTypeRef& type)
    : terms_(&terms),
      root_(std::make_shared<const Root>(std::move(root))),
      type_(&type->resolved()),
      arity_(root_->binders),
      key_(root_->name) {
  if (root_->role != Root::Role::kInput || root_->longest) {
    const bool is_made_by_a_proof =
        root_->role == Root::Role::kAbstraction ||
        (root_->role == Root::Role::kAuxiliary && !type_->parts.empty());
    key_ += fmt::format("#{}/{}/{}/{}/{}", root_->serial, root_->binders,
                        root_->longest.value_or(-1), root_->description,
                        is_made_by_a_proof ? type_->signature() : type_->describe());
  }
}

SymbolicInput::SymbolicInput(const SymbolicInput& parent, std::size_t position)
    : terms_(parent.terms_),
      root_(parent.root_),
      type_(&parent.type().parts.at(position)->resolved()),
      parent_(&parent),
      position_(position),
      arity_(parent.arity_ + (is_indexed(parent.type()) ? 1 : 0)),
      key_(fmt::format("{}.{}", parent.key_, position)) {}

const SymbolicInput& SymbolicInput::part(std::size_t at) const {
  parts_.resize(type_->parts.size());
  if (!parts_.at(at)) parts_[at] = std::make_unique<SymbolicInput>(*this, at);
  return *parts_[at];
}

std::string SymbolicInput::describe() const {
  if (!parent_) return root_->name;
  const SymbolicType& whole = parent_->type();
  std::string outer = parent_->describe();
  if (is_indexed(whole)) return outer + "[...]";
  if (whole.form == SymbolicType::Form::kTuple && !whole.names.empty())
    return fmt::format("{} of {}()", whole.names[position_], whole.text);
  if (whole.form == SymbolicType::Form::kTuple) return fmt::format("{}[{}]", outer, position_);
  const bool is_named = position_ < whole.names.size() && !whole.names[position_].empty();
  return is_named ? fmt::format("{}.{}", outer, whole.names[position_]) : outer;
}

Term SymbolicInput::value(std::span<const Int> indices) const {
  return symbol(Facet::kValue)(indices);
}

Int SymbolicInput::length(std::span<const Int> indices) const {
  return type_->value.is(Kind::kInt) ? type_->value.as_int() : Int(symbol(Facet::kLength)(indices));
}

Int SymbolicInput::option(std::span<const Int> indices) const {
  return Int(symbol(Facet::kOption)(indices));
}

Int SymbolicInput::key_position(std::span<const Int> indices) const {
  return Int(terms_->symbol({.name = key_ + ".position",
                             .arity = arity_ + 1,
                             .lower = -1,
                             .origin = make_rc<SymbolOrigin>(*this, Facet::kPosition)})(indices));
}

Int SymbolicInput::key_position(std::span<const Int> indices, std::vector<Term> terms) const {
  const auto is_it = [&](const std::vector<Term>& key) {
    return std::ranges::equal(key, terms, TermSame());
  };
  const auto number = std::ranges::find_if(sought_keys_, is_it) - sought_keys_.begin();
  if (number == std::ssize(sought_keys_)) sought_keys_.push_back(std::move(terms));
  return Int(terms_->symbol(
      {.name = fmt::format("{}.position{}", key_, number), .arity = arity_, .lower = -1})(indices));
}

const Symbol& SymbolicInput::symbol(Facet facet) const {
  if (symbol_) return *symbol_;
  Interval range = type_->range;
  if (facet == Facet::kOption) range = {0, std::ssize(type_->parts) - 1};
  if (facet == Facet::kLength) {
    const SymbolicType& item = *type_->parts[0];
    const bool has_no_items = item.form == SymbolicType::Form::kUnion && item.parts.empty();
    range = has_no_items ? Interval{0, 0} : intersection(range, {0, root_->longest});
  }
  const Sort sort = type_->form == SymbolicType::Form::kBool    ? Sort::kBool
                    : type_->form == SymbolicType::Form::kFloat ? Sort::kFloat
                                                                : Sort::kInt;
  return symbol_.emplace(terms_->symbol({.name = key_,
                                         .sort = sort,
                                         .arity = arity_,
                                         .lower = range.lower,
                                         .upper = range.upper,
                                         .origin = make_rc<SymbolOrigin>(*this, facet)}));
}

const SymbolicInput& SymbolicInputs::root(Root root, const SymbolicTypeRef& type) {
  auto made = std::make_unique<SymbolicInput>(terms_, std::move(root), type);
  std::unique_ptr<SymbolicInput>& kept = roots_[made->key()];
  if (!kept) kept = std::move(made);
  return *kept;
}

const SymbolicInput& SymbolicInputs::twin(const SymbolicInput& original,
                                          const SymbolicTypeRef& type) {
  std::unique_ptr<SymbolicInput>& kept = roots_["twin of " + original.key()];
  if (!kept) kept = std::make_unique<SymbolicInput>(terms_, original.root(), type);
  return *kept;
}

Value lazy_value(Step& step, const SymbolicInput& place, const std::vector<Int>& indices) {
  if (!is_worth_deferring(place.type())) return symbolic_item(step, place, indices);
  return {Kind::kDeferred, *new Deferred(place, indices)};
}

Value undefer(Step& step, const Value& value) {
  if (!value.is(Kind::kDeferred)) return value;
  const Rc<const Deferred> part(&value.as<Deferred>());  // a constructor may overwrite `value`
  return symbolic_item(step, *part->place, part->indices);
}

const SymbolicInput& chosen_option(Step& step, const SymbolicInput& place,
                                   const std::vector<Int>& indices) {
  if (place.type().form != SymbolicType::Form::kUnion) return place;
  note_use(step, place);
  const std::size_t count = place.type().parts.size();
  if (count == 0) step.assume(false);
  std::size_t at = 0;
  while (at + 1 < count && !step.decide(place.option(indices) == at)) ++at;
  return chosen_option(step, place.part(at), indices);
}

void note_use(Step& step, const SymbolicInput& place) {
  const SymbolicType& type = place.type();
  if (type.form == SymbolicType::Form::kUnbuildable)
    step.unsupported("{}{}{}", place.describe(), kCannotBeBuilt, type.caveat);
  if (!type.assumption.empty()) step.rest_on(type.assumption);
  if (type.approximation) step.approximate(*type.approximation, type.caveat);
}

Value symbolic_value(Step& step, const SymbolicInput& place, const std::vector<Int>& indices) {
  const SymbolicType& type = place.type();
  note_use(step, place);
  switch (type.form) {
    case SymbolicType::Form::kConstant:
      return type.value;
    case SymbolicType::Form::kBool:
      return Bool(place.value(indices));
    case SymbolicType::Form::kInt:
      return Int(place.value(indices));
    case SymbolicType::Form::kPointer:
      return pointed_value(step, place, indices);
    case SymbolicType::Form::kFloat:
      return Float(place.value(indices));
    case SymbolicType::Form::kSequence:
      return symbolic_sequence(step, place, indices);
    case SymbolicType::Form::kTable:
      return make_symbolic_table(step, type.kind, place, indices);
    case SymbolicType::Form::kUnion:
      return symbolic_value(step, chosen_option(step, place, indices), indices);
    case SymbolicType::Form::kTuple:
      return make_tuple(symbolic_parts(step, place, indices));
    default:
      return make_object(step, type, symbolic_parts(step, place, indices),
                         [&] { return place.describe(); });
  }
}

Value construct_root(Step& step, const SymbolicInput& root) {
  const SymbolicInput& chosen = chosen_option(step, root);
  if (!chosen.type().is_object()) return symbolic_value(step, chosen);
  note_use(step, chosen);
  return call_constructor(step, chosen.type(), symbolic_parts(step, chosen, {}));
}

Value symbolic_item(Step& step, const SymbolicInput& place, const std::vector<Int>& indices) {
  const SymbolicType& type = place.type();
  if (type.form == SymbolicType::Form::kUnion) {
    return symbolic_item(step, chosen_option(step, place, indices), indices);
  }
  const bool has_identity = type.kind >= Kind::kList &&
                            type.form != SymbolicType::Form::kConstant &&
                            type.form != SymbolicType::Form::kPointer;
  if (!has_identity) return symbolic_value(step, place, indices);

  for (const NamedObject& named : step.heap().named_objects()) {
    if (named.place != &place || renewal_in(named)) continue;
    Bool same_place = true;
    for (std::size_t at = 0; at < indices.size(); ++at) {
      same_place = same_place && indices[at] == named.indices[at];
    }
    if (step.decide(same_place)) return named.object;
  }
  Value object = unread_object(step, place, indices);
  if (object.is_on_heap()) step.heap().name_object({&place, indices, object});
  return object;
}

}  // namespace everypath
