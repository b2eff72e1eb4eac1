#include "model/errors/exceptions.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <string_view>
#include <utility>

#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/errors/os_error.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/text/text.h"
#include "model/type.h"
#include "support/ranges.h"

namespace everypath {
namespace {

struct ExceptionLink {
  std::string_view name;
  std::string_view base;
};

constexpr ExceptionLink kExceptionLinks[] = {
    {"BaseException", "object"},
    {"Exception", "BaseException"},
    {"ArithmeticError", "Exception"},
    {"FloatingPointError", "ArithmeticError"},
    {"OverflowError", "ArithmeticError"},
    {"ZeroDivisionError", "ArithmeticError"},
    {"AssertionError", "Exception"},
    {"AttributeError", "Exception"},
    {"BufferError", "Exception"},
    {"EOFError", "Exception"},
    {"ImportError", "Exception"},
    {"ImportCycleError", "ImportError"},
    {"ModuleNotFoundError", "ImportError"},
    {"LookupError", "Exception"},
    {"IndexError", "LookupError"},
    {"KeyError", "LookupError"},
    {"MemoryError", "Exception"},
    {"NameError", "Exception"},
    {"UnboundLocalError", "NameError"},
    {"OSError", "Exception"},
    {"BlockingIOError", "OSError"},
    {"ChildProcessError", "OSError"},
    {"ConnectionError", "OSError"},
    {"BrokenPipeError", "ConnectionError"},
    {"ConnectionAbortedError", "ConnectionError"},
    {"ConnectionRefusedError", "ConnectionError"},
    {"ConnectionResetError", "ConnectionError"},
    {"FileExistsError", "OSError"},
    {"FileNotFoundError", "OSError"},
    {"InterruptedError", "OSError"},
    {"IsADirectoryError", "OSError"},
    {"NotADirectoryError", "OSError"},
    {"PermissionError", "OSError"},
    {"ProcessLookupError", "OSError"},
    {"TimeoutError", "OSError"},
    {"ReferenceError", "Exception"},
    {"RuntimeError", "Exception"},
    {"NotImplementedError", "RuntimeError"},
    {"PythonFinalizationError", "RuntimeError"},
    {"RecursionError", "RuntimeError"},
    {"StopAsyncIteration", "Exception"},
    {"StopIteration", "Exception"},
    {"SyntaxError", "Exception"},
    {"IndentationError", "SyntaxError"},
    {"_IncompleteInputError", "SyntaxError"},
    {"TabError", "IndentationError"},
    {"SystemError", "Exception"},
    {"TypeError", "Exception"},
    {"ValueError", "Exception"},
    {"UnicodeError", "ValueError"},
    {"UnicodeDecodeError", "UnicodeError"},
    {"UnicodeEncodeError", "UnicodeError"},
    {"UnicodeTranslateError", "UnicodeError"},
    {"Warning", "Exception"},
    {"BytesWarning", "Warning"},
    {"DeprecationWarning", "Warning"},
    {"EncodingWarning", "Warning"},
    {"FutureWarning", "Warning"},
    {"ImportWarning", "Warning"},
    {"PendingDeprecationWarning", "Warning"},
    {"ResourceWarning", "Warning"},
    {"RuntimeWarning", "Warning"},
    {"SyntaxWarning", "Warning"},
    {"UnicodeWarning", "Warning"},
    {"UserWarning", "Warning"},
    {"GeneratorExit", "BaseException"},
    {"KeyboardInterrupt", "BaseException"},
    {"SystemExit", "BaseException"},
};
constexpr std::size_t kExceptionCount = std::size(kExceptionLinks);

/// `kExceptionCount` if there is none of that name.
constexpr std::size_t exception_index(std::string_view name) {
  return std::ranges::find(kExceptionLinks, name, &ExceptionLink::name) - kExceptionLinks;
}

/// The `value` of a `StopIteration` or the `code` of a `SystemExit` that was given `all`.
Value outcome_from(Step& step, Name name, const Value& all) {
  if (all.is(Kind::kOpaque)) step.unsupported("{}", all.as<Opaque>().reason);
  const std::vector<Value> arguments = items_of(step, all).enumerate(step);
  if (arguments.empty()) return Value::none();
  return name == "code" && arguments.size() > 1 ? all : arguments[0];
}

Value exception_init(Step& step, Arguments arguments) {
  const Value all = make_tuple({arguments.begin() + 1, arguments.end()});
  const Value type = class_of(step, arguments[0]);
  if (is_os_error_class(step, type)) {
    if (is_filled_by_init(step, type))
      fill_os_error(type, Values(arguments).subspan(1),
                    step.edit<Instance>(arguments[0]).attributes);
    return Value::none();
  }
  const bool is_stop = is_subclass(step, type, Value(*find_exception_type("StopIteration")));
  const bool is_exit = is_subclass(step, type, Value(*find_exception_type("SystemExit")));
  const Type& base = built_in_base(step, type);
  Attributes& attributes = step.edit<Instance>(arguments[0]).attributes;
  attributes.set("args", all);
  // What a keyword could have set goes back to None.
  if (takes_keywords(base)) attributes.erase("name");
  if (base.name() == "AttributeError") attributes.erase("obj");
  if (base.name() == "ImportError" || base.name() == "ModuleNotFoundError")
    attributes.erase("path");
  if (is_stop) attributes.set("value", outcome_from(step, "value", all));
  if (is_exit && arguments.size() > 1) attributes.set("code", outcome_from(step, "code", all));
  return Value::none();
}

constexpr std::array kExceptionMethods{Native{"__init__", exception_init, 1, Native::kAnyNumber}};

/// Whether its last argument is a message that the model has worded, and that CPython may word
/// otherwise. The classes left out carry what the program gave them, or a codec's exact reason.
bool is_worded_by_model(Step& step, const Instance& exception, const Value& arguments) {
  if (!exception.raised || exception.raised->deliberate) return false;
  if (exception.type.is(Kind::kClass) && !step.read<Class>(exception.type).is_model()) return false;
  if (exception.attributes.find("strerror")) return false;
  const std::string name = class_name(step, exception.type);
  if (name == "AssertionError" || name == "KeyError" || name == "StopIteration" ||
      name == "SystemExit" || name.starts_with("Unicode"))
    return false;
  if (!arguments.is(Kind::kTuple)) return false;
  const auto* items = std::get_if<SequenceNode::Listed>(&arguments.as<SequenceNode>().form);
  return items && !items->empty() && items->back().is(Kind::kStr);
}

Value with_doubted_message(Step& step, const Value& arguments) {
  if (step.is_concrete()) {
    step.approximate(Approximation::kUnder,
                     "CPython may word the message of a built-in error otherwise");
    return arguments;
  }
  std::vector<Value> items = items_of(step, arguments).enumerate(step);
  items.back() = open_text(step, Kind::kStr, "the message of a built-in error");
  return make_tuple(std::move(items));
}

/// The argument that a codec's error shows under `name`, or unbound.
Value codec_error_field(Step& step, std::string_view type, const Value& all, Name name) {
  constexpr std::array<std::string_view, 5> kFields{"encoding", "object", "start", "end", "reason"};
  const bool has_encoding = type == "UnicodeEncodeError" || type == "UnicodeDecodeError";
  const auto at = std::ranges::find(kFields, name.text()) - kFields.begin();
  if (at == std::ssize(kFields) || !(has_encoding || type == "UnicodeTranslateError")) return {};
  std::vector<Value> arguments = items_of(step, all).enumerate(step);
  if (!has_encoding) arguments.insert(arguments.begin(), Value::none());
  if (arguments.size() != kFields.size()) step.unsupported("a malformed {} is not modelled", type);
  return arguments[static_cast<std::size_t>(at)];
}

class ExceptionType final : public Type {
 public:
  constexpr explicit ExceptionType(const ExceptionLink& link)
      : Type(link.name), base_(exception_index(link.base)) {}

