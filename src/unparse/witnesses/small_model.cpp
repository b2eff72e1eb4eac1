// Small values for the inputs of a path.

#include <algorithm>
#include <set>

#include "term/inspect.h"
#include "term/rewriting/straighten.h"
#include "unparse/witnesses/input_part.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

using Form = SymbolicType::Form;
using unparse::InputPart;

/// Of more parts than this, the later ones stay as the solver first chose them.
constexpr std::size_t kMostObjectives = 64;
/// Two keys that are sequences are made to differ within so many items.
constexpr int kTellingItems = 4;

constexpr int kTellingDepth = 5;
/// Written out, only a sorting network, a large table or many merged branches are larger.
constexpr std::size_t kLargestUntangledFact = 10'000;

/// Each step towards a smaller input would be a hard query on a tangled fact. So the input stays on
/// the way that `model` takes through it.
Path untangled(const Path& path, const Model& model) {
  const auto is_tangled = [](const Fact& fact) {
    return size_of(fact.condition) > kLargestUntangledFact;
  };
  const std::vector<Fact> facts = path.facts();
  const auto first = std::ranges::find_if(facts, is_tangled);
  Path straight = path.prefix(static_cast<std::size_t>(first - facts.begin()));
  for (const Fact& fact : std::span(first, facts.end())) {
    const std::optional<Bool> way =
        is_tangled(fact) ? straighten(fact.condition, model) : std::nullopt;
    straight = straight.with(way && model.satisfies(*way) ? *way : fact.condition, fact.role);
  }
  return straight;
}

/// A condition that is enough for two parts of one place to hold different values.
Bool differ(const InputPart& left, const InputPart& right, int depth = 0) {
  const SymbolicType& type = left.type();
  if (depth > kTellingDepth) return false;
  if (left.is_scalar()) {
    const Term first = left.place->value(left.indices);
    const Term second = right.place->value(right.indices);
    if (type.form == Form::kBool) return !iff(Bool(first), Bool(second));
    if (type.form == Form::kInt) return Int(first) != Int(second);
    return Float(first) < Float(second) || Float(second) < Float(first);
  }
  const std::optional<Int> structure = left.structure();
  Bool differs = structure ? *structure != *right.structure() : Bool(false);
  if (left.has_length()) {
    for (int index = 0; index < kTellingItems && type.form == Form::kSequence; ++index) {
      differs = differs || (index < *structure &&
                            differ(left.item(0, index), right.item(0, index), depth + 1));
    }
    return differs;
  }
  for (std::size_t at = 0; at < type.parts.size(); ++at) {
    const Bool is_present = structure ? *structure == at : Bool(true);
    differs = differs || (is_present && differ(left.part(at), right.part(at), depth + 1));
  }
  return differs;
}

/// What makes the first `size` entries of a table a real one.
Bool is_well_formed(const InputPart& table, std::int64_t size) {
  std::vector<Bool> facts;
  for (std::int64_t index = 0; index < size; ++index) {
    const InputPart key = table.item(0, index);
    if (key.type().form == Form::kInt) {
      std::vector<Int> arguments = table.indices;
      arguments.emplace_back(key.place->value(key.indices));
      facts.push_back(table.place->key_position(arguments) == index);
    }
    for (std::int64_t earlier = 0; earlier < index; ++earlier) {
      facts.push_back(differ(table.item(0, earlier), key));
    }
  }
  return conjunction(facts);
}

/// Settles a model from the outside in: lengths first, since they say which items there are.
class Shrinker {
 public:
  Shrinker(Solver& solver, Path path) : solver_(solver), path_(std::move(path)) {}

  std::optional<Model> shrink(std::vector<InputPart> layer) {
    if (!minimize({})) return std::nullopt;
    while (!layer.empty()) {
      std::optional<std::vector<InputPart>> inner = settle_structure(layer);
      if (!inner) return std::nullopt;
      layer = std::move(*inner);
    }
    return settle_scalars();
  }

