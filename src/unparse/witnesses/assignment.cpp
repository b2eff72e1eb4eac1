#include "unparse/witnesses/assignment.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"
#include "support/utf8.h"
#include "term/inspect.h"
#include "unparse/unparser.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

using Indices = std::vector<Int>;

Indices followed_by(Indices indices, Int last) {
  indices.push_back(std::move(last));
  return indices;
}

class Assigner {
 public:
  Assigner(Step& step, Model& model) : step_(step), model_(model) {}

  bool assign(const SymbolicInput& place, const Indices& indices, const Value& value) {
    const SymbolicType& type = place.type();
    switch (type.form) {
      case SymbolicType::Form::kConstant:
        return literal_of(step_, value) == literal_of(step_, type.value);
      case SymbolicType::Form::kBool:
        return value.is(Kind::kBool) && set(place.value(indices), value.as_bool());
      case SymbolicType::Form::kInt:
        return value.is(Kind::kInt) && lies_in(value.as_int(), type.range).is_true() &&
               set(place.value(indices), value.as_int());
      case SymbolicType::Form::kFloat:
        if (value.is(Kind::kInt)) return set(place.value(indices), to_float(value.as_int()));
        return value.is(Kind::kFloat) && set(place.value(indices), value.as_float());
      case SymbolicType::Form::kSequence:
        return value.is(type.kind) && assign_items(place, indices, value);
      case SymbolicType::Form::kTable:
        return value.is(type.kind) && assign_entries(place, indices, value);
      case SymbolicType::Form::kTuple:
        return value.is(Kind::kTuple) && assign_parts(place, indices, listed(value));
      case SymbolicType::Form::kUnion:
        return assign_option(place, indices, value);
      default:
        if (type.form == SymbolicType::Form::kUnbuildable) return false;
        return assign_parts(place, indices, fields_of(type, value));
    }
  }

 private:
  std::vector<Value> listed(const Value& sequence) {
    return items_of(step_, sequence).enumerate(step_);
  }

  bool set(const Term& unknown, Term constant) {
    if (unknown.is_constant()) return same(unknown, constant);
    model_.assign(unknown, std::move(constant));
    return true;
  }

  bool assign_items(const SymbolicInput& place, const Indices& indices, const Value& sequence) {
    std::int64_t count = 0;
    for (const Value& item : listed(sequence)) {
      if (!assign(place.part(0), followed_by(indices, count++), item)) return false;
    }
    return set(place.length(indices), Int(count));
  }

  bool assign_entries(const SymbolicInput& place, const Indices& indices, const Value& table) {
    std::int64_t count = 0;
    for (const TableEntry& entry : entries_of(step_, table)) {
      const Indices inner = followed_by(indices, count);
      if (!assign(place.part(0), inner, entry.key)) return false;
      if (table.is(Kind::kDict) && !assign(place.part(1), inner, entry.value)) return false;
      if (place.part(0).type().form == SymbolicType::Form::kInt) {
        set(place.key_position(followed_by(indices, entry.key.as_int())), Int(count));
      }
      ++count;
    }
    return set(place.length(indices), Int(count));
  }

  bool assign_parts(const SymbolicInput& place, const Indices& indices,
                    const std::optional<std::vector<Value>>& parts) {
    if (!parts || parts->size() != place.type().parts.size()) return false;
    for (std::size_t at = 0; at < parts->size(); ++at) {
      if (!assign(place.part(at), indices, (*parts)[at])) return false;
    }
    return true;
  }

  bool assign_option(const SymbolicInput& place, const Indices& indices, const Value& value) {
    const SymbolicType& type = place.type();
    for (std::size_t at = 0; at < type.parts.size(); ++at) {
      // An int passes for a float only where it cannot be itself.
      const Kind kind = place.part(at).type().kind;
      if (kind == Kind::kFloat && value.is(Kind::kInt) && type.admits(Kind::kInt)) continue;
      if (assign(place.part(at), indices, value)) return set(place.option(indices), Int(at));
    }
    return false;
  }

