#include "model/builtins.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>

#include "model/classes/named_types.h"
#include "model/errors/exceptions.h"
#include "model/objects.h"
#include "support/python_names.h"
#include "support/word_list.h"

namespace everypath {
namespace {

/// The rest of CPython's `builtins`, between spaces. Each is in the prelude, or is not modelled.
constexpr std::string_view kOtherBuiltins =
    " BaseExceptionGroup ExceptionGroup __build_class__ __builtins__ __cached__ __doc__ __file__"
    " __import__ __loader__ __package__ __path__ __spec__ __annotations__ abs aiter all anext any"
    " ascii bin breakpoint bytearray callable chr classmethod compile complex copyright credits"
    " delattr dir divmod enumerate eval exec exit filter format getattr globals hasattr hash help"
    " hex id input isinstance issubclass iter len license locals map max memoryview min next oct"
    " open ord pow print property quit repr reversed round setattr sorted staticmethod sum super"
    " vars zip ";

const Native* find_native(std::initializer_list<Natives> tables, Name name) {
  for (const Natives table : tables) {
    const auto found = std::ranges::find(table, name, &Native::name);
    if (found != table.end()) return &*found;
  }
  return nullptr;
}

const Type* find_builtin_type(Name name) {
  for (const Type* type :
       {&object_type(), &type_type(), &bool_type(), &int_type(), &float_type(), &str_type(),
        &bytes_type(), &tuple_type(), &list_type(), &range_type(), &slice_type(), &dict_type(),
        &set_type(), &frozenset_type(), &property_type(), &classmethod_type(), &staticmethod_type(),
        &super_type()}) {
    if (type->name() == name.text()) return type;
  }
  if (const Type* type = find_iterator_class(name.text())) return type;
  return find_exception_type(name);
}

}  // namespace

Value find_builtin(Step& step, Name name) {
  const LaterName* later = find_later_builtin(name.text());
  if (later && !step.python().has(later->rule)) return {};
  if (const Native* native = find_native(
          {sequence_builtins(), number_builtins(), text_builtins(), object_builtins()}, name)) {
    return Value(*native);
  }
  if (const Type* type = find_builtin_type(name)) return Value(*type);
  if (name == "NotImplemented") return Value::not_implemented();
  if (name == "Ellipsis") return Value::ellipsis();
  if (name == "__debug__") return Bool(true);
  if (!later && !is_listed(kOtherBuiltins, name.text())) return {};

  Value written = step.find_in_prelude(fmt::format("functions.{}", name.text()), name);
  if (written.is_bound()) return written;
  const bool is_function = !name.text().starts_with('_');
  return make_opaque(fmt::format("{}{} is not modelled", name.text(), is_function ? "()" : ""));
}

}  // namespace everypath
