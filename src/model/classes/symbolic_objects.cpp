#include "model/classes/symbolic_objects.h"

#include <cstddef>
#include <string>
#include <utility>

#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/symbolic_input.h"
#include "model/tables/tables.h"

namespace everypath {
namespace {

struct ConstructorCall {
  std::vector<Value> positional;
  std::vector<Keyword> keywords;
};

ConstructorCall constructor_call(Step& step, const SymbolicType& type, Values parts) {
  ConstructorCall call;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (type.names[at].empty()) {
      call.positional.push_back(parts[at]);
    } else {
      call.keywords.push_back({step.intern(type.names[at]), parts[at]});
    }
  }
  return call;
}

Value make_record(Step& step, const SymbolicType& type, Values parts) {
  if (type.kind == Kind::kDict) {
    std::vector<TableEntry> entries;
    for (std::size_t at = 0; at < parts.size(); ++at) {
      if (parts[at].is_bound()) entries.push_back({make_str(type.names[at]), parts[at]});
    }
    return make_table(step, Kind::kDict, std::move(entries));
  }
  if (&built_in_base(step, type.value) == &tuple_type())
    return make_instance(step, type.value, {}, make_tuple({parts.begin(), parts.end()}));
  Attributes fields;
  for (std::size_t at = 0; at < parts.size(); ++at)
    fields.set(step.intern(type.names[at]), parts[at]);
  return make_instance(step, type.value, std::move(fields));
}

}  // namespace

bool takes_deferred_parts(Step& step, const SymbolicType& type) {
  if (!type.is_object() || type.kind != Kind::kInstance) return false;
  const Value& maker = type.value;
  if (!maker.is(Kind::kClass)) return maker.is(Kind::kFunction);
  if (&built_in_base(step, maker) != &object_type()) return false;
  return type.form == SymbolicType::Form::kRecord ||
         (find_in_type(step, maker, "__init__").is(Kind::kFunction) &&
          !find_override(step, maker, "__new__").is_bound() &&
          !find_override(step, class_of(step, maker), "__call__").is_bound());
}

Value make_object(Step& step, const SymbolicType& type, Values parts,
                  FunctionRef<std::string()> place) {
  if (type.form == SymbolicType::Form::kBuilt) {
    const ConstructorCall call = constructor_call(step, type, parts);
    return step.construct(type.value, call.positional, call.keywords, place);
  }
  Value record = make_record(step, type, parts);
  return type.validator.is_bound()
             ? step.construct(step.prelude_function("runtime.inputs.validated"),
                              std::vector{record, type.validator}, {}, place)
             : record;
}

Value call_constructor(Step& step, const SymbolicType& type, Values parts) {
  if (type.form == SymbolicType::Form::kRecord) {
    Value record = make_record(step, type, parts);
    if (!type.validator.is_bound()) return record;
    return step.hand_over("runtime.inputs.validated", {record, type.validator});
  }
  const ConstructorCall call = constructor_call(step, type, parts);
  return step.call(type.value, call.positional, call.keywords);
}

bool keeps_deferred_value(Step& step, const Value& object, Name name) {
  if (!object.is(Kind::kInstance) || is_dunder(name)) return false;
  const auto& instance = step.read<Instance>(object);
  return &built_in_base(step, instance.type) == &object_type() &&
         !instance.attributes.find("__everypath_dict__") &&
         !find_override(step, instance.type, "__setattr__").is_bound() &&
         !find_in_type(step, instance.type, name).is_on_heap();
}

}  // namespace everypath