  std::optional<std::vector<Value>> fields_of(const SymbolicType& type, const Value& value) {
    Attributes named;
    if (value.is(Kind::kDict) && type.kind == Kind::kDict) {
      for (const TableEntry& entry : entries_of(step_, value)) {
        if (!entry.key.is(Kind::kStr)) return std::nullopt;
        named.set(step_.intern(encode_utf8(*constant_text(entry.key))), entry.value);
      }
    } else if (value.is(Kind::kInstance) && same(step_.read<Instance>(value).type, type.value)) {
      const auto& instance = step_.read<Instance>(value);
      if (instance.payload.is(Kind::kTuple)) return listed(instance.payload);
      named = instance.attributes;
    } else {
      return std::nullopt;
    }
    std::vector<Value> fields;
    for (const std::string& name : type.names) {
      const Value* field = named.find(step_.intern(name));
      if (!field) field = named.find(step_.intern("_" + name));
      if (!field) return std::nullopt;
      fields.push_back(*field);
    }
    return fields;
  }

  Step& step_;
  Model& model_;
};

Bool is_exactly(const Float& number, const Float& constant) {
  if (is_nan(constant).is_true()) return is_nan(number);
  return number == constant && iff(sign_bit(number), sign_bit(constant));
}

/// Adds one equation for each part of the value, outer parts first.
void add_equations(const SymbolicInput& place, const Indices& indices, const Model& input,
                   std::vector<Bool>& equations) {
  const auto fix = [&](const Int& unknown) {
    const Int value = input.evaluate(unknown);
    equations.push_back(unknown == value);
    return value.small().value_or(0);
  };
  const auto add_parts = [&](const Indices& inner) {
    for (std::size_t at = 0; at < place.type().parts.size(); ++at) {
      add_equations(place.part(at), inner, input, equations);
    }
  };
  switch (place.type().form) {
    case SymbolicType::Form::kBool: {
      const Bool truth(place.value(indices));
      return equations.push_back(iff(truth, input.evaluate(truth)));
    }
    case SymbolicType::Form::kInt:
      fix(Int(place.value(indices)));
      return;
    case SymbolicType::Form::kFloat: {
      const Float number(place.value(indices));
      return equations.push_back(is_exactly(number, input.evaluate(number)));
    }
    case SymbolicType::Form::kUnion: {
      const auto option = static_cast<std::size_t>(fix(place.option(indices)));
      return add_equations(place.part(option), indices, input, equations);
    }
    case SymbolicType::Form::kSequence:
    case SymbolicType::Form::kTable: {
      const std::int64_t length = fix(place.length(indices));
      for (std::int64_t index = 0; index < length; ++index) add_parts(followed_by(indices, index));
      return;
    }
    default:
      add_parts(indices);
  }
}

std::vector<Bool> equations_of(std::span<const SymbolicInput* const> roots, const Model& input) {
  std::vector<Bool> equations;
  for (const SymbolicInput* root : roots) add_equations(*root, {}, input, equations);
  return equations;
}

}  // namespace

bool assign_input(Step& step, const SymbolicInput& root, const Value& value, Model& model) {
  return Assigner(step, model).assign(root, {}, value);
}

Bool has_input(std::span<const SymbolicInput* const> roots, const Model& input) {
  return conjunction(equations_of(roots, input));
}

std::optional<Model> nearest_model(Solver& solver, const Path& path,
                                   std::span<const SymbolicInput* const> roots,
                                   const Model& input) {
  const std::vector<Bool> wishes = equations_of(roots, input);
  const std::optional<Model> near = solver.prefer(path, wishes);
  if (!near) return std::nullopt;
  Path kept = path;
  for (const Bool& wish : wishes) {
    if (near->satisfies(wish)) kept = kept.with(wish, Role::kAssumption);
  }
  const std::optional<Model> small = small_model(solver, kept.with_model(*near), roots);
  return small ? small : small_model(solver, path, roots);
}

}  // namespace everypath
