#include "analysis/inputs/given_input.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "analysis/subject/failures/wording.h"
#include "support/ranges.h"
#include "unparse/unparser.h"
#include "unparse/witnesses/assignment.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

/// Gives the value as it prints, or throws `UsageError` with `context` first.
std::string assign_literal(Session& session, const Subject& subject, const SymbolicInput& root,
                           const std::string& literal, Model& model, std::string_view context) {
  Machine& machine = session.machine;
  Leaf leaf{subject.state};
  leaf.ending =
      perform(machine, leaf.state, [&] { return session.evaluate(literal, subject.module); });
  if (!leaf.ending.is(Ending::Kind::kReturn)) {
    throw UsageError(fmt::format("{}: {}", context, describe(session, leaf).message));
  }
  std::string printed;
  look_at(machine, leaf.state, [&] {
    if (!machine.is_concrete() || !assign_input(machine, root, leaf.ending.value, model)) {
      throw UsageError(
          fmt::format("{}: expected a value of type {}; pass --input {}:TYPE for another", context,
                      root.type().describe(), root.root().name));
    }
    printed = literal_of(machine, leaf.ending.value);
  });
  return printed;
}

}  // namespace

Model given_input(Session& session, const Subject& subject,
                  const std::vector<const SymbolicInput*>& roots, const result::Bindings& given,
                  const std::optional<Model>& rest) {
  const std::string_view flag = rest ? "--arg" : "--at";
  for (const result::Binding& binding : given) {
    if (!session.options.shared_by_targets &&
        !contains(subject.inputs, binding.name, &Input::name)) {
      throw UsageError(fmt::format("{}: {} has no parameter {}", flag, subject.name, binding.name));
    }
  }
  Model model = rest.value_or(Model());
  for (const SymbolicInput* root : roots) {
    const std::string& name = root->root().name;
    const auto binding = std::ranges::find(given, name, &result::Binding::name);
    if (binding == given.end()) {
      if (rest) continue;
      throw UsageError(
          fmt::format("{0} needs a value for {1}: pass --at {1}=LITERAL", subject.name, name));
    }
    const std::string context = fmt::format("{} {}={}", flag, name, binding->text);
    const std::string printed =
        assign_literal(session, subject, *root, binding->text, model, context);
    if (!root->type().contains(SymbolicType::Form::kBuilt)) continue;
    Model scratch;
    if (printed !=
        assign_literal(session, subject, *root, literal_at(*root, model), scratch, context)) {
      throw UsageError(context +
                       ": the arguments of its constructor cannot be read off the object");
    }
  }
  return model;
}

}  // namespace everypath
