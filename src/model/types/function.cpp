// Functions that are written in Python, and the cells of their closures.

#include <cstddef>
#include <utility>
#include <vector>

#include "model/classes/attributes.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"
#include "model/type.h"

namespace everypath {
namespace {

Value module_name_of(Step& step, const Function& function) {
  const auto& module = step.read<Module>(function.module);
  if (module.is_model()) return make_str(module.name);
  const Value* name = module.globals.find("__name__");
  return name ? *name : Value::none();
}

/// The dict that a flat tuple of names and values stands for. The function keeps it from now on.
Value make_annotations(Step& step, const Value& self, const Value& flat) {
  const std::vector<Value> parts = items_of(step, flat).enumerate(step);
  std::vector<TableEntry> entries;
  for (std::size_t at = 0; at < parts.size(); at += 2)
    entries.push_back({parts[at], parts[at + 1]});
  Value dict = make_table(step, Kind::kDict, std::move(entries));
  step.edit<Function>(self).fields.set("__annotations__", dict);
  return dict;
}

class FunctionType final : public Type {
 public:
  constexpr FunctionType() : Type("function") {}

  /// Some functions here, such as `enumerate`, are generic classes in CPython.
  Value get_item(Step& step, const Value& self, const Value& key) const override {
    if (stands_for_built_in(step, self))
      step.unsupported("a subscript on a built-in function is not modelled");
    return Type::get_item(step, self, key);
  }

  Value field(Step& step, const Value& self, Name name) const override {
    const auto& function = step.read<Function>(self);
    if (const Value* stored = function.fields.find(name)) return *stored;
    if (name == "__name__") return make_str(function.name);
    if (name == "__qualname__") return make_str(function.qualified_name);
    if (name == "__module__") return module_name_of(step, function);
    if (name == "__doc__" && !step.read<Module>(function.module).is_model()) {
      const auto docstring = step.outline(*function.routine).docstring;
      return docstring ? make_str(*docstring) : Value::none();
    }
    if (name == "__annotations__" && function.annotations.is(Kind::kTuple))
      return make_annotations(step, self, Value(function.annotations));
    const Value* own = function.attributes.find(name);
    return own ? *own : Value();
  }

  Value set_field(Step& step, const Value& self, Name name, const Value& value) const override {
    const bool is_name = name == "__name__" || name == "__qualname__";
    if (is_name && !(value.is_bound() && payload_of(step, value).is(Kind::kStr)))
      step.raise(Error::kTypeError, "{} must be set to a string object", name.text());
    if (!is_name && name != "__doc__" && name != "__module__")
      return Type::set_field(step, self, name, value);
    step.edit<Function>(self).fields.set(name, value.is_bound() ? value : Value::none());
    return Value::none();
  }
};

class CellType final : public Type {
 public:
  constexpr CellType() : Type("cell") {}

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.size() > 1)
      step.raise(Error::kTypeError, "cell expected at most 1 argument, got {}", arguments.size());
    return step.allocate(Kind::kCell, make_rc<Cell>(arguments.optional(0)));
  }

  std::optional<Bool> equals(Step& /*step*/, const Value& /*self*/,
                             const Value& other) const override {
    return other.is(Kind::kCell) ? std::nullopt : std::optional(Bool(false));
  }

  Value compare(Step& step, CompareOp op, const Value& self, const Value& other) const override {
    if (!other.is(Kind::kCell)) return Value::not_implemented();
    const Value mine = step.read<Cell>(self).content;
    const Value theirs = step.read<Cell>(other).content;
    if (mine.is_bound() && theirs.is_bound()) return everypath::compare(step, op, mine, theirs);
    // An empty cell comes before any other.
    return everypath::compare(step, op, Bool(mine.is_bound()), Bool(theirs.is_bound()));
  }

  Value field(Step& step, const Value& self, Name name) const override {
    if (name != "cell_contents") return {};
    const Value& content = step.read<Cell>(self).content;
    if (!content.is_bound()) step.raise(Error::kValueError, "Cell is empty");
    return content;
  }

  Value set_field(Step& step, const Value& self, Name name, const Value& value) const override {
    if (name != "cell_contents") return Value::declined();
    step.edit<Cell>(self).content = value;
    return Value::none();
  }
};

}  // namespace

const Type& function_type() {
  static constexpr FunctionType kType;
  return kType;
}

const Type& cell_type() {
  static constexpr CellType kType;
  return kType;
}

}  // namespace everypath
