#include "model/classes/stand_ins.h"

#include <string_view>

#include "model/classes/hierarchy.h"
#include "model/errors/exceptions.h"
#include "model/objects.h"
#include "model/operations.h"
#include "support/word_list.h"

namespace everypath {
namespace {

/// Whether the class belongs to the prelude's own machinery, and to no module of CPython.
bool is_runtime_class(Step& step, const Value& type) {
  if (!type.is(Kind::kClass) || !step.read<Class>(type).is_model() ||
      is_exception_class(step, type))
    return false;
  const Value module = find_own(step, type, "__module__");
  return module.is(Kind::kStr) && name_in(step, module, "module").text().starts_with("runtime.");
}

bool is_written_in_c(std::string_view module) {
  static constexpr std::string_view kModules =
      " array atexit binascii builtins cmath errno fcntl gc itertools math mmap"
      " posix random resource runtime.number_theory select sys termios time unicodedata zlib ";
  // These hold functions that become methods.
  for (const std::string_view package : {"_amendments.", "_io.", "_world.processes"}) {
    if (module.starts_with(package)) return false;
  }
  return module.starts_with('_') || module.starts_with("functions.") ||
         module.starts_with("runtime.codecs.") || module.starts_with("posix.") ||
         is_listed(kModules, module);
}

}  // namespace

bool stands_for_built_in(Step& step, const Value& function) {
  const auto& defined = step.read<Function>(function);
  const auto& home = step.read<Module>(defined.module);
  if (!home.is_model()) return false;
  const std::string_view module = home.name;
  // `math` has no classes, and makes some of its functions as closures.
  if (defined.name != defined.qualified_name) return module == "math";
  return is_written_in_c(module);
}

bool stands_for_extension_type(Step& step, const Value& type) {
  const auto& defined = step.read<Class>(type);
  // One that all paths share refuses any change by itself.
  const bool is_shared = (type.ref() & Step::kPreludeBit) != 0;
  if (is_shared || !defined.is_model() || !defined.body.is(Kind::kFunction)) return false;
  const std::string_view module = step.read<Module>(step.read<Function>(defined.body).module).name;
  return is_written_in_c(module) && !is_exception_class(step, type);
}

bool doubt_class_of_callback(Step& step, const Value& value) {
  if (!value.is(Kind::kInstance)) return false;
  const Value type = class_of(step, value);
  if (!type.is(Kind::kClass) || !step.read<Class>(type).is_model() ||
      !find_in_type(step, type, "__everypath_is_any_callable__").is_bound())
    return false;
  step.approximate(Approximation::kUnder, "a callback may be any kind of callable");
  return true;
}

Value apparent_class_of(Step& step, const Value& value) {
  if (value.is(Kind::kFunction) && stands_for_built_in(step, value)) return Value(native_type());
  if (value.is(Kind::kGenerator) && step.read<Generator>(value).is_stand_in)
    return Value(cursor_type());
  Value type = class_of(step, value);
  if (!type.is(Kind::kClass) || !step.read<Class>(type).is_model()) return type;
  Value claimed = find_own(step, type, "__everypath_stands_for__");
  return claimed.is_bound() ? claimed : type;
}

void require_true_type(Step& step, const Value& value) {
  if (doubt_class_of_callback(step, value)) return;
  const Value type = apparent_class_of(step, value);
  if (is_exactly(type, cursor_type()) ||
      (value.is(Kind::kInstance) && is_runtime_class(step, type)))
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
  return apparent_class_of(step, value);
}

}  // namespace everypath
