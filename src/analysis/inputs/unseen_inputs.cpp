#include "analysis/inputs/unseen_inputs.h"

#include <algorithm>
#include <memory>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/inputs/effects/side_effects.h"
#include "analysis/inputs/effects/sure_attributes.h"
#include "analysis/inputs/histories/history.h"
#include "explore/search.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/ranges.h"

namespace everypath {
namespace {

bool is_dear(const SymbolicType& type) {
  bool is_found = false;
  type.for_each_part([&](const SymbolicType& part) {
    is_found |= part.approximation || part.form == SymbolicType::Form::kUnbuildable ||
                (part.form == SymbolicType::Form::kBuilt && part.instance_of.is_bound());
  });
  return is_found;
}

SymbolicTypeRef made_by(Machine& machine, Name maker, const std::vector<Value>& arguments) {
  auto type = make_rc<SymbolicType>();
  type->form = SymbolicType::Form::kBuilt;
  type->kind = Kind::kInstance;
  type->value = machine.prelude_function(maker);
  type->text = "object";
  for (const Value& argument : arguments) {
    type->names.emplace_back();
    type->parts.push_back(SymbolicType::constant(argument, "..."));
  }
  return type;
}

/// Finds the attributes that a method uses of an instance of one class.
class AttributeUses {
 public:
  AttributeUses(Machine& machine, SideEffects& effects, Value type)
      : machine_(machine), effects_(effects), type_(std::move(type)) {}

  /// Whether each instance has those that it reads, and it does nothing else with its object.
  bool suffice_for(const Value& method) {
    const bool has_hooks =
        find_override(machine_, type_, "__getattribute__").is_bound() ||
        find_override(machine_, type_, "__setattr__").is_bound() ||
        find_override(machine_, class_of(machine_, type_), "__call__").is_bound();
    const bool is_plain =
        &built_in_base(machine_, type_) == &object_type() || is_exception_class(machine_, type_);
    if (has_hooks || !is_plain || !add_uses_of(method)) return false;
    const std::set<std::string_view> assigned = attributes_always_assigned(machine_, type_);
    return std::ranges::all_of(read_, [&](std::string_view name) {
      const bool has_default = !is_slot(name) && member_named(name).is_bound();
      return effects_.keeps_attribute(type_, name) &&
             (has_default || (assigned.contains(name) && !effects_.may_skip_constructor(type_)));
    });
  }

  [[nodiscard]] Value names() const {
    std::vector<Value> names;
    for (const std::string_view name : read_) names.push_back(make_str(name));
    return make_tuple(std::move(names));
  }

 private:
  Value member_named(std::string_view name) {
    return find_in_type(machine_, type_, machine_.intern(name));
  }

  bool is_slot(std::string_view name) {
    return contains(machine_.read<Class>(type_).slots, Name(name)) &&
           functions_in(machine_, member_named(name)).empty();
  }

  bool add_uses_of(const Value& method) {
    if (!method.is(Kind::kFunction) || !is_intact(machine_, method)) return false;
    if (!seen_.insert(method.ref()).second) return true;
    const ir::Code& code = machine_.read<Function>(method).routine->code->with_body();
    if (code.parameters.empty() || code.parameters[0].kind > ParameterKind::kPositionalOrKeyword ||
        code.locals != ir::kAbsent)
      return false;
    const auto is_it = [](ir::Operand operand) {
      return !operand.is_absent() && operand.is_register() && operand.index() == 0;
    };
    return std::ranges::all_of(code.instructions, [&](const ir::Instruction& each) {
      if (each.target == 0 || is_it(each.b) || is_it(each.c) ||
          (each.list != ir::kAbsent && std::ranges::any_of(code.lists[each.list].operands, is_it)))
        return false;
      if (!is_it(each.a)) return true;
      const bool reads = each.opcode == ir::Opcode::kGetAttribute;
      if (reads || each.opcode == ir::Opcode::kSetAttribute)
        return add_use(code.names[each.index], reads);
      // What the subject returns goes to its caller, who is not followed.
      return each.opcode == ir::Opcode::kReturn && seen_.size() == 1 && !code.is_resumable();
    });
  }

  bool add_use(std::string_view name, bool reads) {
    if (name == "__class__")
      return reads && !find_override(machine_, type_, "__class__").is_bound();
    const Value member = member_named(name);
    if (name.starts_with("__") || !is_intact(machine_, member)) return false;
    if (member.is(Kind::kInstance) && type_name(machine_, member) == "property")
      return reads && add_uses_of(find_own_attribute(machine_, member, "fget"));
    const bool is_data = !member.is_bound() || is_slot(name) || member.kind() <= Kind::kTuple ||
                         member.is(Kind::kList) || member.is(Kind::kDict);
    if (is_data && reads) read_.insert(name);
    return is_data;
  }

