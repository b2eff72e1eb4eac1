#include "analysis/fuzzing/mutator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "model/sequences/sequence.h"
#include "term/inspect.h"

namespace everypath::fuzzing {
namespace {

using Form = SymbolicType::Form;

constexpr int kDeepestRandomPart = 4;
/// Past it, a type that must hold itself is given up.
constexpr int kDeepestPart = 24;
constexpr std::size_t kMostItems = 24;
/// One above it, such as a time, is mostly changed by a part of itself.
constexpr std::int64_t kLargeNumber = 1'000'000;

bool has_items(const SymbolicType& type) {
  return type.form == Form::kSequence || type.form == Form::kTable;
}

Int random_integer(const Int& near, const Interval& range, const Material& material) {
  constexpr auto kUsual = std::to_array<std::int64_t>(
      {0, 0, 1, 1, -1, -1, 2, 3, 5, 7, 10, 12, 100, 255, 256, 1000, 65536});
  Dice& dice = material.dice;
  const auto offset = [&](std::size_t most) {
    return static_cast<std::int64_t>(dice.below((2 * most) + 1)) - static_cast<std::int64_t>(most);
  };
  const std::vector<std::int64_t>& own = material.dictionary.numbers();
  Int number = dice.pick(kUsual);
  const auto rival =
      near.is_immediate() && dice.one_in(2) ? material.rival_of(near.immediate()) : std::nullopt;
  if (rival) {
    number = *rival;
  } else if ((near > kLargeNumber).is_true() && !dice.one_in(4)) {
    number = near +
             (floor_div(near, kLargeNumber) * static_cast<std::int64_t>(dice.below(kLargeNumber)));
  } else if (dice.one_in(3)) {
    number = dice.one_in(4) ? -near : near + offset(4);
  } else if (!own.empty() && dice.one_in(2)) {
    number = Int(dice.pick(own)) + offset(1);
  } else if (dice.one_in(3)) {
    number = static_cast<std::int64_t>(dice.small(20'000));
  } else if (dice.one_in(12)) {
    // A count of some billions would fill the memory slowly. These are refused at once.
    number = 1'000'000'000'000;
    for (std::size_t more = dice.below(28); more > 0; --more) number = number * 10;
  }
  if (lies_in(number, range).is_true()) return number;
  if (!range.lower || !range.upper) return range.lower ? *range.lower : *range.upper;
  const auto width =
      static_cast<std::uint64_t>(*range.upper) - static_cast<std::uint64_t>(*range.lower);
  return Int(*range.lower) +
         static_cast<std::int64_t>(dice.below(std::min<std::uint64_t>(width, INT32_MAX) + 1));
}

double random_float(double near, const Material& material) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  constexpr std::array kUsual{0.0, 0.0, 1.0, 1.0, -1.0, 0.5, 0.1, 1.5, 2.0, 100.0, 1e-9, 1e9};
  constexpr std::array kRare{kInfinity, -kInfinity, std::numeric_limits<double>::quiet_NaN(), 1e300,
                             1e-300};
  Dice& dice = material.dice;
  if (dice.one_in(40)) return dice.pick(kRare);
  const std::vector<std::int64_t>& own = material.dictionary.numbers();
  if (!own.empty() && dice.one_in(4)) return static_cast<double>(dice.pick(own));
  if (near > kLargeNumber && !dice.one_in(4))
    return near + std::trunc(near / kLargeNumber * static_cast<double>(dice.below(kLargeNumber)));
  const std::array nearby{-near, near + 1, near / 2, near * 10};
  return dice.one_in(2) ? dice.pick(nearby) : dice.pick(kUsual);
}

/// The default as one of the declared values, so that it can be mutated like them.
std::optional<Witness> as_witness(const SymbolicType& declared, const SymbolicTypeRef& fallback) {
  if (!fallback) return std::nullopt;
  const SymbolicType& type = declared.resolved();
  std::optional<Witness> witness;
  if (type.form == Form::kUnion) {
    for (auto option = type.parts.begin(); !witness && option != type.parts.end(); ++option)
      witness = as_witness(**option, fallback);
  } else if (type.form == Form::kConstant ? type.text == fallback->text
                                          : type.kind == fallback->kind && !type.is_object()) {
    witness = {SymbolicTypeRef(&type), fallback->value};
  }
  if (witness) witness->basis = std::max({witness->basis, type.basis, declared.basis});
  return witness;
}

/// One that has helped another input to new code is likelier to be valid than a new one. Or null.
const Witness* known_object(const SymbolicType& type, const Material& material) {
  if (material.objects.empty() || !type.is_object() || material.dice.one_in(2)) return nullptr;
  const auto found = std::ranges::find_if(
      material.objects, [&](const Witness* object) { return object->type.get() == &type; });
  return found == material.objects.end() ? nullptr : *found;
}

/// Without `material`, it is the simplest.
Witness draw(const SymbolicType& declared, const Material* material, int depth) {
  const SymbolicType& type = declared.resolved();
  if (depth > kDeepestRandomPart) material = nullptr;
  if (depth > kDeepestPart)
    return {SymbolicType::unbuildable(type.text, "it is nested too deeply")};
  Witness witness{SymbolicTypeRef(&type)};
  if (const Witness* known = material ? known_object(type, *material) : nullptr) {
    witness = *known;
  } else if (type.form == Form::kUnion) {
    if (type.parts.empty()) return {SymbolicType::unbuildable(type.text, "it has no value")};
    const SymbolicType* option = (material ? material->dice.pick(type.parts) : type.parts[0]).get();
    witness = draw(option->form == Form::kUnbuildable ? *type.parts[0] : *option, material, depth);
  } else if (type.form == Form::kConstant) {
    witness.constant = type.value;
  } else if (type.form == Form::kBool) {
    witness.constant = Bool(material && material->dice.one_in(2));
  } else if (type.form == Form::kInt) {
    const Interval& range = type.range;
    witness.constant = material ? random_integer(0, range, *material)
                                : Int(std::clamp<std::int64_t>(0, range.lower.value_or(INT64_MIN),
                                                               range.upper.value_or(INT64_MAX)));
  } else if (type.form == Form::kFloat) {
    witness.constant = Value::of_double(material ? random_float(0, *material) : 0);
  } else if (is_text(witness)) {
    std::u32string text;
    if (material && !material->dictionary.examples().empty() && material->dice.one_in(3)) {
      text = material->dice.pick(material->dictionary.examples());
    } else if (material && !material->dice.one_in(4)) {
      mutate_text(text, *material);
    }
    set_text(witness, text);
  } else {
    const std::size_t most = type.form == Form::kTable ? 2 : 4;
    const bool can_hold = !has_items(type) || !type.parts[0]->options().empty();
    const std::size_t rounds = !has_items(type)       ? 1
                               : material && can_hold ? material->dice.small(most)
                                                      : 0;
    for (std::size_t round = 0; round < rounds; ++round) {
      for (std::size_t at = 0; at < type.parts.size(); ++at) {
        // An object mostly wants its defaults, and refuses much else.
        const SymbolicTypeRef fallback =
            at < type.fallbacks.size() ? type.fallbacks[at] : SymbolicTypeRef();
        const bool is_plain =
            !material || ((type.is_object() || fallback) && material->dice.one_in(2));
        std::optional<Witness> usual =
            is_plain ? as_witness(*type.parts[at], fallback) : std::nullopt;
        witness.parts.push_back(
            usual ? *std::move(usual)
                  : draw(*type.parts[at], is_plain ? nullptr : material, depth + 1));
      }
    }
  }
  witness.basis = std::max({witness.basis, type.basis, declared.basis});
  return witness;
}

void add_nodes(Witness& witness, const SymbolicType& declared, std::vector<Node>& nodes) {
  nodes.push_back({&witness, &declared});
  const std::vector<SymbolicTypeRef>& types = witness.type->parts;
  for (std::size_t at = 0; at < witness.parts.size(); ++at)
    add_nodes(witness.parts[at], *types[at % types.size()], nodes);
}

void mutate_items(Witness& witness, const Material& material) {
  Dice& dice = material.dice;
  std::vector<Witness>& parts = witness.parts;
  const std::vector<SymbolicTypeRef>& types = witness.type->parts;
  const std::size_t count = parts.size() / types.size();
  const auto start_of = [&](std::size_t item) {
    return parts.begin() + static_cast<std::ptrdiff_t>(item * types.size());
  };
  if (count >= kMostItems || (count > 0 && dice.one_in(3))) {
    const std::size_t item = dice.below(count);
    parts.erase(start_of(item), start_of(item + 1));
    return;
  }
  if (types[0]->options().empty()) return;
  std::vector<Witness> added;
  const bool repeats = count > 0 && witness.type->form == Form::kSequence && dice.one_in(3);
  for (const SymbolicTypeRef& type : types)
    added.push_back(repeats ? dice.pick(parts) : draw(*type, &material, 1));
  parts.insert(start_of(dice.one_in(2) ? count : dice.below(count + 1)), added.begin(),
               added.end());
}

/// How likely a node is to be chosen.
std::size_t weight_of(const Node& node) {
  if (is_text(*node.witness)) return 8;
  const Form form = node.witness->type->form;
  if (form == Form::kInt || form == Form::kFloat || has_items(*node.witness->type)) return 3;
  return form == Form::kBool || node.declared->resolved().form == Form::kUnion ? 2 : 0;
}

void mutate_node(const Node& node, const std::vector<Node>& all, const Material& material) {
  Dice& dice = material.dice;
  Witness& witness = *node.witness;
  const SymbolicType& type = *witness.type;
  const bool has_options = node.declared->resolved().form == Form::kUnion;
  // Bugs love two parts that are equal.
  const Witness& other = *dice.pick(all).witness;
  const bool is_alike =
      other.type->form == type.form && other.type->kind == type.kind && other.constant.is_bound() &&
      type.form != Form::kConstant &&
      (type.form != Form::kInt || lies_in(other.constant.as_int(), type.range).is_true());
  if (is_alike && &other != &witness && dice.one_in(4)) {
    witness.constant = other.constant;
  } else if (is_text(witness) && !dice.one_in(16)) {
    std::u32string text = *constant_text(witness.constant);
    mutate_text(text, material);
    set_text(witness, text);
  } else if (has_options && dice.one_in(3)) {
    witness = draw(*node.declared, &material, 0);
  } else if (type.form == Form::kInt) {
    witness.constant = random_integer(witness.constant.as_int(), type.range, material);
  } else if (type.form == Form::kFloat) {
    witness.constant = Value::of_double(random_float(*witness.constant.as_double(), material));
  } else if (has_items(type) && !is_text(witness)) {
    mutate_items(witness, material);
  } else {
    witness = draw(*node.declared, &material, 0);
  }
}

}  // namespace

std::vector<Node> nodes_of(const Subject& subject, Trial& trial) {
  std::vector<Node> nodes;
  for (std::size_t at = 0; at < trial.inputs.size(); ++at) {
    if (subject.inputs[at].is_used && !trial.same_as[at])
      add_nodes(trial.inputs[at], *subject.inputs[at].type, nodes);
  }
  for (std::size_t at = 0; at < trial.histories.size(); ++at)
    add_nodes(trial.histories[at], *subject.histories[at].steps, nodes);
  for (Trial::Choice& choice : trial.choices) add_nodes(choice.value, *choice.type, nodes);
  return nodes;
}

Witness simplest_witness(const SymbolicType& declared) { return draw(declared, nullptr, 0); }

Witness usual_witness(const SymbolicType& declared, const SymbolicTypeRef& fallback) {
  std::optional<Witness> usual = as_witness(declared, fallback);
  return usual ? *std::move(usual) : simplest_witness(declared);
}

Witness random_witness(const SymbolicType& declared, const Material& material) {
  return draw(declared, &material, 0);
}

Witness first_choice(const SymbolicType& declared, const Value& usual, const Material& material) {
  Witness witness = random_witness(declared, material);
  const bool is_number = declared.form == Form::kInt || declared.form == Form::kFloat;
  if (is_number && usual.is(declared.kind) && !material.dice.one_in(8)) witness.constant = usual;
  return witness;
}

void mutate(const Subject& subject, Trial& trial, const Material& material) {
  const std::vector<Node> nodes = nodes_of(subject, trial);
  std::size_t total = 0;
  for (const Node& node : nodes) total += weight_of(node);
  if (total == 0) return;
  std::size_t left = material.dice.below(total);
  for (const Node& node : nodes) {
    if (left < weight_of(node)) return mutate_node(node, nodes, material);
    left -= weight_of(node);
  }
}

bool is_text(const Witness& witness) {
  const SymbolicType& type = *witness.type;
  return type.form == Form::kSequence && (type.kind == Kind::kStr || type.kind == Kind::kBytes);
}

void set_text(Witness& witness, const std::u32string& text) {
  const Interval& letters = witness.type->parts[0]->range;
  std::u32string allowed = text;
  std::erase_if(allowed, [&](char32_t letter) { return !letters.contains(letter); });
  witness.constant = witness.type->kind == Kind::kStr
                         ? make_str(allowed)
                         : make_bytes(std::string(allowed.begin(), allowed.end()));
}

bool repeats_a_key(const Trial& trial) {
  return trial.any_part([](const Witness& table) {
    if (table.type->form != Form::kTable) return false;
    std::set<std::string> keys;
    for (std::size_t at = 0; at < table.parts.size(); at += table.type->parts.size()) {
      if (!keys.insert(literal_of(table.parts[at])).second) return true;
    }
    return false;
  });
}

}  // namespace everypath::fuzzing
