#include "model/classes/symbolic_objects.h"

#include <cstddef>
#include <string>
#include <utility>

#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/sequence.h"
#include "model/tables.h"

namespace everypath {
namespace {

Value make_recipe(Step& step, const Shape& shape, std::vector<Value> arguments) {
  std::vector<Value> names;
  for (const std::string& name : shape.names) names.push_back(make_str(name));
  Attributes attributes;
  attributes.set("callee", shape.value);
  attributes.set("names", make_tuple(std::move(names)));
  attributes.set("arguments", make_tuple(std::move(arguments)));
  attributes.set("caveat", make_str(shape.approximation ? "" : shape.caveat));
  return make_instance(step, step.find_in_prelude("runtime.inputs", "Recipe"),
                       std::move(attributes));
}

Value make_typed_dict(Step& step, const Shape& shape, const std::vector<Value>& values) {
  std::vector<TableEntry> entries;
  for (std::size_t at = 0; at < values.size(); ++at)
    entries.push_back({make_str(shape.names[at]), values[at]});
  return make_table(step, Kind::kDict, std::move(entries));
}

}  // namespace

Value make_symbolic_object(Step& step, const Shape& shape, std::vector<Value> parts) {
  if (shape.approximation) step.approximate(*shape.approximation, shape.caveat);
  if (shape.form == Shape::Form::kBuilt) return make_recipe(step, shape, std::move(parts));
  if (shape.kind == Kind::kDict) return make_typed_dict(step, shape, parts);
  if (&built_in_base(step, shape.value) == &tuple_type()) {
    return make_instance(step, shape.value, {}, make_tuple(std::move(parts)));
  }
  Attributes fields;
  for (std::size_t at = 0; at < parts.size(); ++at)
    fields.set(step.intern(shape.names[at]), parts[at]);
  return make_instance(step, shape.value, std::move(fields));
}

}  // namespace everypath
