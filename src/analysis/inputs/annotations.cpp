#include "analysis/inputs/annotations.h"

#include <algorithm>

#include "analysis/inputs/objects.h"
#include "analysis/inputs/shape_reader.h"
#include "explore/search.h"
#include "model/classes/attributes.h"

namespace everypath {
namespace {

std::string declared_type(const Subject& subject, std::size_t position) {
  const std::vector<ir::Input>& declared = subject.code->module->inputs;
  const auto found = std::ranges::find(declared, subject.inputs[position].name, &ir::Input::name);
  return found == declared.end() ? "" : found->annotation;
}

void check_flag_names(const Options& options, const Subject& subject) {
  for (const result::Binding& flag : options.inputs) {
    if (!options.shared_by_targets &&
        std::ranges::find(subject.inputs, flag.name, &Input::name) == subject.inputs.end()) {
      throw UsageError(fmt::format("--input: {} has no parameter {}", subject.name, flag.name));
    }
  }
}

/// The function that the subject's code belongs to, inside any decorators; else unbound.
Value written_function(Machine& machine, const Subject& subject) {
  Value function = unwrapped(machine, subject.callee);
  const bool is_it = function.is(Kind::kFunction) &&
                     machine.read<Function>(function).routine->code == subject.code;
  if (is_it) return function;
  auto bare = make_rc<Function>();
  bare->routine = &machine.link(*subject.code);
  bare->module = subject.module;
  return machine.allocate(Kind::kFunction, bare);
}

/// Null with nothing to go on.
ShapeRef read_input(Session& session, const Subject& subject, ShapeReader& reader,
                    std::size_t position) {
  const Input& input = subject.inputs[position];
  const AnnotationScope scope{subject.module, subject.owner};
  const result::Bindings& flags = session.options.inputs;
  const auto flag = std::ranges::find(flags, input.name, &result::Binding::name);
  if (flag != flags.end()) return reader.of_text(flag->text, scope);
  if (subject.is_top_level()) {
    const std::string type = declared_type(subject, position);
    return type.empty() ? ShapeRef() : reader.of_text(type, scope);
  }
  if (ShapeRef receiver = position == 0 ? reader.of_receiver() : ShapeRef()) return receiver;
  ShapeRef shape = reader.of_parameter(written_function(session.machine, subject), position, scope);
  if (shape && input.kind == ir::Parameter::Kind::kVarPositional)
    return Shape::sequence(Kind::kTuple, shape);
  if (shape && input.kind == ir::Parameter::Kind::kVarKeyword)
    return Shape::table(Kind::kDict, {Shape::str(), shape});
  return shape;
}

void declare_input(Session& session, Subject& subject, ShapeReader& reader, std::size_t position) {
  Input& input = subject.inputs[position];
  try {
    input.shape = reader.unfold([&] { return read_input(session, subject, reader, position); });
  } catch (NotModelled& refusal) {
    refusal.what += fmt::format("; pass --input {}:TYPE", input.name);
    throw;
  }
  if (!input.shape) {
    throw NotModelled{
        fmt::format("{0} has no type; annotate it, or pass --input {0}:TYPE", input.name),
        subject.location()};
  }
  input.is_guessed = reader.take_guessed();
  input.invariants = invariants_within(session.machine, *input.shape);
}

/// The `inv:` of a method's class, and those of the subclasses that inherit the method.
std::vector<ClassInvariant> invariants_to_keep(Machine& machine, const Subject& subject) {
  if (receiver_of(machine, subject) != Receiver::kObject || subject.code->name == "__del__")
    return {};
  std::vector<ClassInvariant> kept = invariants_of_class(machine, subject.owner);
  for (const ClassInvariant& assumed : subject.inputs[0].invariants) {
    if (std::ranges::count(kept, assumed.clause, &ClassInvariant::clause) == 0)
      kept.push_back(assumed);
  }
  return kept;
}

}  // namespace

ShapeRef shape_of_annotation(Session& session, State& state, const Value& module,
                             std::string_view text) {
  const Ending evaluated =
      perform(session.machine, state, [&] { return session.evaluate(text, module); });
  ShapeRef shape;
  if (evaluated.is(Ending::Kind::kReturn)) {
    look_at(session.machine, state,
            [&] { shape = shape_of_builtin_annotation(session.machine, evaluated.value); });
  }
  return shape;
}

void declare_inputs(Session& session, Subject& subject, Heirs heirs) {
  check_flag_names(session.options, subject);
  ShapeReader reader(session, subject, heirs);
  const Ending ending = perform(session.machine, subject.state, [&] {
    for (std::size_t at = 0; at < subject.inputs.size(); ++at)
      declare_input(session, subject, reader, at);
    subject.kept_invariants = invariants_to_keep(session.machine, subject);
    return Value::none();
  });
  if (!ending.is(Ending::Kind::kReturn)) {
    const bool is_explained = ending.is(Ending::Kind::kUnsupported);
    throw NotModelled{is_explained ? ending.message : "the types of its inputs are not modelled",
                      subject.location()};
  }
  subject.assumptions.insert(subject.assumptions.end(), reader.assumptions().begin(),
                             reader.assumptions().end());
}

}  // namespace everypath
