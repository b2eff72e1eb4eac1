#include "model/classes/stand_ins.h"

#include "model/classes/hierarchy.h"
#include "model/exceptions.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/tables/table_cursor.h"

namespace everypath {
namespace {

/// Whether the class belongs to the prelude's own machinery, and to no module of CPython.
bool is_runtime_class(Step& step, const Value& type) {
  if (!type.is(Kind::kClass) || !step.read<Class>(type).is_model() ||
      is_exception_class(step, type))
    return false;
  return name_in(step, find_own(step, type, "__module__"), "module").text().starts_with("runtime.");
}

bool is_class_in_cpython(const Native& native) {
  return native.name == "enumerate" || native.name == "reversed" || native.name == "zip";
}

bool has_other_type_in_cpython(Step& step, const Value& value) {
  switch (value.kind()) {
    case Kind::kCursor:
    case Kind::kAlias:
    case Kind::kMember:
      return true;
    case Kind::kNative:
      return is_class_in_cpython(value.as_native());
    case Kind::kMethod: {
      const Value& callee = value.as<Method>().callee;
      return callee.is(Kind::kNative) || has_other_type_in_cpython(step, callee);
    }
    case Kind::kFunction:
      return step.read<Module>(step.read<Function>(value).module).is_model();
    case Kind::kGenerator:
      return step.read<Generator>(value).is_stand_in;
    case Kind::kDictView:
      return step.read<DictView>(value).is_ordered;
    case Kind::kInstance:
      return is_runtime_class(step, step.read<Instance>(value).type);
    default:
      return false;
  }
}

}  // namespace

void require_true_type(Step& step, const Value& value) {
  if (has_other_type_in_cpython(step, value))
    step.unsupported("the exact type of this {} is not modelled", type_name(step, value));
}

void require_true_distinctness(Step& step, const Value& left, const Value& right) {
  const auto type_of = [&](const Value& instance) -> const Value& {
    const bool is_shared = (instance.ref() & Step::kPreludeBit) != 0;
    // Its identity does not depend on its content, so a taint does not matter.
    return is_shared ? step.read<Instance>(instance).type
                     : static_cast<const Instance&>(step.heap().at(instance.ref())).type;
  };
  const Value& type = type_of(left);
  if (!type.is(Kind::kClass) || !same(type, type_of(right))) return;
  const auto& library_class = step.read<Class>(type);
  if (library_class.attributes.find("__everypath_made_anew__")) {
    step.unsupported("whether these are one {} is not modelled", library_class.name);
  }
}

Value true_class_of(Step& step, const Value& value) {
  require_true_type(step, value);
  return class_of(step, value);
}

}  // namespace everypath
