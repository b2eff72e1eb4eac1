#include "analysis/subject/subject.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/snapshots/snapshots.h"
#include "analysis/subject/failures/wording.h"
#include "explore/search.h"
#include "machine/calls/calls.h"
#include "machine/formulas/summary.h"
#include "machine/importing/modules.h"
#include "model/classes/hierarchy.h"
#include "model/errors/exceptions.h"
#include "model/memory/reachability.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"
#include "model/unknown.h"
#include "support/mangling.h"
#include "support/utf8.h"

namespace everypath {
namespace {

/// Throws `NotModelled` if there is none.
Value returned_value(const Ending& ending, const Subject& subject) {
  if (ending.is(Ending::Kind::kReturn)) return ending.value;
  const bool is_explained = ending.is(Ending::Kind::kUnsupported);
  throw NotModelled{is_explained ? ending.message : "it is not defined once its module is imported",
                    subject.location()};
}

/// The value that a concrete action gives. Throws `NotModelled` if it gives none.
Value settled(Session& session, Subject& subject, Action action) {
  return returned_value(perform(session.machine, subject.state, action), subject);
}

[[noreturn]] void refuse_failed_import(Session& session, const Subject& subject,
                                       const Ending& ending) {
  const result::Ending raised = describe(session, Leaf{subject.state, ending});
  throw NotModelled{fmt::format("importing its module raises {}{}{}", raised.exception,
                                raised.message.empty() ? "" : ": ", raised.message),
                    ending.where.code ? ending.where : subject.location()};
}

Value member_of(Machine& machine, const Value& holder, Name name) {
  const Value* found = nullptr;
  if (holder.is(Kind::kModule)) found = machine.read<Module>(holder).globals.find(name);
  if (holder.is(Kind::kClass)) found = machine.read<Class>(holder).attributes.find(name);
  if (holder.is(Kind::kInstance)) found = machine.read<Instance>(holder).attributes.find(name);
  if (!found) machine.unsupported("it is not defined once its module is imported");
  require_known(machine, *found);
  return *found;
}

/// The function inside a static method, a class method, a property or a command of `click`.
/// `path` gets what leads there, where reading the member does not.
Value without_descriptor(Machine& machine, const Value& member, bool is_in_class,
                         std::string& path) {
  if (!member.is(Kind::kInstance)) return member;
  // A decorator that is a class may keep its function as `func` too, and its `__call__` must run.
  const bool is_callable = find_in_type(machine, class_of(machine, member), "__call__").is_bound();
  const Attributes& attributes = machine.read<Instance>(member).attributes;
  if (const Value* callback = attributes.find("callback"); callback && attributes.find("params")) {
    path += ".callback";
    return *callback;
  }
  for (const Name name : {Name("__func__"), Name("fget"), Name("func")}) {
    const Value* function = is_in_class ? attributes.find(name) : nullptr;
    if (!function || (is_callable && name == "func")) continue;
    if (name != "__func__") path += fmt::format(".{}", name.text());
    return *function;
  }
  if (is_in_class && !is_callable &&
      find_in_type(machine, class_of(machine, member), "__get__").is_bound())
    machine.unsupported("how the descriptor {} calls its function is not modelled",
                        type_name(machine, member));
  return member;
}

/// `Class.__method` is `Class._Class__method` outside the class.
std::string as_called_outside(std::string_view name) {
  const std::size_t dot = name.find_last_of('.');
  if (dot == std::string_view::npos) return std::string(name);
  const std::string_view path = name.substr(0, dot);
  return fmt::format("{}.{}", as_called_outside(path),
                     mangled(path.substr(path.find_last_of('.') + 1), name.substr(dot + 1)));
}

void find_callee(Session& session, Subject& subject) {
  Machine& machine = session.machine;
  subject.callee = settled(session, subject, [&] {
    Value found = subject.module;
    for (std::string_view rest = subject.name; !rest.empty();) {
      const std::string_view part = rest.substr(0, rest.find('.'));
      rest.remove_prefix(std::min(rest.size(), part.size() + 1));
      const bool is_class = found.is(Kind::kClass);
      if (is_class) subject.owner = found;
      found = member_of(machine, found,
                        machine.intern(mangled(is_class ? class_name(machine, found) : "", part)));
    }
    subject.path_to_callee = as_called_outside(subject.name);
    const Value member = found;
    found = without_descriptor(machine, member, subject.owner.is_bound(), subject.path_to_callee);
    if (subject.path_to_callee.ends_with(".callback") && !same(found, member))
      subject.command = member;
    if (!found.is(Kind::kFunction) && !found.is(Kind::kInstance)) {
      machine.unsupported("its name is bound to a {} after the import", type_name(machine, found));
    }
    machine.read<Object>(found);  // refuses one that a skipped statement may have changed
    return found;
  });
}

/// Null unless `object` is a function.
const ir::Code* code_in(const Heap& heap, const Value& object) {
  if (!object.is(Kind::kFunction) || (object.ref() & Step::kPreludeBit) != 0) return nullptr;
  return static_cast<const Function&>(heap.at(object.ref())).routine->code;
}

/// The definitions of the subject's name that its callee is, or that its decorators hold.
std::set<const ir::Code*> definitions_in_callee(const Subject& subject) {
  std::set<const ir::Code*> found;
  Reachability(subject.state.heap).add(subject.callee, [&](const Value& object) {
    const ir::Code* code = code_in(subject.state.heap, object);
    const bool is_one = code && code->module == subject.code->module &&
                        code->qualified_name == subject.code->qualified_name;
    if (is_one) found.insert(code);
    return !is_one && !object.is(Kind::kModule) && !object.is(Kind::kClass);
  });
  return found;
}

/// The outermost call of a run is taken to meet its precondition. That may be a call of any
/// function that a wrapper such as `partial` holds.
void refuse_foreign_precondition(const Subject& subject) {
  Reachability(subject.state.heap).add(subject.callee, [&](const Value& object) {
    const ir::Code* code = code_in(subject.state.heap, object);
    if (!code || !code->module->is_project())
      return !object.is(Kind::kModule) && !object.is(Kind::kClass);
    if (code == subject.code || code->contract.pre.empty()) return false;
    throw NotModelled{fmt::format("its name is bound to {}, which has a precondition of its own",
                                  code->qualified_name),
                      subject.location()};
  });
}

/// Of several definitions with one name, the import decides which is meant.
void follow_rebinding(Subject& subject) {
  const std::set<const ir::Code*> found = definitions_in_callee(subject);
  if (found.size() == 1) subject.code = *found.begin();
  if (!found.empty() && !found.contains(subject.code)) {
    throw NotModelled{"its name is bound to several earlier definitions at once",
                      subject.location()};
  }
  // As where a fallback for a failed import is not needed. A decorator may give anything.
  const bool is_decorated = subject.code->first_line < subject.code->span.line;
  const ir::Code* bound = code_in(subject.state.heap, subject.callee);
  const bool is_foreign =
      subject.callee.is(Kind::kFunction) && (!bound || bound->module != subject.code->module);
  if (found.empty() && is_foreign && !is_decorated) {
    throw NotModelled{"its name is bound to a function of another module after the import",
                      subject.location()};
  }
  refuse_foreign_precondition(subject);
}

void refuse_malformed_clause(const Workspace& workspace, const Subject& subject) {
  for (const ir::Definition& definition : subject.code->module->definitions) {
    if (definition.code != subject.code || !definition.fault) continue;
    throw SourceError(
        {workspace.place_of({subject.code, definition.fault->span}), definition.fault->message});
  }
}

void allow_listed_exception(Session& session, Subject& subject, const WrittenContract& contract,
                            const ir::Clause& clause) {
  Machine& machine = session.machine;
  const Ending ending = perform(machine, subject.state,
                                [&] { return call_clause(machine, clause, contract.module, {}); });
  bool is_class = false;
  if (ending.is(Ending::Kind::kReturn))
    look_at(machine, subject.state, [&] { is_class = is_exception_class(machine, ending.value); });
  if (is_class) subject.allowed_exceptions.push_back(ending.value);
  // Documentation may name a class that the module cannot, and then announces it by that name.
  if (is_class || !subject.restricts_exceptions) return;
  const Location where{contract.code, clause.span};
  if (ending.is(Ending::Kind::kException))
    throw NotModelled{fmt::format("`{}` in raises: is not defined in this module", clause.text),
                      where};
  returned_value(ending, subject);
  throw SourceError({session.workspace.place_of(where),
                     fmt::format("`{}` in raises: is no exception class", clause.text)});
}

void read_contracts(Session& session, Subject& subject) {
  Machine& machine = session.machine;
  look_at(machine, subject.state, [&] {
    subject.contracts = contracts_of(machine, *subject.code, subject.module, subject.owner);
    subject.announced = Announcements(machine, *subject.code, subject.owner);
  });
  subject.restricts_exceptions = std::ranges::any_of(
      subject.contracts,
      [](const WrittenContract& each) { return each->declares_raises || !each->post.empty(); });
  for (const WrittenContract& contract : subject.contracts) {
    for (const ir::Clause& clause : contract->raises)
      allow_listed_exception(session, subject, contract, clause);
  }
  if (!subject.callee.is(Kind::kFunction)) return;
  look_at(machine, subject.state, [&] {
    const Value* listed =
        machine.read<Function>(subject.callee).attributes.find("__everypath_raises__");
    if (!listed) return;
    subject.restricts_exceptions = true;
    for (Value& type : items_of(machine, *listed).enumerate(machine)) {
      subject.allowed_exceptions.push_back(std::move(type));
    }
  });
}

void list_top_level_inputs(const Options& options, Subject& subject) {
  const auto add = [&](const std::string& name) {
    if (std::ranges::find(subject.inputs, name, &Input::name) == subject.inputs.end()) {
      subject.inputs.push_back({name});
    }
  };
  for (const ir::Input& input : subject.code->module->inputs) add(input.name);
  for (const result::Binding& declared : options.inputs) add(declared.name);
}

}  // namespace

bool Subject::is_private() const {
  return code->name.starts_with('_') && !code->name.ends_with('_');
}

bool Input::is_guessed() const {
  return type && std::ranges::any_of(type->options(), [](const SymbolicTypeRef& option) {
           return option->basis >= SymbolicType::Basis::kGuessed;
         });
}

std::vector<SymbolicTypeRef> Subject::all_types() const {
  std::vector<SymbolicTypeRef> types;
  for (const Input& input : inputs) types.push_back(input.type);
  for (const History& history : histories) types.push_back(history.steps);
  return types;
}

Value Subject::call(Machine& machine, Values arguments) const {
  if (is_top_level()) {
    for (std::size_t at = 0; at < inputs.size(); ++at) {
      machine.edit<Module>(module).globals.set(machine.intern(inputs[at].name), arguments[at]);
    }
    return machine.push(make_rc<Frame>(machine.link(*code), module));
  }
  const bool is_undecorated =
      callee.is(Kind::kFunction) && machine.read<Function>(callee).routine->code == code;
  if (is_undecorated && arguments.size() == code->parameters.size() &&
      std::ranges::all_of(arguments, &Value::is_bound))
    return call_with_parameters(machine, callee, arguments);
  std::vector<Value> positional;
  std::vector<Keyword> keywords;
  bool has_gap = false;
  for (std::size_t at = 0; at < inputs.size(); ++at) {
    const bool is_packed = inputs[at].kind == ParameterKind::kVarPositional ||
                           inputs[at].kind == ParameterKind::kVarKeyword;
    const Value argument =
        is_packed || !callee.is(Kind::kFunction) ? undefer(machine, arguments[at]) : arguments[at];
    if (!argument.is_bound()) {
      has_gap = true;
    } else if (inputs[at].kind == ParameterKind::kVarPositional) {
      for (Value& item : items_of(machine, argument).enumerate(machine))
        positional.push_back(std::move(item));
    } else if (inputs[at].kind == ParameterKind::kVarKeyword) {
      for (TableEntry& entry : entries_of(machine, argument)) {
        const std::optional<std::u32string> keyword = constant_text(entry.key);
        if (!keyword) machine.unsupported("arbitrary keyword arguments are not modelled");
        keywords.push_back({machine.intern(encode_utf8(*keyword)), std::move(entry.value)});
      }
    } else if (has_gap || inputs[at].kind == ParameterKind::kKeywordOnly) {
      keywords.push_back({machine.intern(inputs[at].name), argument});
    } else {
      positional.push_back(argument);
    }
  }
  return machine.call(callee, positional, keywords);
}

std::string Subject::call_text(const std::vector<std::string>& literals) const {
  if (is_validator()) return literals[0];
  const bool has_rest = std::ranges::count(inputs, ParameterKind::kVarPositional, &Input::kind) > 0;
  // A decorator can tell how an argument is passed, so this passes it as `call` does.
  bool keeps_order = !is_top_level() && code_in(state.heap, callee) != code;
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < inputs.size(); ++at) {
    const ParameterKind kind = inputs[at].kind;
    keeps_order = keeps_order && !literals[at].empty();
    const bool is_positional =
        kind == ParameterKind::kPositionalOnly ||
        (kind == ParameterKind::kPositionalOrKeyword && (has_rest || keeps_order));
    const std::string prefix = kind == ParameterKind::kVarPositional ? "*"
                               : kind == ParameterKind::kVarKeyword  ? "**"
                               : is_positional                       ? ""
                                                                     : inputs[at].name + "=";
    const bool is_nothing =
        literals[at].empty() ||
        (prefix.starts_with('*') && (literals[at] == "()" || literals[at] == "{}"));
    if (!is_nothing) parts.push_back(prefix + literals[at]);
  }
  if (is_top_level()) return fmt::format("{}", fmt::join(parts, "; "));
  std::string called = path_to_callee;
  const bool is_class_method = owner.is_bound() && code->name != "__new__" && !inputs.empty() &&
                               inputs[0].type && inputs[0].type->admits(Kind::kClass);
  if (is_class_method && !called.ends_with(".__wrapped__")) {
    called.replace(0, called.find_last_of('.'), literals[0]);
    parts.erase(parts.begin());
  }
  return fmt::format("{}({})", called, fmt::join(parts, ", "));
}