  [[nodiscard]] const Type* base() const override;
  [[nodiscard]] Natives methods() const override { return kExceptionMethods; }

  Value field(Step& step, const Value& self, Name name) const override {
    const auto& exception = step.read<Instance>(self);
    const Attributes& attributes = exception.attributes;
    if (const Value* stored = attributes.find(name)) {
      return name == "args" && is_worded_by_model(step, exception, *stored)
                 ? with_doubted_message(step, *stored)
                 : *stored;
    }
    if (is_os_error_field(name) && is_os_error_class(step, exception.type)) return Value::none();
    if (name == "__cause__") return Value::none();
    if (name == "__context__" || name == "__traceback__") {
      const Value* kept = attributes.find(name == "__context__" ? kContextKey : kTracebackKey);
      return kept ? *kept : Value::none();
    }
    if (name == "__suppress_context__") return Bool(attributes.find("__cause__") != nullptr);
    if (name != "value" && name != "code") {
      const Value* all = attributes.find("args");
      const std::string_view type = built_in_base(step, exception.type).name();
      return all ? codec_error_field(step, type, *all, name) : Value();
    }
    // The built-in `__init__` stores these, except where it is the only one and so is skipped.
    if (find_override(step, exception.type, "__init__").is_bound()) return Value::none();
    return outcome_from(step, name, *attributes.find("args"));
  }

