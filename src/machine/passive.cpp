#include "machine/passive.h"

#include <algorithm>
#include <span>
#include <string>

#include "machine/globals.h"
#include "model/classes/hierarchy.h"
#include "model/exceptions.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "model/tables.h"
#include "support/utf8.h"

namespace everypath {
namespace {

using Nature = Opaque::Nature;

// Each list has a space on both sides of every name.

/// Left out are those that call what they were given unasked, such as `enum` and `codecs`.
constexpr std::string_view kPassiveLibraries =
    " abc argparse array ast atexit base64 bisect calendar cmd collections configparser"
    " contextlib copy csv ctypes dataclasses datetime decimal email errno fractions functools"
    " gettext hashlib heapq html http io itertools json keyword logging math numbers optparse os"
    " pathlib platform queue random re reprlib shlex socket socketserver stat string struct sys"
    " textwrap threading time tkinter token tokenize types typing unicodedata unittest urllib uuid"
    " warnings weakref xml"
    " attr attrs click deal fastapi flask hypothesis icontract mypy_extensions numba numpy pytest"
    " torch typer typing_extensions ";
/// The decorators and metaclasses of those that only wrap, mark or list what they are given. Any
/// other name may call it, as `typer.run` and `tokenize.tokenize` do.
constexpr std::string_view kLibraryDecorators =
    // The standard library, and the extensions of `typing`.
    " ABCMeta abstractclassmethod abstractmethod abstractproperty abstractstaticmethod"
    " asynccontextmanager cache cached_property contextmanager dataclass dataclass_transform"
    " deprecated expectedFailure final lru_cache mypyc_attr no_type_check overload override patch"
    " recursive_repr register runtime_checkable singledispatch singledispatchmethod skip skipIf"
    " skipUnless total_ordering trait wraps"
    // attrs, deal and icontract.
    " DBCMeta attrs default define ensure frozen has inv invariant mutable post pre pure raises"
    " require s safe snapshot validator"
    // click and typer.
    " argument callback command group option pass_context pass_obj version_option"
    // fastapi and flask.
    " after_request before_request context_processor delete errorhandler exception_handler get"
    " middleware on_event put route teardown_request template_filter websocket"
    // hypothesis and pytest.
    " composite example fixture given hookimpl rule settings"
    // numba, numpy and torch.
    " errstate inference_mode jit njit no_grad vectorize ";
/// All attributes of these are such decorators, as in `mark.slow` and `patch.object`.
constexpr std::string_view kDecoratorFamilies = " mark patch ";
/// What the libraries can give as a base that does call: a class of the program, or one that they
/// have imported themselves.
constexpr std::string_view kForeignBases =
    " Annotated BaseModel Enum Flag IntEnum IntFlag StrEnum cast new_class reduce ";
/// The methods of a base that the definition of a subclass runs.
constexpr std::string_view kSubclassHooks =
    " __attrs_init_subclass__ __class_getitem__ __init_subclass__ ";
constexpr std::string_view kBuiltInDecorators = " classmethod property staticmethod ";
constexpr std::string_view kPropertyDecorators = " deleter getter setter ";
constexpr std::string_view kBuiltInBases =
    " bytearray bytes complex dict float frozenset int list object property set str tuple type ";
/// They can give anything that the program has.
constexpr std::string_view kReflection = " __import__ eval exec globals locals vars ";

bool lists(std::string_view names, std::string_view name) {
  return names.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

/// Of a receiver that comes from one of the libraries.
bool has_passive_name(const ir::Receiver& receiver) {
  const std::vector<std::string>& path = receiver.path;
  if (receiver.is_base) return !lists(kForeignBases, path.back());
  return lists(kLibraryDecorators, path.back()) ||
         (path.size() > 1 && lists(kDecoratorFamilies, path[path.size() - 2]));
}

bool has_nature(const Value& value, Nature nature) {
  return value.is(Kind::kOpaque) && value.as<Opaque>().nature == nature;
}

bool lies_in_prelude(const Value& value) {
  return value.is_on_heap() && (value.ref() & Step::kPreludeBit);
}

bool is_of_passive_library(Machine& machine, const Value& value) {
  if (!lies_in_prelude(value)) return has_nature(value, Nature::kLibrary);
  if (value.is(Kind::kModule))
    return nature_of_library(machine.read<Module>(value).name) == Nature::kLibrary;
  if (value.is(Kind::kFunction))
    return is_of_passive_library(machine, machine.read<Function>(value).module);
  const Value module = find_in_type(
      machine, value.is(Kind::kClass) ? value : class_of(machine, value), "__module__");
  return module.is(Kind::kStr) &&
         nature_of_library(encode_utf8(constant_text(module).value())) == Nature::kLibrary;
}

/// Null if the value is of another kind, is the prelude's, or may have been changed.
template <typename T>
const T* intact(Machine& machine, const Value& value, Kind kind) {
  if (!value.is(kind) || lies_in_prelude(value)) return nullptr;
  const Object& object = machine.heap().at(value.ref());
  return object.taint.is_bound() ? nullptr : static_cast<const T*>(&object);
}

bool is_passive_base(Machine& machine, const Value& base) {
  if (base.is(Kind::kType) || has_nature(base, Nature::kClass) ||
      is_of_passive_library(machine, base))
    return true;
  if (base.is(Kind::kAlias)) return is_passive_base(machine, base.as<Alias>().origin);
  const auto* defined = intact<Class>(machine, base, Kind::kClass);
  const auto is_hook = [](const Attributes::Entry& entry) {
    return lists(kSubclassHooks, entry.name.text());
  };
  return defined && std::ranges::none_of(defined->attributes.entries(), is_hook) &&
         (defined->metaclass.is(Kind::kType) ||
          is_of_passive_library(machine, defined->metaclass)) &&
         std::ranges::all_of(defined->bases,
                             [&](const Value& each) { return is_passive_base(machine, each); });
}

/// Whether none of the program's code can be reached from it.
bool is_plain_data(Machine& machine, const Value& value) {
  if (value.kind() >= Kind::kNone && value.kind() <= Kind::kBytes) return true;
  if (value.is(Kind::kRange) || value.is(Kind::kType) || is_of_passive_library(machine, value))
    return true;
  const Step::Descent descent(machine);
  if (descent.is_too_deep()) return false;
  bool is_plain = true;
  const auto check = [&](const Value& part) {
    is_plain = is_plain && (!part.is_bound() || is_plain_data(machine, part));
  };
  if (value.is(Kind::kTuple) || value.is(Kind::kAlias)) {
    value.as<Immutable>().for_each_value(check);
    return is_plain;
  }
  const bool is_container = value.kind() >= Kind::kList && value.kind() <= Kind::kFrozenSet;
  const auto* container = is_container ? intact<Object>(machine, value, value.kind()) : nullptr;
  if (container) container->for_each_value(check);
  return container && is_plain;
}

}  // namespace

Nature nature_of_library(std::string_view module) {
  return lists(kPassiveLibraries, module.substr(0, module.find('.'))) ? Nature::kLibrary
                                                                      : Nature::kUnknown;
}

Value SkippedStatement::class_attribute(std::string_view name) const {
  if (!is_in_class()) return {};
  for (const TableEntry& entry : entries_of(machine_, frame_.registers.front())) {
    if (name_in(machine_, entry.key, "attribute name").text() == name) return entry.value;
  }
  return {};
}

Value SkippedStatement::look_up(std::string_view name) const {
  if (Value own = class_attribute(name); own.is_bound()) return own;
  const Attributes& globals =
      static_cast<const Module&>(machine_.heap().at(frame_.module.ref())).globals;
  const Value* global = globals.find(Name(name));
  if (!global) global = globals.find(kUnknownNames);
  return global ? *global : Value();
}

bool SkippedStatement::is_passive(const ir::Receiver& receiver) const {
  std::span<const std::string> path = receiver.path;
  if (path.empty()) return false;
  Value value = look_up(path.front());
  if (!value.is_bound() || is_in_class()) {
    if (path.size() == 2 && lists(kPropertyDecorators, path.back())) return true;
  }
  if (!value.is_bound()) {
    if (path.size() > 1) return false;
    if (!receiver.is_base) return lists(kBuiltInDecorators, path.front());
    return lists(kBuiltInBases, path.front()) ||
           find_exception_type(Name(std::string_view(path.front())));
  }
  for (path = path.subspan(1); !path.empty(); path = path.subspan(1)) {
    const auto* module = intact<Module>(machine_, value, Kind::kModule);
    const Value* inner =
        module ? module->globals.find(Name(std::string_view(path.front()))) : nullptr;
    if (!inner) break;
    value = *inner;
  }
  if (is_of_passive_library(machine_, value)) return has_passive_name(receiver);
  // The attributes of a decorated function, as in `group.command`, are the library's.
  if (!path.empty()) return has_nature(value, Nature::kFunction) && has_passive_name(receiver);
  return receiver.is_base && is_passive_base(machine_, value);
}

Nature SkippedStatement::nature() const {
  if (!std::ranges::all_of(statement_.receivers,
                           [&](const ir::Receiver& each) { return is_passive(each); }))
    return Nature::kUnknown;
  const ir::Code& code = frame_.code();
  const ir::Code* defined = nullptr;
  for (ir::Address at = statement_.begin; at < statement_.end; ++at) {
    if (code.instructions[at].opcode != ir::Opcode::kMakeFunction) continue;
    const ir::Code& child = *code.children[code.instructions[at].index];
    if (child.name == "<genexpr>") continue;
    if (defined) return Nature::kUnknown;
    defined = &child;
  }
  if (defined) return nature_of_definition(*defined);
  return uses_only_libraries() ? Nature::kLibrary : Nature::kUnknown;
}

Nature SkippedStatement::nature_of_definition(const ir::Code& defined) const {
  const ir::Code& code = frame_.code();
  const bool is_all_of_it =
      code.statements[code.sites[statement_.begin].statement].span == defined.span;
  if (!is_all_of_it || defined.name == "<lambda>") return Nature::kUnknown;
  if (defined.kind != ir::Code::Kind::kClassBody) return Nature::kFunction;
  const bool has_hook = std::ranges::any_of(
      defined.children, [](const auto& method) { return lists(kSubclassHooks, method->name); });
  return has_hook ? Nature::kUnknown : Nature::kClass;
}

bool SkippedStatement::uses_only_libraries() const {
  const ir::Code& code = frame_.code();
  for (ir::Address at = statement_.begin; at < statement_.end; ++at) {
    const ir::Instruction& instruction = code.instructions[at];
    if (instruction.opcode == ir::Opcode::kGetAttribute &&
        code.names[instruction.index] == "modules")
      return false;
    if (instruction.opcode != ir::Opcode::kImport) continue;
    const std::string& module = code.names[instruction.index];
    if (nature_of_library(module) != Nature::kLibrary ||
        machine_.loader().find_module(*code.module, module))
      return false;
  }
  return std::ranges::all_of(statement_.mentions, [&](const std::string& name) {
    const Value value = look_up(name);
    return value.is_bound() ? is_plain_data(machine_, value) : !lists(kReflection, name);
  });
}

}  // namespace everypath
