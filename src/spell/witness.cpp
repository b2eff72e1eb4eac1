#include "spell/witness.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/constant_repr.h"
#include "term/bigint.h"
#include "term/inspect.h"

namespace everypath {
namespace {

using Form = Shape::Form;

constexpr std::int64_t kLongestWitness = 1'000'000;
/// Of more parts than this, the later ones stay as the solver first chose them.
constexpr std::size_t kMostObjectives = 64;
constexpr std::int64_t kModest = 100;
/// Two keys that are sequences are made to differ within so many items.
constexpr int kTellingItems = 4;

/// One part of a symbolic value.
struct Spot {
  const Origin* origin;
  std::vector<Int> indices;

  [[nodiscard]] const Shape& shape() const { return origin->shape(); }
  [[nodiscard]] Spot part(std::size_t at) const { return {&origin->part(at), indices}; }
  [[nodiscard]] Spot item(std::size_t at, std::int64_t index) const {
    Spot inner = part(at);
    inner.indices.emplace_back(index);
    return inner;
  }
  [[nodiscard]] bool has_length() const {
    return shape().form == Form::kSequence || shape().form == Form::kTable;
  }
  [[nodiscard]] bool is_scalar() const {
    return shape().form == Form::kBool || shape().form == Form::kInt ||
           shape().form == Form::kFloat;
  }
  [[nodiscard]] bool is_character() const {
    const Origin* whole = origin->parent();
    return whole && (whole->shape().kind == Kind::kStr || whole->shape().kind == Kind::kBytes);
  }
  /// The length or option that says which parts there are, if any does.
  [[nodiscard]] std::optional<Int> structure() const {
    if (has_length()) return origin->length(indices);
    return shape().form == Form::kUnion ? std::optional(origin->option(indices)) : std::nullopt;
  }
};

std::int64_t structure_under(const Spot& spot, const Model& model) {
  return model.evaluate(*spot.structure()).small().value_or(INT64_MAX);
}

/// The parts that `spot` has under `model`, in the order in which a literal writes them.
std::vector<Spot> parts_under(const Spot& spot, const Model& model) {
  std::vector<Spot> parts;
  const std::size_t count = spot.shape().parts.size();
  if (spot.has_length()) {
    const std::int64_t length = std::min(structure_under(spot, model), kLongestWitness);
    for (std::int64_t index = 0; index < length; ++index) {
      for (std::size_t at = 0; at < count; ++at) parts.push_back(spot.item(at, index));
    }
  } else if (spot.shape().form == Form::kUnion) {
    parts.push_back(spot.part(static_cast<std::size_t>(structure_under(spot, model))));
  } else {
    for (std::size_t at = 0; at < count; ++at) parts.push_back(spot.part(at));
  }
  return parts;
}

/// A condition that is enough for two spots of one origin to hold different values.
Bool differ(const Spot& left, const Spot& right) {
  const Shape& shape = left.shape();
  if (left.is_scalar()) {
    const Term first = left.origin->value(left.indices);
    const Term second = right.origin->value(right.indices);
    if (shape.form == Form::kBool) return !iff(Bool(first), Bool(second));
    if (shape.form == Form::kInt) return Int(first) != Int(second);
    return Float(first) < Float(second) || Float(second) < Float(first);
  }
  const std::optional<Int> structure = left.structure();
  Bool differs = structure ? *structure != *right.structure() : Bool(false);
  if (left.has_length()) {
    for (int index = 0; index < kTellingItems && shape.form == Form::kSequence; ++index) {
      differs =
          differs || (index < *structure && differ(left.item(0, index), right.item(0, index)));
    }
    return differs;
  }
  for (std::size_t at = 0; at < shape.parts.size(); ++at) {
    const Bool is_present = structure ? *structure == at : Bool(true);
    differs = differs || (is_present && differ(left.part(at), right.part(at)));
  }
  return differs;
}

/// What makes the first `size` entries of a table a real one.
Bool is_well_formed(const Spot& table, std::int64_t size) {
  std::vector<Bool> facts;
  for (std::int64_t index = 0; index < size; ++index) {
    const Spot key = table.item(0, index);
    if (key.shape().form == Form::kInt) {
      std::vector<Int> arguments = table.indices;
      arguments.emplace_back(key.origin->value(key.indices));
      facts.push_back(table.origin->key_position(arguments) == index);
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

  std::optional<Model> shrink(std::vector<Spot> layer) {
    if (!minimize({})) return std::nullopt;
    while (!layer.empty()) {
      std::optional<std::vector<Spot>> inner = settle_structure(layer);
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

  std::optional<std::vector<Spot>> settle_structure(const std::vector<Spot>& layer) {
    std::vector<Int> objectives;
    for (const Spot& spot : layer) {
      if (spot.is_scalar()) scalars_.push_back(spot);
      if (std::optional<Int> structure = spot.structure()) objectives.push_back(*structure);
    }
    if (!objectives.empty() && !minimize(std::move(objectives))) return std::nullopt;
    std::vector<Spot> inner;
    for (const Spot& spot : layer) {
      if (spot.has_length() && structure_under(spot, model_) > kLongestWitness) return std::nullopt;
      if (spot.shape().form == Form::kTable) {
        path_ = path_.with(is_well_formed(spot, structure_under(spot, model_)), Role::kAxiom);
      }
      for (Spot& part : parts_under(spot, model_)) inner.push_back(std::move(part));
    }
    return inner;
  }

  std::optional<Model> settle_scalars() {
    std::set<std::uint64_t> constrained;
    for (const Fact& fact : path_.facts()) {
      for (const Symbol& symbol : symbols_in(fact.condition)) constrained.insert(symbol.serial());
    }
    std::vector<Int> objectives;
    std::vector<Bool> wishes;
    std::vector<const Spot*> free;
    for (const Spot& spot : scalars_) {
      const Term value = spot.origin->value(spot.indices);
      if (value.is_constant()) continue;
      if (op_of(value) == Op::kApply && !constrained.contains(symbol_of(value).serial())) {
        free.push_back(&spot);
      } else if (objectives.size() + wishes.size() < 3 * kMostObjectives) {
        aim_at(spot, value, objectives, wishes);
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
    for (const Spot* spot : free) {
      const Term value = spot->origin->value(spot->indices);
      model_.assign(value, spot->is_character() ? Int('a') : default_value(value));
    }
    return model_;
  }

  static void aim_at(const Spot& spot, const Term& value, std::vector<Int>& objectives,
                     std::vector<Bool>& wishes) {
    if (spot.shape().form == Form::kBool) {
      wishes.push_back(!Bool(value));
    } else if (spot.shape().form == Form::kFloat) {
      wishes.push_back(Float(value) == Float(0.0) && !sign_bit(Float(value)));
      for (const double plain : {1.0, -1.0, 0.5}) wishes.push_back(Float(value) == Float(plain));
    } else if (spot.is_character()) {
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
  std::vector<Spot> scalars_;
};

std::string float_literal(double number) {
  const std::string text = repr_of_double(number);
  return std::isfinite(number) ? text : fmt::format("float('{}')", text);
}

std::string text_literal(Kind kind, const std::vector<Spot>& items, const Model& model) {
  std::u32string text;
  for (const Spot& item : items) {
    text.push_back(
        static_cast<char32_t>(*model.evaluate(Int(item.origin->value(item.indices))).small()));
  }
  return kind == Kind::kStr ? repr_of_text(text)
                            : repr_of_bytes(std::string(text.begin(), text.end()));
}

std::string container_literal(const Shape& shape, std::vector<std::string> parts) {
  if (shape.kind == Kind::kDict && shape.form == Form::kTable) {
    std::vector<std::string> entries;
    for (std::size_t at = 0; at < parts.size(); at += 2)
      entries.push_back(parts[at] + ": " + parts[at + 1]);
    return fmt::format("{{{}}}", fmt::join(entries, ", "));
  }
  const bool is_call = shape.form == Form::kRecord || shape.form == Form::kBuilt;
  for (std::size_t at = 0; is_call && at < parts.size(); ++at) {
    if (!shape.names[at].empty()) parts[at] = shape.names[at] + "=" + parts[at];
  }
  const std::string listed = fmt::format("{}", fmt::join(parts, ", "));
  if (is_call) return fmt::format("{}({})", shape.text, listed);
  if (shape.kind == Kind::kList) return fmt::format("[{}]", listed);
  if (shape.kind == Kind::kSet) return parts.empty() ? "set()" : fmt::format("{{{}}}", listed);
  if (shape.kind == Kind::kFrozenSet) {
    return parts.empty() ? "frozenset()" : fmt::format("frozenset({{{}}})", listed);
  }
  return fmt::format("({}{})", listed, parts.size() == 1 ? "," : "");
}

std::string literal_at(const Spot& spot, const Model& model) {
  const Shape& shape = spot.shape();
  if (shape.form == Form::kConstant) return shape.text;
  if (spot.is_scalar()) {
    const Term value = model.evaluate(spot.origin->value(spot.indices));
    if (shape.form == Form::kBool) return Bool(value).is_true() ? "True" : "False";
    if (shape.form == Form::kInt) return to_mpz(Int(value)).get_str();
    return float_literal(*Float(value).known());
  }
  const std::vector<Spot> parts = parts_under(spot, model);
  if (shape.form == Form::kUnion) return literal_at(parts[0], model);
  if (shape.kind == Kind::kStr || shape.kind == Kind::kBytes)
    return text_literal(shape.kind, parts, model);
  std::vector<std::string> literals;
  for (const Spot& part : parts) literals.push_back(literal_at(part, model));
  return container_literal(shape, std::move(literals));
}

bool is_modest(const Spot& spot, const Model& model) {
  if (spot.shape().form == Form::kInt && !spot.is_character()) {
    return model.satisfies(abs(Int(spot.origin->value(spot.indices))) <= kModest);
  }
  if (spot.shape().form == Form::kFloat) {
    return model.satisfies(abs(Float(spot.origin->value(spot.indices))) <= Float(double{kModest}));
  }
  if (spot.has_length() && structure_under(spot, model) > kModest) return false;
  return std::ranges::all_of(parts_under(spot, model),
                             [&](const Spot& part) { return is_modest(part, model); });
}

}  // namespace

std::optional<Model> small_model(Solver& solver, const Path& path,
                                 std::span<const Origin* const> roots) {
  std::vector<Spot> spots;
  for (const Origin* root : roots) spots.push_back({root, {}});
  return Shrinker(solver, path).shrink(std::move(spots));
}

std::string literal_at(const Origin& origin, const Model& model, std::vector<Int> indices) {
  return literal_at(Spot{&origin, std::move(indices)}, model);
}

bool is_modest(const Origin& root, const Model& model) { return is_modest(Spot{&root, {}}, model); }

}  // namespace everypath
