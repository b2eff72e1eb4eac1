#include "analysis/triage/parts.h"

#include <algorithm>

#include "analysis/inputs/effects/project_code.h"
#include "explore/search.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"

namespace everypath {
namespace {

class Dissector {
 public:
  explicit Dissector(Machine& machine) : machine_(machine) {}

  void add(Witness& value, Part::Role role, bool is_component = false) {
    using enum SymbolicType::Form;
    const SymbolicType& type = *value.type;
    if (type.form == kInt || type.form == kFloat || type.form == kSequence || type.form == kTable)
      anatomy.parts.push_back({&value, role, is_component});
    const bool is_data = role <= Part::Role::kField;
    if (is_hand_built(type)) {
      anatomy.has_hand_built_object = true;
      anatomy.has_hand_built_argument |= is_data;
      role = Part::Role::kSetUp;
    } else if (is_record(type)) {
      role = is_data ? Part::Role::kField : role;
    } else if (type.is_object()) {
      is_component = true;
    } else if (is_data && role != Part::Role::kField) {
      role = Part::Role::kItem;
    }
    add_contents(value, role, is_component);
  }

  /// It is the project's own, even where a stand-in completes an abstract class.
  void add_receiver(Witness& value) {
    if (!value.type->is_object()) return;
    anatomy.has_hand_built_object |= !is_record(*value.type);
    add_contents(value, is_record(*value.type) ? Part::Role::kField : Part::Role::kSetUp);
  }

  void add_contents(Witness& value, Part::Role role, bool is_component = false) {
    for (Witness& part : value.parts) add(part, role, is_component);
  }

  Anatomy anatomy;

 private:
  bool is_of_the_project(const SymbolicType& type) {
    return type.is_object() && type.value.is(Kind::kClass) && is_intact(machine_, type.value) &&
           machine_.read<Class>(type.value).provenance == Provenance::kProject;
  }

  /// A dataclass or its like, whose fields are declared.
  bool is_record(const SymbolicType& type) {
    if (type.form == SymbolicType::Form::kRecord) return true;
    const auto has = [&](Name mark) { return find_in_type(machine_, type.value, mark).is_bound(); };
    return is_of_the_project(type) &&
           (has("__dataclass_fields__") || has("__attrs_attrs__") || has("model_config"));
  }

  bool is_hand_built(const SymbolicType& type) {
    return is_of_the_project(type) && !is_record(type);
  }

  Machine& machine_;
};

bool has_default(const Subject& subject, const Input& input) {
  return std::ranges::any_of(subject.code->parameters, [&](const ir::Parameter& parameter) {
    return parameter.name == input.name && parameter.has_default;
  });
}

}  // namespace

Anatomy anatomy_of(Session& session, const Subject& subject, Trial& trial) {
  using enum Part::Role;
  Dissector dissector(session.machine);
  const std::size_t main = subject.receiver == Receiver::kNone ? 0 : 1;
  look_at(session.machine, subject.state, [&] {
    for (std::size_t at = 0; at < trial.inputs.size(); ++at) {
      const Input& input = subject.inputs[at];
      Witness& value = trial.inputs[at];
      if (at == 0 && subject.is_validator()) {
        dissector.add_contents(value, kArgument);
      } else if (!input.is_used || (at == 0 && subject.is_constructor())) {
        continue;
      } else if (at < main) {
        dissector.add_receiver(value);
      } else if (input.kind == ParameterKind::kVarPositional && at != main) {
        dissector.add_contents(value, kArgument);
      } else if (input.kind == ParameterKind::kVarKeyword) {
        dissector.add_contents(value, kOption);
      } else {
        dissector.add(value, at == main                    ? kMain
                             : has_default(subject, input) ? kOption
                                                           : kArgument);
      }
    }
    for (Witness& history : trial.histories) dissector.add_contents(history, kSetUp);
    for (Trial::Choice& choice : trial.choices) dissector.add(choice.value, kWorld);
  });
  return std::move(dissector.anatomy);
}

}  // namespace everypath
