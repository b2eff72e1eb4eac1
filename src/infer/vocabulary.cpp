#include "infer/vocabulary.h"

#include <set>
#include <utility>

#include "model/abstraction/generalize.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/tables/hash_table.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

constexpr unsigned kPositionVariable = 1'000'000;
constexpr std::size_t kMostFields = 4;
constexpr std::size_t kMostListedItems = 32;

Term scalar_quantity(TermStore& store, const std::string& text, Sort sort) {
  return store.symbol(
      {.name = "@" + text, .sort = sort, .origin = make_rc<Meaning>(text, false)})();
}

Int length_quantity(TermStore& store, const std::string& sequence) {
  const std::string text = "len(" + sequence + ")";
  return Int(
      store.symbol({.name = "@" + text, .lower = 0, .origin = make_rc<Meaning>(text, false)})());
}

bool holds_only_ints(Machine& machine, const Sequence& items) {
  if (items.items() && items.items()->size() > kMostListedItems) return false;
  const SymbolicTypeRef type =
      Generalizer(machine.heap(), machine.heap()).symbolic_type_of(Kind::kList, items);
  return type && includes(SymbolicType::integer(), type->parts[0]);
}

}  // namespace

const Meaning* meaning_of(const Term& term) {
  if (op_of(term) != Op::kApply) return nullptr;
  return dynamic_cast<const Meaning*>(symbol_of(term).spec().origin.get());
}

bool is_item(const Term& term) { return meaning_of(term) && !operands_of(term).empty(); }

Int length_around(const Term& item) {
  return length_quantity(store_of(item), meaning_of(item)->text);
}

Int item_position(TermStore& store) { return store.bound_variable(kPositionVariable); }

Observation::Observation(Machine& machine, std::span<const NamedValue> variables) {
  std::set<std::string_view> names;
  for (const NamedValue& variable : variables) {
    const bool is_hidden = variable.name.starts_with('.');
    if (!is_hidden && names.insert(variable.name).second)
      read(machine, std::string(variable.name), variable.value, true);
  }
}

void Observation::add(Term quantity, Term value) {
  if (values_.emplace(quantity, std::move(value)).second)
    quantities_.push_back(std::move(quantity));
}

void Observation::read(Machine& machine, const std::string& text, const Value& value,
                       bool looks_inside) {
  if (value.kind() < Kind::kNone) return;
  if (value.is_on_heap() &&
      ((value.ref() & Step::kPreludeBit) || machine.heap().at(value.ref()).taint.is_bound())) {
    return;
  }
  TermStore& store = machine.terms();
  add(scalar_quantity(store, text + " is None", Sort::kBool), Bool(value.is_none()));
  if (value.is(Kind::kBool)) {
    add(scalar_quantity(store, text, Sort::kBool), value.as_bool());
  } else if (value.is(Kind::kInt) || value.is_none()) {
    if (!value.is_none()) add(scalar_quantity(store, text, Sort::kInt), value.as_int());
    add(scalar_quantity(store, "(" + text + " or 0)", Sort::kInt),
        value.is_none() ? Int() : value.as_int());
  } else if (value.is(Kind::kDict) || value.is(Kind::kSet) || value.is(Kind::kFrozenSet)) {
    add(length_quantity(store, text), machine.read<HashTable>(value).size());
  } else if (value.is(Kind::kList) || value.is(Kind::kTuple) || value.is(Kind::kStr) ||
             value.is(Kind::kBytes)) {
    read_sequence(machine, text, value);
  }
  if (!looks_inside) return;
  if (value.is(Kind::kModule) && machine.read<Module>(value).provenance == Provenance::kProject) {
    for (const auto& [name, global] : machine.read<Module>(value).globals.entries()) {
      const bool is_data = global.is_integral() || global.is(Kind::kList) ||
                           global.is(Kind::kDict) || global.is(Kind::kSet);
      if (is_data && text == "self")
        read(machine, fmt::format("self.{}", name.text()), global, false);
    }
  } else if (value.is(Kind::kInstance)) {
    for (const Attributes::Entry& field : machine.read<Instance>(value).attributes.entries()) {
      read(machine, fmt::format("{}.{}", text, field.name.text()), field.value, false);
    }
  } else if (value.is(Kind::kTuple)) {
    const Sequence tuple = items_of(machine, value);
    if (!tuple.items() || tuple.items()->size() > kMostFields) return;
    for (std::size_t at = 0; at < tuple.items()->size(); ++at) {
      read(machine, fmt::format("{}[{}]", text, at), (*tuple.items())[at], false);
    }
  }
}

void Observation::read_sequence(Machine& machine, const std::string& text, const Value& sequence) {
  TermStore& store = machine.terms();
  const Sequence items = items_of(machine, sequence);
  add(length_quantity(store, text), items.size());
  if (!holds_only_ints(machine, items)) return;
  const Int position = item_position(store);
  const std::optional<Value> item =
      (items.size() == 0).is_true() ? Value(Int()) : items.merged_at(machine, position);
  if (!item || !item->is(Kind::kInt)) return;
  const bool is_text = sequence.is(Kind::kStr);
  const Symbol symbol = store.symbol({.name = fmt::format("@{}[{}]", text, is_text ? "text" : ""),
                                      .arity = 1,
                                      .origin = make_rc<Meaning>(text, is_text)});
  add(symbol(position), item->as_int());
}

Bool Observation::instance_of(const Bool& formula) const {
  const auto replace = [&](const Term& part) {
    if (!meaning_of(part)) return part;
    if (!is_item(part)) return value_of(part);
    const Int position = item_position(store_of(part));
    return substitute(value_of(symbol_of(part)(position)), position, operands_of(part)[0]);
  };
  return Bool(rewrite(formula, {.after = replace}));
}

}  // namespace everypath
