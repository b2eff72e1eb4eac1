#include "analysis/inputs/annotations.h"

#include <algorithm>

#include "analysis/inputs/decorators.h"
#include "analysis/inputs/histories/history.h"
#include "analysis/inputs/objects.h"
#include "analysis/inputs/types/type_reader.h"
#include "explore/search.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "support/ranges.h"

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

bool mentions(const std::vector<ir::Clause>& clauses, const std::string& name) {
  return std::ranges::any_of(clauses, [&](const ir::Clause& clause) {
    return std::ranges::any_of(clause.code->parameters, [&](const ir::Parameter& parameter) {
      return parameter.name == name || parameter.name == "__old__";
    });
  });
}

bool is_used(Machine& machine, const Subject& subject, const Value& function,
             std::size_t position) {
  const ir::Contract& contract = subject.code->contract;
  const std::string& name = subject.inputs[position].name;
  return subject.is_top_level() || !same(function, subject.callee) ||
         reads_parameter(*subject.code, position) || mentions(contract.pre, name) ||
         mentions(contract.post, name) || subject.contracts.size() > 1 ||
         (position == 0 && subject.owner.is_bound() &&
          !invariants_of_class(machine, subject.owner).empty());
}

SymbolicTypeRef no_items(Kind kind) {
  const SymbolicTypeRef nothing = SymbolicType::one_of({});
  return kind == Kind::kTuple ? SymbolicType::tuple({})
                              : SymbolicType::table(kind, {nothing, nothing});
}

/// A keyword that is passed on must have a constant name.
SymbolicTypeRef of_keywords(const Subject& subject, const Input& input, const Value& function,
                            SymbolicTypeRef item) {
  const bool passes_them_on =
      !same(function, subject.callee) ||
      std::ranges::any_of(subject.code->instructions, [](const ir::Instruction& each) {
        return each.opcode == ir::Opcode::kCallSpread && !each.c.is_absent();
      });
  if (!passes_them_on)
    return SymbolicType::table(Kind::kDict, {SymbolicType::str(), std::move(item)});
  auto none = make_rc<SymbolicType>();
  none->form = SymbolicType::Form::kRecord;
  none->kind = Kind::kDict;
  none->text = "dict";
  none->approximation = Approximation::kUnder;
  none->caveat = fmt::format("no keywords are tried for **{}", input.name);
  return none;
}

SymbolicTypeRef read_input(Session& session, const Subject& subject, TypeReader& reader,
                           const Value& function, std::size_t position) {
  const Input& input = subject.inputs[position];
  const AnnotationScope scope{subject.module, subject.owner};
  const result::Bindings& flags = session.options.inputs;
  const auto flag = std::ranges::find(flags, input.name, &result::Binding::name);
  if (flag != flags.end()) return reader.of_text(flag->text, scope);
  if (subject.is_top_level()) {
    const std::string type = declared_type(subject, position);
    if (!type.empty()) return reader.of_text(type, scope);
    throw NotModelled{
        fmt::format("{0} has no type; annotate it, or pass --input {0}:TYPE", input.name),
        subject.location()};
  }
  if (SymbolicTypeRef receiver = position == 0 ? reader.of_receiver() : SymbolicTypeRef())
    return receiver;
  if (SymbolicTypeRef option =
          subject.command.is_bound() ? reader.of_option(input.name) : SymbolicTypeRef())
    return option;
  const bool takes_rest = input.kind == ParameterKind::kVarPositional;
  if (!takes_rest && input.kind != ParameterKind::kVarKeyword)
    return reader.of_parameter(function, position, subject.owner);
  if (!input.is_used) return no_items(takes_rest ? Kind::kTuple : Kind::kDict);
  SymbolicTypeRef item = reader.of_parameter(function, position, subject.owner);
  return takes_rest ? SymbolicType::sequence(Kind::kTuple, item)
                    : of_keywords(subject, input, function, item);
}

bool may_be_one_object(const SymbolicType& first, const SymbolicType& second) {
  return std::ranges::any_of(first.options(), [&](const SymbolicTypeRef& mine) {
    const bool is_mutable = mine->kind == Kind::kList || mine->kind == Kind::kDict ||
                            mine->kind == Kind::kSet || mine->instance_of.is_bound();
    return is_mutable && mine->form != SymbolicType::Form::kConstant &&
           std::ranges::any_of(second.options(), [&](const SymbolicTypeRef& theirs) {
             return mine->describe() == theirs->describe();
           });
  });
}

/// Whether `==` and the keys of a dict tell its values apart by their identity.
bool is_equal_only_to_itself(Machine& machine, const SymbolicType& type) {
  return std::ranges::any_of(type.options(), [&](const SymbolicTypeRef& option) {
    return option->instance_of.is_bound() && option->kind == Kind::kInstance &&
           &built_in_base(machine, option->instance_of) == &object_type() &&
           !find_override(machine, option->instance_of, "__eq__").is_bound();
  });
}