 private:
  /// Brings the objectives near zero, and holds them there.
  bool minimize(std::vector<Int> objectives) {
    const std::span<const Int> first(objectives.data(),
                                     std::min(objectives.size(), kMostObjectives));
    const std::optional<Model> model = solver_.smallest(path_, first);
    if (!model) return false;
    model_ = *model;
    for (const Int& objective : objectives) {
      path_ = path_.with(objective == model_.evaluate(objective), Role::kAssumption);
    }
    path_ = path_.with_model(model_);
    return true;
  }

  std::optional<std::vector<InputPart>> settle_structure(const std::vector<InputPart>& layer) {
    std::vector<Int> objectives;
    for (const InputPart& place : layer) {
      if (place.is_scalar()) scalars_.push_back(place);
      if (std::optional<Int> structure = place.structure()) objectives.push_back(*structure);
    }
    if (!objectives.empty() && !minimize(std::move(objectives))) return std::nullopt;
    std::vector<InputPart> inner;
    for (const InputPart& place : layer) {
      if (place.has_length() && place.structure_under(model_) > InputPart::kMostItems)
        return std::nullopt;
      if (place.type().form == Form::kTable) {
        path_ = path_.with(is_well_formed(place, place.structure_under(model_)), Role::kAxiom);
      }
      for (InputPart& part : place.parts_under(model_)) inner.push_back(std::move(part));
    }
    return inner;
  }

  std::optional<Model> settle_scalars() {
    path_ = untangled(path_, model_);
    std::set<std::uint64_t> constrained;
    for (const Fact& fact : path_.facts()) {
      for (const Symbol& symbol : symbols_in(fact.condition)) constrained.insert(symbol.serial());
    }
    std::vector<Int> objectives;
    std::vector<Bool> wishes;
    std::vector<const InputPart*> free;
    for (const InputPart& place : scalars_) {
      const Term value = place.place->value(place.indices);
      if (value.is_constant()) continue;
      if (op_of(value) == Op::kApply && !constrained.contains(symbol_of(value).serial())) {
        free.push_back(&place);
      } else if (objectives.size() + wishes.size() < 3 * kMostObjectives) {
        aim_at(place, value, objectives, wishes);
      }
    }
    if (const std::optional<Model> pleasant =
            wishes.empty() ? std::nullopt : solver_.prefer(path_, wishes)) {
      for (const Bool& wish : wishes) {
        if (pleasant->satisfies(wish)) path_ = path_.with(wish, Role::kAssumption);
      }
      path_ = path_.with_model(*pleasant);
    }
    if (!minimize(std::move(objectives))) return std::nullopt;
    for (const InputPart* place : free) {
      const Term value = place->place->value(place->indices);
      model_.assign(value, place->is_character() ? Int('a') : default_value(value));
    }
    return model_;
  }

  static void aim_at(const InputPart& place, const Term& value, std::vector<Int>& objectives,
                     std::vector<Bool>& wishes) {
    if (place.type().form == Form::kBool) {
      wishes.push_back(!Bool(value));
    } else if (place.type().form == Form::kFloat) {
      wishes.push_back(Float(value) == Float(0.0) && !sign_bit(Float(value)));
      for (const double plain : {1.0, -1.0, 0.5}) wishes.push_back(Float(value) == Float(plain));
    } else if (place.is_character()) {
      const Int code(value);
      wishes.push_back('a' <= code && code <= 'z');
      wishes.push_back(' ' <= code && code <= '~');
      objectives.push_back(code);
    } else {
      objectives.emplace_back(value);
    }
  }

  Solver& solver_;
  Path path_;
  Model model_;
  std::vector<InputPart> scalars_;
};

}  // namespace

std::optional<Model> small_model(Solver& solver, const Path& path,
                                 std::span<const SymbolicInput* const> roots) {
  std::vector<InputPart> inputs;
  for (const SymbolicInput* root : roots) inputs.push_back({root, {}});
  return Shrinker(solver, path).shrink(std::move(inputs));
}

}  // namespace everypath
