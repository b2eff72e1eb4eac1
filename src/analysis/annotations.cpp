#include "analysis/annotations.h"

#include <algorithm>

#include "explore/search.h"

namespace everypath {
namespace {

std::string declared_type(const Subject& subject, std::size_t position) {
  if (!subject.is_top_level()) return subject.code->parameters[position].annotation;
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

void declare_inputs(Session& session, Subject& subject) {
  const result::Bindings& flags = session.options.inputs;
  check_flag_names(session.options, subject);
  for (std::size_t at = 0; at < subject.inputs.size(); ++at) {
    Input& input = subject.inputs[at];
    const auto flag = std::ranges::find(flags, input.name, &result::Binding::name);
    const std::string type = flag == flags.end() ? declared_type(subject, at) : flag->text;
    if (type.empty()) {
      throw NotModelled{
          fmt::format("{0} has no type; annotate it, or pass --input {0}:TYPE", input.name),
          subject.location()};
    }
    input.shape = shape_of_annotation(session, subject.state, subject.module, type);
    if (!input.shape) {
      throw NotModelled{fmt::format("the type {1} of {0} is not modelled; pass --input {0}:TYPE",
                                    input.name, type),
                        subject.location()};
    }
    if (input.kind == ir::Parameter::Kind::kVarPositional && flag == flags.end()) {
      input.shape = Shape::sequence(Kind::kTuple, input.shape);
    } else if (input.kind == ir::Parameter::Kind::kVarKeyword && flag == flags.end()) {
      input.shape = Shape::table(Kind::kDict, {Shape::str(), input.shape});
    }
  }
}

}  // namespace everypath
