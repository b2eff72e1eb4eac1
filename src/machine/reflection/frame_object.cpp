#include "machine/reflection/frame_object.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "ir/liveness.h"
#include "machine/intrinsics.h"
#include "machine/raising.h"
#include "machine/reflection/code_object.h"
#include "machine/reflection/functions.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/unknown.h"
#include "support/utf8.h"

namespace everypath {
namespace {

class FrameObject final : public Internal {
 public:
  FrameObject(const Frame& frame, Value its_generator, Rc<const Frame> ended)
      : routine(frame.routine),
        module(frame.module),
        generator(std::move(its_generator)),
        serial(generator.is_bound() ? 0 : frame.serial),
        left(std::move(ended)) {}

  [[nodiscard]] const Type& type() const override;
  [[nodiscard]] bool is_same_as(const Internal& other) const override {
    const auto& frame = static_cast<const FrameObject&>(other);
    return routine == frame.routine && serial == frame.serial && same(generator, frame.generator);
  }
  void for_each_value(ValueVisitor visit) const override {
    visit(module);
    visit(generator);
    if (left) left->for_each_value(visit);
  }

  [[nodiscard]] bool names(const Frame& frame) const {
    return frame.routine == routine &&
           (generator.is_bound() ? same(frame.subject, generator) : frame.serial == serial);
  }

  const Routine* routine;
  Value module;
  Value generator;
  std::uint64_t serial;
  Rc<const Frame> left;
};

const Frame* running_frame(Step& step, const FrameObject& object) {
  return machine_of(step).find_frame([&](const Frame& frame) { return object.names(frame); });
}

const Frame& frame_named_by(Step& step, const FrameObject& object) {
  const Frame* frame = object.left ? object.left.get() : running_frame(step, object);
  if (!frame && object.generator.is_bound())
    frame = suspended_frame(step.read<Generator>(object.generator));
  if (!frame) step.unsupported("the state of a frame that has returned is not modelled");
  return *frame;
}

bool is_main_module(Step& step, const Frame& frame) {
  const Value* name = step.read<Module>(frame.module).globals.find("__name__");
  return frame.code().kind == ir::Code::Kind::kModule && name && name->is(Kind::kStr) &&
         constant_text(*name) == U"__main__";
}

/// Whatever is analysed was called or imported by some script, for which an empty one stands.
Value frame_of_calling_script(Machine& machine) {
  if (!machine.knows_callers()) machine.unsupported("the frame of a caller is not modelled here");
  auto module = make_rc<Module>();
  module->name = "__main__";
  module->provenance = Provenance::kLibrary;
  module->globals.set("__name__", make_str(module->name));
  const ir::Module& script = *machine.loader().compile({.filename = "<script>"}).module;
  const auto frame =
      make_rc<Frame>(machine.link(script.top_level), machine.allocate(Kind::kModule, module));
  return frame_object(*frame, frame);
}

/// The frame that CPython has `depth` places below `start`, or below the top if that is null.
Value frame_below(Machine& machine, const Frame* start, std::int64_t depth) {
  const Frame* bottom = nullptr;
  const Frame* found = machine.find_frame([&](const Frame& frame) {
    if (start == &frame) start = nullptr;
    if (start || frame.routine->is_model()) return false;
    bottom = &frame;
    return depth-- <= 0;
  });
  if (found) return frame_object(*found);
  const bool has_script = depth == 0 && !(bottom && is_main_module(machine, *bottom));
  if (!has_script && !machine.knows_callers())
    machine.unsupported("the frame of a caller is not modelled here");
  return has_script ? frame_of_calling_script(machine) : Value::none();
}

Value caller_of(Step& step, const FrameObject& object) {
  if (const Frame* running = running_frame(step, object))
    return frame_below(machine_of(step), running, 1);
  if (object.generator.is_bound() || (object.left && object.left->is_new)) return Value::none();
  step.unsupported("the caller of a frame that has ended is not modelled");
}

class FrameType final : public Type {
 public:
  constexpr FrameType() : Type("frame") {}

  Value construct(Step& step, Arguments /*arguments*/) const override {
    step.raise(Error::kTypeError, "cannot create 'frame' instances");
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    return identical(step, self, other);
  }