  Machine& machine_;
  SideEffects& effects_;
  Value type_;
  std::set<Ref> seen_;
  std::set<std::string_view> read_;
};

/// Null unless that will do for each class that inherits the method.
SymbolicTypeRef unseen_receiver(Machine& machine, SideEffects& effects, const Subject& subject) {
  std::vector<Value> family{subject.owner};
  for (const Value& type : effects.project().classes()) {
    const std::vector<Value>& ancestors = machine.read<Class>(type).ancestors;
    if (std::ranges::any_of(ancestors, [&](const Value& it) { return same(it, subject.owner); }))
      family.push_back(type);
  }
  auto options = make_rc<SymbolicType>(*SymbolicType::one_of({}));
  for (const Value& type : family) {
    if (!is_wholly_intact(machine, type)) return {};
    AttributeUses uses(machine, effects, type);
    if (!uses.suffice_for(subject.callee)) return {};
    options->parts.push_back(
        made_by(machine, "runtime.inputs.with_unseen_state", {type, uses.names()}));
  }
  return options;
}

}  // namespace

std::optional<Subject> with_unseen_inputs(Session& session, const Subject& subject) {
  const auto has_history = [&](std::size_t at) {
    return contains(subject.histories, at, &History::input);
  };
  const auto has_clauses = [](const WrittenContract& each) { return !each->empty(); };
  const auto has_invariants = [](const Input& input) { return !input.invariants.empty(); };
  if (subject.is_top_level() || subject.is_validator() || !subject.kept_invariants.empty() ||
      std::ranges::any_of(subject.contracts, has_clauses) ||
      std::ranges::any_of(subject.inputs, has_invariants))
    return std::nullopt;
  // The gap of a context manager is kept as a history of globals, and those may be dropped below.
  const auto has_gap = [](const History& each) { return !each.input && !each.gap.empty(); };
  if (subject.path_to_callee.ends_with(".__wrapped__") &&
      std::ranges::any_of(subject.histories, has_gap))
    return std::nullopt;
  std::vector<std::size_t> dear;
  for (std::size_t at = subject.is_constructor() ? 1 : 0; at < subject.inputs.size(); ++at) {
    const Input& input = subject.inputs[at];
    if (input.is_used && input.kind != ParameterKind::kVarPositional &&
        input.kind != ParameterKind::kVarKeyword && (has_history(at) || is_dear(*input.type)))
      dear.push_back(at);
  }
  if (dear.empty()) return std::nullopt;

  Subject open = subject;
  bool needs_globals = true;
  Machine& machine = session.machine;
  const Ending ending = perform(machine, open.state, [&] {
    if (!subject.callee.is(Kind::kFunction) ||
        machine.read<Function>(subject.callee).routine->code != subject.code)
      return Value(Bool(false));
    SideEffects effects(session, subject.effects);
    for (const std::size_t at : dear) {
      const bool is_receiver = at == 0 && subject.receiver == Receiver::kObject;
      open.inputs[at].type = is_receiver ? unseen_receiver(machine, effects, subject)
                                         : made_by(machine, "runtime.inputs.unseen", {});
      if (!open.inputs[at].type) return Value(Bool(false));
    }
    const bool has_global_history = !subject.histories.empty() && !subject.histories[0].input;
    needs_globals = has_global_history && reads_changing_globals(machine, effects, subject.callee);
    return Value(Bool(true));
  });
  if (!ending.is(Ending::Kind::kReturn) || !same(ending.value, Bool(true))) return std::nullopt;
  // The methods of an object that is really made may read globals too.
  for (std::size_t at = 0; at < subject.inputs.size(); ++at) {
    if (!subject.inputs[at].is_used || contains(dear, at)) continue;
    subject.inputs[at].type->for_each_part(
        [&](const SymbolicType& part) { needs_globals |= part.kind >= Kind::kFunction; });
  }
  std::erase_if(open.histories, [&](const History& history) {
    return history.input ? contains(dear, *history.input) : !needs_globals;
  });
  for (Input& input : open.inputs) {
    input.name += " unseen";  // a session has one symbolic value of each name
    std::erase_if(input.possible_aliases,
                  [&](std::size_t earlier) { return contains(dear, earlier); });
  }
  for (const std::size_t at : dear) open.inputs[at].possible_aliases.clear();
  return open;
}

}  // namespace everypath
