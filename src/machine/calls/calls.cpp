#include "machine/calls/calls.h"

#include <utility>

#include "machine/calls/binding.h"
#include "model/classes/members.h"
#include "model/numbers/index_objects.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"
#include "model/type.h"
#include "model/unknown.h"
#include "support/utf8.h"

namespace everypath {
namespace {

bool behaves_as(const Value& value, const Type& wanted) {
  for (const Type* type = &behaviour_of(value); type; type = type->base()) {
    if (type == &wanted) return true;
  }
  return false;
}

Value call_namesake(Machine& machine, const Native& native, Values arguments, Keywords keywords) {
  const std::string_view name = native.name.text();
  const Value namesake =
      native.owner ? machine.find_in_prelude(native.owner(), native.name)
                   : machine.find_in_prelude("functions." + std::string(name), native.name);
  if (namesake.is_bound()) return machine.call(namesake, arguments, keywords);
  if (!keywords.empty()) machine.raise(Error::kTypeError, "{}() takes no keyword arguments", name);
  machine.unsupported("{}() is not modelled for these arguments", name);
}

/// A native might take an unknown value for what it is not, such as for no None.
void refuse_unknown_arguments(Machine& machine, const Native& native, Values arguments) {
  for (const Value& argument : arguments) {
    if (!is_unknown(machine, argument)) continue;
    const Name name = native.name;
    const bool only_stores = &argument == &arguments.back() && arguments.size() > 1 &&
                             (name == "append" || (name == "setdefault" && arguments.size() == 3) ||
                              name == "setattr" || name == "set_own" || name == "store_field");
    if (!only_stores && name != "is_unknown") require_known(machine, argument);
  }
}

Value call_native(Machine& machine, const Native& native, Values arguments, Keywords keywords) {
  if (native.owner && !arguments.empty() && !behaves_as(arguments[0], native.owner())) {
    const Value payload = payload_of(machine, arguments[0]);
    if (behaves_as(payload, native.owner())) {
      return call_native(machine, native, prepend(payload, arguments.subspan(1)), keywords);
    }
    if (!is_subclass(machine, class_of(machine, arguments[0]), Value(native.owner()))) {
      machine.raise(Error::kTypeError,
                    "descriptor '{}' for '{}' objects doesn't apply to a '{}' object",
                    native.name.text(), native.owner().name(), type_name(machine, arguments[0]));
    }
  }
  refuse_unknown_arguments(machine, native, arguments);
  if (!keywords.empty()) return call_namesake(machine, native, arguments, keywords);
  const bool too_many = native.most != Native::kAnyNumber && arguments.size() > native.most;
  if (too_many || arguments.size() < native.fewest) {
    const std::size_t self = native.owner && !arguments.empty() ? 1 : 0;
    machine.raise(Error::kTypeError, "{}() expected at {} {} arguments, got {}", native.name.text(),
                  too_many ? "most" : "least", (too_many ? native.most : native.fewest) - self,
                  arguments.size() - self);
  }
  Value result = with_index_objects(
      machine, [&] { return native.run(machine, Arguments(arguments)); },
      [&] { return Value(native); }, arguments);
  return result.is(Kind::kDeclined) ? call_namesake(machine, native, arguments, {}) : result;
}

Kind kind_made_by(const ir::Code& resumable) {
  if (resumable.kind == ir::Code::Kind::kGenerator) return Kind::kGenerator;
  return resumable.kind == ir::Code::Kind::kCoroutine ? Kind::kCoroutine : Kind::kAsyncGenerator;
}

Value call_function(Machine& machine, const Value& callee, Values arguments, Keywords keywords,
                    bool are_bound = false) {
  const auto& function = machine.read<Function>(callee);
  Rc<Frame> frame = make_frame(*function.routine, function.module);
  const std::size_t parameter_count = frame->code().parameters.size();
  std::ranges::copy(function.cells,
                    frame->registers.begin() + std::ssize(frame->code().parameters));
  if (are_bound ||
      (function.routine->is_plain && keywords.empty() && arguments.size() == parameter_count)) {
    std::ranges::copy(arguments, frame->registers.begin());
  } else {
    bind_arguments(machine, function, arguments, keywords, frame->registers);
  }
  if (!frame->code().is_resumable()) return machine.push(std::move(frame));

  const Kind kind = kind_made_by(frame->code());
  auto generator = make_rc<Generator>();
  generator->function = callee;
  generator->is_stand_in = function.routine->is_model();
  generator->suspension = make_rc<SuspendedFrame>(std::move(frame));
  return machine.allocate(kind, generator);
}

}  // namespace

Value make_function(Machine& machine, const ir::Code& code, const Value& module,
                    std::vector<Value> parts, Value annotations) {
  auto function = make_rc<Function>();
  function->annotations = std::move(annotations);
  function->routine = &machine.link(code);
  function->name = code.name;
  function->qualified_name = code.qualified_name;
  function->module = module;
  auto next = parts.begin();
  if (parts.size() > code.captured_count) {
    for (const ir::Parameter& parameter : code.parameters) {
      function->defaults.push_back(parameter.has_default ? std::move(*next++) : Value());
    }
  }
  function->cells.assign(next, parts.end());
  return machine.allocate(Kind::kFunction, function);
}

std::string_view noun_for(const Value& generator) {
  return generator.is(Kind::kAsyncGenerator) ? "async generator" : behaviour_of(generator).name();
}

Value call_with_parameters(Machine& machine, const Value& function, Values parameters) {
  return call_function(machine, function, parameters, {}, /*are_bound=*/true);
}

Value call_spread(Machine& machine, const Value& callee, const Value& positional,
                  const Value& keywords) {
  require_known(machine, positional);
  require_known(machine, keywords);
  const std::vector<Value> arguments = items_of(machine, positional).enumerate(machine);
  std::vector<Keyword> named;
  if (keywords.is_bound()) {
    for (TableEntry& entry : entries_of(machine, keywords)) {
      if (!entry.key.is(Kind::kStr)) machine.raise(Error::kTypeError, "keywords must be strings");
      const std::optional<std::u32string> name = constant_text(entry.key);
      if (!name) machine.unsupported("a keyword whose name is symbolic is not modelled");
      named.push_back({machine.intern(encode_utf8(*name)), std::move(entry.value)});
    }
  }
  return machine.call(callee, arguments, named);
}

Outline Machine::outline(const Routine& routine) const {
  const ir::Code& code = routine.code->with_body();
  Outline found{.is_generator = code.kind == ir::Code::Kind::kGenerator,
                .docstring = code.docstring,
                .lambda_body = code.lambda_body};
  for (const ir::Parameter& parameter : code.parameters) {
    found.parameters.push_back({parameter.name, static_cast<std::uint8_t>(parameter.kind)});
  }
  return found;
}

Value Machine::push(Rc<Frame> entering) {
  run_->entering = std::move(entering);
  return Value::pending();
}

Value Machine::call(const Value& callee, Values arguments, Keywords keywords) {
  switch (callee.kind()) {
    case Kind::kFunction:
      return call_function(*this, callee, arguments, keywords);
    case Kind::kNative:
      return call_native(*this, callee.as_native(), arguments, keywords);
    case Kind::kMethod: {
      const auto& method = callee.as<Method>();
      return call(method.callee, prepend(method.self, arguments), keywords);
    }
    default:
      return call_object(*this, callee, arguments, keywords);
  }
}

Value Machine::initialize(const Value& instance, const Value& callee, Values arguments,
                          Keywords keywords) {
  Value result = call(callee, arguments, keywords);
  if (result.is_none()) return instance;
  if (!result.is(Kind::kPending)) {
    raise(Error::kTypeError, "__init__() should return None, not '{}'", type_name(*this, result));
  }
  if (run_->entering->purpose != Frame::Purpose::kCall) {
    unsupported("an __init__ that is no function is not modelled");
  }
  run_->entering->purpose = Frame::Purpose::kInitialize;
  run_->entering->subject = instance;
  return result;
}

Value Machine::resume(const Value& generator, const Value& message, bool thrown,
                      const Value& at_end) {
  using Phase = Generator::Phase;
  const Phase phase = read<Generator>(generator).phase;
  if (phase == Phase::kRunning)
    raise(Error::kValueError, "{} already executing", noun_for(generator));
  if (phase == Phase::kFinished) {
    if (generator.is(Kind::kCoroutine))
      raise(Error::kRuntimeError, "cannot reuse already awaited coroutine");
    if (thrown) raise(message);
    if (read<Generator>(generator).returned.is_bound())
      edit<Generator>(generator).returned = Value::none();
    return at_end;
  }
  if (phase == Phase::kFresh && !thrown && !message.is_none()) {
    raise(Error::kTypeError, "can't send non-None value to a just-started {}", noun_for(generator));
  }
  auto& running = edit<Generator>(generator);
  running.phase = Phase::kRunning;
  Rc<Frame> frame = static_cast<const SuspendedFrame&>(*running.suspension).frame;
  running.suspension = {};
  frame.edit().purpose = Frame::Purpose::kGenerate;
  frame->subject = generator;
  frame->at_end = at_end;
  if (thrown || phase == Phase::kSuspended) run_->message = message;
  run_->message_is_thrown = thrown;
  return push(std::move(frame));
}

}  // namespace everypath