/// That two inputs are one object only shows if the function changes it, or asks.
void add_aliases(Machine& machine, SideEffects& effects, const Value& function, Subject& subject) {
  // `post[a]` could never hold of a `b` that may be `a`.
  const auto limits_changes = [](const WrittenContract& each) {
    return each->mutation.has_value();
  };
  if (std::ranges::any_of(subject.contracts, limits_changes)) return;
  const bool asks = std::ranges::any_of(effects.reached_from(function), [&](const Value& each) {
    return effects.of(each).compares_identities;
  });
  for (std::size_t at = 0; at < subject.inputs.size(); ++at) {
    Input& input = subject.inputs[at];
    for (std::size_t earlier = 0; earlier < at && input.is_used; ++earlier) {
      const Input& other = subject.inputs[earlier];
      const bool is_plain = input.kind != ParameterKind::kVarKeyword;
      if (!is_plain || !other.is_used || !may_be_one_object(*other.type, *input.type)) continue;
      if (asks || is_equal_only_to_itself(machine, *input.type) ||
          effects.may_change(function, at) || effects.may_change(function, earlier)) {
        input.possible_aliases.push_back(earlier);
      }
    }
  }
}

bool overrides_library(Machine& machine, const Subject& subject) {
  if (!subject.owner.is(Kind::kClass) || !is_wholly_intact(machine, subject.owner)) return false;
  const Name name = machine.intern(subject.code->name);
  return std::ranges::any_of(machine.read<Class>(subject.owner).ancestors, [&](const Value& base) {
    return base.is(Kind::kClass) && machine.read<Class>(base).provenance != Provenance::kProject &&
           find_own(machine, base, name).is_bound();
  });
}

/// The `inv:` of a method's class, and those of the subclasses that inherit the method.
std::vector<ClassInvariant> invariants_to_keep(Machine& machine, const Subject& subject) {
  if (receiver_of(machine, subject) != Receiver::kObject || subject.code->name == "__del__" ||
      subject.is_validator())
    return {};
  std::vector<ClassInvariant> kept = invariants_of_class(machine, subject.owner);
  for (const ClassInvariant& assumed : subject.inputs[0].invariants) {
    if (!contains(kept, assumed.clause, &ClassInvariant::clause)) kept.push_back(assumed);
  }
  return kept;
}

}  // namespace

SymbolicTypeRef type_of_annotation(Session& session, State& state, const Value& module,
                                   std::string_view text) {
  const Ending evaluated =
      perform(session.machine, state, [&] { return session.evaluate(text, module); });
  SymbolicTypeRef type;
  if (evaluated.is(Ending::Kind::kReturn)) {
    look_at(session.machine, state,
            [&] { type = type_of_builtin_annotation(session.machine, evaluated.value); });
  }
  return type;
}

void declare_inputs(Session& session, Subject& subject, Circumstances circumstances) {
  check_flag_names(session.options, subject);
  Machine& machine = session.machine;
  const Ending ending = perform(machine, subject.state, [&] {
    const Value function = subject.is_top_level() ? Value() : written_function(machine, subject);
    if (function.is_bound()) look_past_decorators(session, subject, function, circumstances);
    SideEffects effects(session, subject.effects);
    TypeReader reader(session, subject, function, effects, circumstances);
    if (subject.is_validator()) subject.inputs.resize(1);  // the constructor passes the others
    for (std::size_t at = 0; at < subject.inputs.size(); ++at) {
      subject.inputs[at].is_used = is_used(machine, subject, function, at);
      subject.inputs[at].type = read_input(session, subject, reader, function, at);
      // A decorator can tell a default from the same value given.
      if (function.is_bound() && same(function, subject.callee))
        subject.inputs[at].fallback = reader.fallback_of(function, at);
    }
    const bool is_python = subject.code->module->language == ir::Module::Language::kPython;
    if (circumstances.histories && function.is_bound())
      add_object_histories(machine, reader, effects, subject);
    if (circumstances.shared_state && function.is_bound() && is_python) {
      add_global_history(machine, reader, effects, function, subject);
      add_aliases(machine, effects, function, subject);
    }
    subject.definitions = reader.finish(subject.all_types());
    for (Input& input : subject.inputs) {
      if (!subject.is_validator()) input.invariants = invariants_within(machine, *input.type);
    }
    subject.kept_invariants = invariants_to_keep(machine, subject);
    subject.receiver = receiver_of(machine, subject);
    subject.overrides_library = overrides_library(machine, subject);
    subject.assumptions.insert(subject.assumptions.end(), reader.assumptions().begin(),
                               reader.assumptions().end());
    return Value::none();
  });
  if (!ending.is(Ending::Kind::kReturn)) {
    const bool is_explained = ending.is(Ending::Kind::kUnsupported);
    throw NotModelled{is_explained ? ending.message : "the types of its inputs are not modelled",
                      subject.location()};
  }
}

}  // namespace everypath