const ir::Code& code_of(const Workspace& workspace, const Target& target) {
  const LoadedFile& file = workspace.file(target.path);
  if (file.error) throw SourceError(*file.error);
  if (target.name == result::kTopLevel) return file.code->top_level;
  const auto found = file.definitions.find(target.name);
  if (found == file.definitions.end()) {
    throw UsageError(fmt::format("{} has no function {}", target.path, target.name));
  }
  return *found->second;
}

result::Subject describe(const Target& target, const ir::Code& code) {
  return {target.path, target.name, std::max<std::uint32_t>(code.span.line, 1)};
}

Subject load_subject(Session& session, const Target& target, const State* earlier) {
  Machine& machine = session.machine;
  Subject subject{target.name, &code_of(session.workspace, target), earlier ? *earlier : State()};
  if (subject.is_top_level()) {
    subject.module = settled(session, subject, [&] {
      const ModuleFile file = session.workspace.find_target(target.path);
      begin_project(machine, file.path);
      Value module = create_module(machine, file, "__main__");
      set_imported(machine, "__main__", module);
      return module;
    });
    list_top_level_inputs(session.options, subject);
    return subject;
  }

  refuse_malformed_clause(session.workspace, subject);
  ImportSnapshot done = earlier ? import_on_top(session, target.path, *earlier)
                                : import_snapshot(session, target.path);
  subject.state = std::move(done.state);
  subject.lasting_data = std::move(done.lasting_data);
  subject.effects = std::move(done.effects);
  if (done.ending.is(Ending::Kind::kException)) refuse_failed_import(session, subject, done.ending);
  subject.module = returned_value(done.ending, subject);
  find_callee(session, subject);
  follow_rebinding(subject);
  read_contracts(session, subject);
  for (const ir::Parameter& parameter : subject.code->parameters) {
    subject.inputs.push_back({parameter.name, parameter.kind});
  }
  return subject;
}

}  // namespace everypath
