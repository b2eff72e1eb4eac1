#include "analysis/inputs/histories/steps.h"

#include <utility>

#include "machine/calls/calls.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

/// The functions that tell whether a call meets the `pre:` of `function`.
Value preconditions_of(Machine& machine, const Value& function) {
  const Function defined = machine.read<Function>(function);
  std::vector<Value> tests;
  for (const ir::Clause& clause : defined.routine->code->with_body().contract.pre)
    tests.push_back(make_function(machine, *clause.code, defined.module, {}));
  return make_tuple(std::move(tests));
}

/// The names of the exceptions that are no failure of the function, whoever raises them.
Value announced_errors(Machine& machine, const ir::Code& code) {
  std::vector<Value> names;
  const Announcements announced(machine, code.with_body(), {});
  for (const std::string& name : announced.names()) names.push_back(make_str(name));
  for (const ir::Clause& clause : code.contract.raises)
    names.push_back(make_str(clause.text.substr(clause.text.rfind('.') + 1)));
  return make_tuple(std::move(names));
}

}  // namespace

SymbolicTypeRef step_type(Machine& machine, const Operation& operation,
                          const TypeReader::Signature& signature, Notation notation) {
  const auto constant = [](Value value) { return SymbolicType::constant(std::move(value), ""); };
  const ir::Code& code = *machine.read<Function>(operation.function).routine->code;
  std::vector<Value> keywords;
  std::vector<Value> parameters;
  for (const TypeReader::Field& field : signature.fields) keywords.push_back(make_str(field.name));
  for (const ir::Parameter& parameter : code.parameters)
    parameters.push_back(make_str(parameter.name));
  auto step = make_rc<SymbolicType>(*SymbolicType::tuple({constant(make_tuple(
      {operation.member, make_str(operation.name.text()), make_str(operation.way),
       make_tuple(std::move(keywords)), make_tuple(std::move(parameters)),
       preconditions_of(machine, operation.function), announced_errors(machine, code)}))}));
  step->names = {""};
  step->fallbacks = {{}};
  for (const TypeReader::Field& field : signature.fields) {
    step->names.push_back(field.name);
    step->parts.push_back(field.type);
    step->fallbacks.push_back(same(operation.member, operation.function) ? field.fallback
                                                                         : SymbolicTypeRef());
  }
  if (operation.way == "call") {
    notation.pieces.insert(
        notation.pieces.end(),
        {{.text = "("}, {.kind = Notation::Piece::Kind::kArguments}, {.text = ")"}});
  } else if (operation.way == "delete") {
    notation.pieces = {{.text = fmt::format(".__delattr__('{}')", operation.name.text())}};
  } else if (operation.way == "set") {
    notation.pieces.insert(notation.pieces.end(),
                           {{.text = " = "}, {.kind = Notation::Piece::Kind::kPart, .part = 1}});
  }
  step->notation = std::move(notation);
  step->text = code.qualified_name;
  step->value = operation.function;  // which tells two steps apart
  if (!signature.is_complete) {
    step->approximation = Approximation::kUnder;
    step->caveat = fmt::format("not all arguments of {}() are tried", code.qualified_name);
  }
  return step;
}

bool runs_when_called(Machine& machine, const Value& function) {
  return !machine.read<Function>(function).routine->code->is_resumable();
}

History history_of(std::vector<SymbolicTypeRef> steps, std::string gap) {
  if (steps.size() > kMostSteps) {
    steps.resize(kMostSteps);
    gap = fmt::format("only {} of the calls that may come before it are tried", kMostSteps);
  }
  return {.steps = SymbolicType::sequence(Kind::kTuple, SymbolicType::one_of(steps)),
          .gap = std::move(gap)};
}

}  // namespace everypath