 private:
  std::size_t base_;
};

template <std::size_t... kAt>
constexpr auto make_exception_types(std::index_sequence<kAt...> /*indices*/) {
  return std::array<ExceptionType, kExceptionCount>{ExceptionType(kExceptionLinks[kAt])...};
}
constexpr auto kExceptionTypes = make_exception_types(std::make_index_sequence<kExceptionCount>());

const Type* ExceptionType::base() const {
  return base_ == kExceptionCount ? &object_type() : &kExceptionTypes[base_];
}

/// In the order of `Error`.
constexpr std::array kErrorIndices{
    exception_index("AssertionError"), exception_index("AttributeError"),
    exception_index("ImportError"),    exception_index("IndexError"),
    exception_index("KeyError"),       exception_index("NameError"),
    exception_index("OverflowError"),  exception_index("RecursionError"),
    exception_index("RuntimeError"),   exception_index("StopIteration"),
    exception_index("TypeError"),      exception_index("UnboundLocalError"),
    exception_index("ValueError"),     exception_index("ZeroDivisionError"),
};

}  // namespace

const Type& exception_type(Error error) {
  return kExceptionTypes[kErrorIndices.at(static_cast<std::size_t>(error))];
}

const Type* find_exception_type(Name name) {
  const bool is_old_name = name == "IOError" || name == "EnvironmentError";
  const std::size_t index = exception_index(is_old_name ? "OSError" : name.text());
  return index == kExceptionCount ? nullptr : &kExceptionTypes[index];
}

bool is_exception_type(const Type& type) {
  return type.methods().data() == kExceptionMethods.data();
}

bool takes_keywords(const Type& type) {
  constexpr std::array<std::string_view, 5> kNames{
      "AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "UnboundLocalError"};
  return contains(kNames, type.name());
}

Value make_exception(Step& step, const Type& type, std::vector<Value> arguments) {
  Attributes attributes;
  attributes.set("args", make_tuple(std::move(arguments)));
  return make_instance(step, Value(type), std::move(attributes));
}

bool is_exception_class(Step& step, const Value& value) {
  return is_type(value) && is_exception_type(built_in_base(step, value));
}

bool catches(Step& step, const Value& handled, const Value& exception) {
  const Value plain = payload_of(step, handled);
  const std::vector<Value> classes =
      plain.is(Kind::kTuple) ? items_of(step, plain).enumerate(step) : std::vector{plain};
  const Value raised = class_of(step, exception);
  bool is_caught = false;
  for (const Value& candidate : classes) {
    if (candidate.is(Kind::kOpaque)) step.unsupported("{}", candidate.as<Opaque>().reason);
    if (!is_exception_class(step, candidate)) {
      step.raise(Error::kTypeError,
                 "catching classes that do not inherit from BaseException is not allowed");
    }
    is_caught = is_caught || is_subclass(step, raised, candidate);
  }
  return is_caught;
}

}  // namespace everypath