  Value field(Step& step, const Value& self, Name name) const override {
    const auto& object = self.as<FrameObject>();
    if (name == "f_code") return code_object(*object.routine);
    if (name == "f_back") return caller_of(step, object);
    if (name == "f_globals") return globals_in(step, object.module);
    if (name == "f_lineno" || name == "f_lasti") {
      const Frame& frame = frame_named_by(step, object);
      if (name == "f_lasti") return last_instruction(frame);
      return Int(frame.is_new ? frame.code().first_line : frame.site().span.line);
    }
    if (name == "f_trace") return Value::none();
    if (name == "f_trace_lines" || name == "f_trace_opcodes") return Bool(name == "f_trace_lines");
    return {};
  }
};

constexpr FrameType kFrameType;

const Type& FrameObject::type() const { return kFrameType; }

Value intrinsic_current_frame(Step& step, Arguments arguments) {
  const Int depth = step.enumerate(as_index(step, arguments[0]));
  return frame_below(machine_of(step), nullptr, depth.small().value_or(INT64_MAX));
}

Value intrinsic_handled_exception(Step& step, Arguments /*arguments*/) {
  Value handled = handled_exception(machine_of(step));
  if (!handled.is_bound() && !machine_of(step).knows_callers())
    step.unsupported("the exception that a caller handles is not modelled here");
  return handled.is_bound() ? handled : Value::none();
}

Value intrinsic_handled_by_caller(Step& step, Arguments /*arguments*/) {
  Value handled = handled_by_caller(machine_of(step));
  return handled.is_bound() ? handled : Value::none();
}

Value intrinsic_frame_of(Step& step, Arguments arguments) {
  const Value& generator = arguments[0];
  const Frame* frame = suspended_frame(step.read<Generator>(generator));
  if (!frame) {
    frame = machine_of(step).find_frame(
        [&](const Frame& each) { return same(each.subject, generator); });
  }
  if (!frame) return Value::none();
  return {Kind::kInternal, *make_rc<FrameObject>(*frame, generator, Rc<const Frame>())};
}

Value intrinsic_delegate_of(Step& step, Arguments arguments) {
  const Frame* frame = suspended_frame(step.read<Generator>(arguments[0]));
  if (!frame || frame->is_new || frame->instruction().b.is_absent()) return Value::none();
  return frame->registers[frame->instruction().b.index()];
}

Value intrinsic_phase_of(Step& step, Arguments arguments) {
  return Int(static_cast<std::int64_t>(step.read<Generator>(arguments[0]).phase));
}

Value intrinsic_frame_owner(Step& step, Arguments arguments) {
  const auto& object = arguments[0].as<FrameObject>();
  return make_tuple({Bool(running_frame(step, object) != nullptr),
                     object.generator.is_bound() ? object.generator : Value::none()});
}

/// For each variable its name, and its value if it has one.
Value list_variables(Step& step, const Frame& frame, std::span<const ir::Variable> variables,
                     bool are_all_live) {
  // A merge or a proof may have left anything in a register that the code no longer reads.
  std::vector<bool> live;
  if (!are_all_live && !step.is_concrete()) live = ir::live_registers(frame.code(), frame.at);
  std::vector<Value> listed;
  for (const ir::Variable& variable : variables) {
    if (variable.name.starts_with('.')) continue;
    std::vector<Value> entry{make_str(variable.name)};
    if (Value value = value_of(step, frame, variable); value.is_bound()) {
      if (value.is(Kind::kOpaque)) step.unsupported("{}", value.as<Opaque>().reason);
      const bool is_stale = !live.empty() && !live[variable.slot];
      entry.push_back(
          is_stale
              ? make_unknown(
                    step, fmt::format(
                              "the variable {}, which its function no longer uses, is not modelled",
                              variable.name))
              : std::move(value));
    }
    listed.push_back(make_tuple(std::move(entry)));
  }
  return make_tuple(std::move(listed));
}

Value intrinsic_frame_variables(Step& step, Arguments arguments) {
  const Frame& frame = frame_named_by(step, arguments[0].as<FrameObject>());
  const ir::Code& code = frame.code();
  for (const ir::InlinedScope& scope : code.inlined_scopes) {
    if (scope.begin <= frame.at && frame.at < scope.end)
      return make_tuple({Value::none(), list_variables(step, frame, scope.visible, true)});
  }
  if (code.kind == ir::Code::Kind::kModule) return make_tuple({Value::none(), Value::none()});
  if (code.kind == ir::Code::Kind::kClassBody || code.kind == ir::Code::Kind::kSnippet)
    return make_tuple(
        {frame.registers[0].is_bound() ? frame.registers[0] : Value::none(), Value::none()});
  const bool keeps_dict = code.locals != ir::kAbsent && frame.registers[code.locals].is_bound();
  return make_tuple({keeps_dict ? frame.registers[code.locals] : Value::none(),
                     list_variables(step, frame, code.variables, keeps_dict)});
}

}  // namespace

Value frame_object(const Frame& frame, Rc<const Frame> left) {
  Value generator = frame.purpose == Frame::Purpose::kGenerate ? frame.subject : Value();
  return {Kind::kInternal, *make_rc<FrameObject>(frame, std::move(generator), std::move(left))};
}

std::vector<Location> traceback_of(Step& step, const Value& exception) {
  std::vector<Location> stack;
  const Value* entry = step.read<Instance>(exception).attributes.find(kTracebackKey);
  while (entry && entry->is(Kind::kInstance) && stack.size() < step.heap().extent()) {
    const Attributes& fields = step.read<Instance>(*entry).attributes;
    const auto line =
        static_cast<std::uint32_t>(fields.find("tb_lineno")->as_int().small().value_or(0));
    stack.push_back({fields.find("tb_frame")->as<FrameObject>().routine->code, {.line = line}});
    entry = fields.find("tb_next");
  }
  return stack;
}

Int last_instruction(const Frame& frame) { return 2 * std::int64_t{frame.at}; }

Natives frame_intrinsics() {
  static constexpr auto kTable = std::to_array<Native>({
      {"current_frame", intrinsic_current_frame, 1, 1},
      {"handled_exception", intrinsic_handled_exception, 0, 0},
      {"handled_by_caller", intrinsic_handled_by_caller, 0, 0},
      {"frame_of", intrinsic_frame_of, 1, 1},
      {"delegate_of", intrinsic_delegate_of, 1, 1},
      {"phase_of", intrinsic_phase_of, 1, 1},
      {"frame_owner", intrinsic_frame_owner, 1, 1},
      {"frame_variables", intrinsic_frame_variables, 1, 1},
      {"traceback_type", [](Step&, Arguments) { return Value(traceback_type()); }, 0, 0},
  });
  return kTable;
}

}  // namespace everypath
