// What becomes of a module when its import meets a statement that cannot be run.

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "machine/globals.h"
#include "machine/imports.h"
#include "machine/passive.h"
#include "model/library_state.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/reachability.h"
#include "model/sequence.h"
#include "model/type.h"

namespace everypath {
namespace {

using ir::Opcode;

/// The code of the skipped statement, or all of any other code.
struct Stretch {
  Value module;  // unbound if it has not been imported
  const ir::Code* code = nullptr;
  ir::Address begin = 0;
  ir::Address end = 0;
  bool calls_what_it_defines = true;
};

/// The global whose attribute the instruction at `at` uses. Empty if it is some other object.
std::string_view object_name(const Stretch& stretch, ir::Address at) {
  const ir::Operand object = stretch.code->instructions[at].a;
  while (object.is_register() && at-- > stretch.begin) {
    const ir::Instruction& earlier = stretch.code->instructions[at];
    if (earlier.target != object.index()) continue;
    if (earlier.opcode == Opcode::kLoadGlobal) return stretch.code->names[earlier.index];
    break;
  }
  return {};
}

bool is_among(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool is_received_by(const ir::TopLevelStatement& statement, Name name) {
  return std::ranges::any_of(statement.receivers, [&](const ir::Receiver& receiver) {
    return !receiver.path.empty() && receiver.path.front() == name.text();
  });
}

/// Marks all that a statement could have changed, had it been run.
class Taint {
 public:
  /// `importing` is the frame of the module, whether or not the statement is in a class body.
  Taint(Machine& machine, const Frame& importing, const SkippedStatement& skipped,
        const std::string& reason)
      : machine_(machine),
        importing_(importing),
        skipped_(skipped),
        reach_(machine.heap()),
        mark_(make_opaque(reason)),
        result_(make_opaque(reason, skipped.nature())) {}

  void apply() {
    follow_statement();
    while (!roots_.empty() || !unknown_names_.empty() || !stretches_.empty()) {
      for (const Stretch& stretch : std::exchange(stretches_, {})) follow(stretch);
      for (const auto& [module, name] : std::exchange(unknown_names_, {}))
        follow_history(module, name);
      for (const Value& root : std::exchange(roots_, {})) {
        reach_.add(root, [&](const Value& object) { return visit(object); });
      }
    }
    write_marks();
  }

 private:
  [[nodiscard]] const Attributes* globals_of(const Value& module) const {
    if (!module.is_bound() || (module.ref() & Step::kPreludeBit)) return nullptr;
    return &static_cast<const Module&>(machine_.heap().at(module.ref())).globals;
  }

  void bind(const Value& module, Name name) {
    if (globals_of(module)) bound_.emplace_back(module, name);
  }

  void mention(const Value& module, Name name) {
    const Attributes* globals = globals_of(module);
    if (!globals || !mentioned_.emplace(module.ref(), name.text()).second) return;
    const Value* value = globals->find(name);
    if (value) roots_.push_back(*value);
    if (!value || value->is(Kind::kOpaque)) unknown_names_.emplace_back(module, name);
    if (value) return;
    if (name == "exec" || name == "eval" || name == "globals") expose(module);
    sets_any_attribute_ = sets_any_attribute_ || name == "setattr" || name == "delattr";
  }

  /// Code that gets hold of a namespace can do anything to any name in it.
  void expose(const Value& module) {
    const Attributes* globals = globals_of(module);
    if (!globals) return;
    bind(module, kUnlistedNames);
    for (const Attributes::Entry& entry : globals->entries()) {
      if (!entry.value.is_bound() || entry.name == "__name__") continue;
      bind(module, entry.name);
      mention(module, entry.name);
    }
  }

  /// Whether to look inside. A function may be called, which reaches only the globals it names.
  bool visit(const Value& object) {
    const Object& content = machine_.heap().at(object.ref());
    if (object.is(Kind::kFunction)) {
      const auto& function = static_cast<const Function&>(content);
      functions_.push_back(object.ref());
      follow_later(function.module, *function.routine->code);
      function.for_each_value([&](const Value& held) {
        if (!same(held, function.module)) roots_.push_back(held);
      });
      return false;
    }
    if (object.is(Kind::kGenerator)) {
      if (const Rc<const Suspension>& waiting = static_cast<const Generator&>(content).suspension) {
        const Frame& frame = *static_cast<const SuspendedFrame&>(*waiting).frame;
        follow_later(frame.module, frame.code());
      }
    }
    if (same(object, importing_.module)) return false;
    if (object.is(Kind::kModule)) {
      for (const Attributes::Entry& entry : globals_of(object)->entries())
        mention(object, entry.name);
    }
    if (!object.is(Kind::kFrozenSet)) changed_.push_back(object.ref());
    return true;
  }

  void follow_later(const Value& module, const ir::Code& code) {
    if (!followed_.insert(&code).second) return;
    stretches_.push_back({module, &code, 0, static_cast<ir::Address>(code.instructions.size())});
  }

  void follow_statement() {
    const ir::TopLevelStatement& statement = skipped_.statement();
    const auto use = [&](std::string_view name) {
      roots_.push_back(skipped_.class_attribute(name));
      mention(importing_.module, Name(name));
    };
    std::ranges::for_each(statement.mentions, use);
    bool hands_over = false;
    for (const ir::Receiver& receiver : statement.receivers) {
      const bool is_passive = skipped_.is_passive(receiver);
      hands_over = hands_over || !is_passive;
      // Inputs of a base class have to know of its subclasses, and only a `kClass` tells them.
      const bool hides_subclass =
          receiver.is_base && result_.as<Opaque>().nature != Opaque::Nature::kClass;
      if ((!is_passive || hides_subclass) && !receiver.path.empty()) use(receiver.path.front());
    }
    stretches_.push_back(
        {importing_.module, &skipped_.frame().code(), statement.begin, statement.end, hands_over});
  }

  /// The top-level statements of a module that may have run.
  [[nodiscard]] std::span<const ir::TopLevelStatement> history_of(const Value& module,
                                                                  const ir::Code& code) const {
    if (!same(module, importing_.module)) return code.top_level;
    return {code.top_level.begin(), std::ranges::upper_bound(code.top_level, importing_.at, {},
                                                             &ir::TopLevelStatement::begin)};
  }

  /// A name whose value is not known may stand for the functions of the statements that bound it,
  /// and may have kept whatever the statements that used it gave it.
  void follow_history(const Value& module, Name name) {
    const auto& holder = static_cast<const Module&>(machine_.heap().at(module.ref()));
    if (!holder.top_level) return;
    const ir::Code& code = *holder.top_level->code;
    const Value* value = holder.globals.find(name);
    // A passive library does not call back long afterwards either, unless through an object.
    bool may_keep = value && value->as<Opaque>().nature != Opaque::Nature::kLibrary;
    for (const ir::TopLevelStatement& statement : history_of(module, code)) {
      if (!is_among(statement.binds, name.text())) continue;
      may_keep = may_keep || !statement.mentions.empty();
      follow_definitions(module, code, statement);
      may_keep = follow_imported_name(code, statement, name) || may_keep;
    }
    if (!may_keep) return;
    for (const ir::TopLevelStatement& statement : history_of(module, code)) {
      const bool was_given_functions = is_received_by(statement, name);
      if (was_given_functions) follow_definitions(module, code, statement);
      if (!was_given_functions && !is_among(statement.binds, name.text()) &&
          !is_among(statement.mentions, name.text()))
        continue;
      for (const std::string& other : statement.mentions) mention(module, Name(other));
      for (const ir::Receiver& receiver : statement.receivers) {
        if (!receiver.path.empty()) mention(module, Name(receiver.path.front()));
      }
    }
  }

  void follow_definitions(const Value& module, const ir::Code& code,
                          const ir::TopLevelStatement& statement) {
    for (ir::Address at = statement.begin; at < statement.end; ++at) {
      if (code.instructions[at].opcode == Opcode::kMakeFunction)
        follow_later(module, *code.children[code.instructions[at].index]);
    }
  }

  /// Whether the statement takes `name` from another of the program's modules.
  bool follow_imported_name(const ir::Code& code, const ir::TopLevelStatement& statement,
                            Name name) {
    Value source;
    bool is_imported = false;
    for (ir::Address at = statement.begin; at + 1 < statement.end; ++at) {
      const ir::Instruction& instruction = code.instructions[at];
      const ir::Instruction& next = code.instructions[at + 1];
      if (instruction.opcode == Opcode::kImport) {
        const auto file =
            machine_.loader().find_module(*code.module, code.names[instruction.index]);
        source = file ? find_imported(machine_, file->key) : Value();
      } else if (source.is_bound() && instruction.opcode == Opcode::kImportFrom &&
                 next.opcode == Opcode::kStoreGlobal && code.names[next.index] == name.text()) {
        mention(source, Name(code.names[instruction.index]));
        is_imported = true;
      }
    }
    return is_imported;
  }

  void follow_definition(const Stretch& stretch, const ir::Code& defined) {
    if (stretch.calls_what_it_defines || is_among(skipped_.statement().mentions, defined.name) ||
        defined.name.starts_with('<')) {
      follow_later(stretch.module, defined);
    } else if (defined.kind == ir::Code::Kind::kClassBody) {
      stretches_.push_back({stretch.module, &defined, 0,
                            static_cast<ir::Address>(defined.instructions.size()), false});
    }
  }

  void follow(const Stretch& stretch) {
    const ir::Code& code = *stretch.code;
    // The skipped statement's own names are known from its text, which tells passive uses apart.
    const bool is_top_level = &code == &importing_.code();
    const bool is_own = &code == &skipped_.frame().code() || !stretch.calls_what_it_defines;
    for (ir::Address at = stretch.begin; at < stretch.end; ++at) {
      const ir::Instruction& instruction = code.instructions[at];
      const auto name = [&] { return Name(code.names[instruction.index]); };
      switch (instruction.opcode) {
        case Opcode::kLoadGlobal:
          if (!is_own || !is_received_by(skipped_.statement(), name()))
            mention(stretch.module, name());
          if (is_top_level && (name() == "locals" || name() == "vars")) expose(stretch.module);
          if (!holds_a_number(stretch.module, name())) follow_seeding(name());
          break;
        case Opcode::kStoreGlobal:
        case Opcode::kDeleteGlobal:
          if (!is_top_level) bind(stretch.module, name());
          break;
        case Opcode::kGetAttribute:
          if (name() == "f_globals" || name() == "f_locals" || name() == "__globals__" ||
              (name() == "modules" && object_name(stretch, at) == "sys"))
            expose(stretch.module);
          if (object_name(stretch, at) == "random") follow_seeding(name());
          break;
        case Opcode::kSetAttribute:
        case Opcode::kDeleteAttribute:
          follow_store(stretch.module, object_name(stretch, at), name());
          break;
        case Opcode::kImport:
          follow_import(code, name());
          break;
        case Opcode::kMakeFunction:
          follow_definition(stretch, *code.children[instruction.index]);
          break;
        default:
          break;
      }
    }
  }

  bool holds_a_number(const Value& module, Name name) {
    const Attributes* globals = globals_of(module);
    const Value* value = globals ? globals->find(name) : nullptr;
    return value && value->is_integral();
  }

  void follow_seeding(Name used) {
    if (used == "seed" || used == "setstate") remember(machine_, "random.is_seeded", Bool(true));
  }

  /// A library's objects cannot be marked, so the name that leads to one is.
  void follow_store(const Value& module, std::string_view holder, Name attribute) {
    stored_attributes_.push_back(attribute);
    if (holder == "builtins" || holder == "__builtins__") bind(module, attribute);
    const Attributes* globals = globals_of(module);
    const Value* object = globals ? globals->find(Name(holder)) : nullptr;
    if (object && object->is_on_heap() && (object->ref() & Step::kPreludeBit))
      bind(module, Name(holder));
  }

  void follow_import(const ir::Code& importer, Name name) {
    if (importer.module->is_model()) return;
    const std::optional<ModuleFile> file =
        machine_.loader().find_module(*importer.module, name.text());
    if (!file || !file->code) return;
    const Value module = find_imported(machine_, file->key);
    if (!module.is_bound()) {
      follow_later(module, file->code->top_level);
    } else if (&importer != &importing_.code()) {
      roots_.push_back(module);
    }
  }

  void bind_result(std::string_view name) {
    if (skipped_.is_in_class()) {
      dict_type().set_item(machine_, skipped_.frame().registers.front(), make_str(name), result_);
    } else {
      static_cast<Module&>(machine_.heap().edit(importing_.module.ref()))
          .globals.set(Name(name), result_);
    }
  }

  void write_marks() {
    Heap& heap = machine_.heap();
    for (const std::string& name : skipped_.statement().binds) bind_result(name);
    for (const auto& [module, name] : bound_) {
      static_cast<Module&>(heap.edit(module.ref())).globals.set(name, mark_);
    }
    for (const Ref ref : changed_) heap.edit(ref).taint = mark_;
    // Most functions that are handed around stay as they are, so only a visible store counts.
    for (const Ref ref : functions_) {
      auto& function = static_cast<Function&>(heap.edit(ref));
      for (Attributes::Entry& entry : function.attributes.entries()) {
        if (sets_any_attribute_ && !entry.name.text().starts_with("__")) entry.value = mark_;
      }
      for (const Name name : stored_attributes_) {
        function.attributes.set(name, mark_);
        if (name == "__defaults__" || name == "__kwdefaults__" || name == "__code__")
          function.taint = mark_;
      }
    }
  }

  Machine& machine_;
  const Frame& importing_;
  const SkippedStatement& skipped_;
  Reachability reach_;
  Value mark_;
  Value result_;  // the mark for what the statement itself binds

  std::vector<Value> roots_;
  std::vector<Stretch> stretches_;
  std::vector<std::pair<Value, Name>> unknown_names_;
  std::set<std::pair<Ref, std::string_view>> mentioned_;
  std::set<const ir::Code*> followed_;

  std::vector<std::pair<Value, Name>> bound_;
  std::vector<Ref> changed_;
  std::vector<Ref> functions_;
  std::vector<Name> stored_attributes_;
  bool sets_any_attribute_ = false;
};

std::string reason_for(Machine& machine, const Ending& ending, const Frame& frame) {
  std::string what = ending.message;
  if (ending.is(Ending::Kind::kException)) {
    what = fmt::format("it raises {}", type_name(machine, ending.value));
  } else if (ending.is(Ending::Kind::kCut)) {
    what = "it runs too long";
  } else if (!ending.is(Ending::Kind::kUnsupported)) {
    what = "it does not run to its end";
  } else if (what.find(", on import at ") != std::string::npos) {
    return what;
  }
  const std::string& path = frame.code().module->path;
  return fmt::format("{}, on import at {}:{}", what, path.substr(path.find_last_of('/') + 1),
                     frame.site().span.line);
}

const ir::TopLevelStatement* current_statement(const Frame& frame) {
  const std::vector<ir::TopLevelStatement>& statements = frame.code().top_level;
  const auto found = std::ranges::find_if(statements, [&](const ir::TopLevelStatement& each) {
    return each.begin <= frame.at && frame.at < each.end;
  });
  return found == statements.end() ? nullptr : &*found;
}

/// Whether a class body can go on without its current statement. What that binds must be known to
/// leave the rest of the class alone, as a descriptor with `__set_name__` need not.
bool can_skip_in_class(Machine& machine, const Frame& body, const Frame& importing) {
  const ir::TopLevelStatement* statement = current_statement(body);
  if (!statement || !body.registers.front().is(Kind::kDict)) return false;
  // It may not have bound its names after all, and a special method acts by being there.
  const auto is_special = [](const std::string& name) {
    return name.starts_with("__") && name.ends_with("__");
  };
  if (std::ranges::any_of(statement->binds, is_special)) return false;
  // Only `class` statements lead here, and none is in a `try`, which the statement might leave.
  for (const Frame* frame = &body; frame != &importing;) {
    frame = frame->caller.get();
    if (frame->routine->is_model()) continue;
    if (!current_statement(*frame) || frame->site().handler != ir::kAbsent) return false;
  }
  return SkippedStatement(machine, body, *statement).nature() != Opaque::Nature::kUnknown;
}

}  // namespace

bool skip_failed_top_level(Machine& machine, const Ending& ending) {
  State& state = machine.state();
  Rc<Frame> importing = state.frame;
  while (importing && importing->purpose != Frame::Purpose::kImport) importing = importing->caller;
  if (!importing || ending.is(Ending::Kind::kInfeasible)) return false;

  Rc<Frame> resumed = ending.is(Ending::Kind::kUnsupported) ? state.frame : importing;
  while (resumed.get() != importing.get() && !can_skip_in_class(machine, *resumed, *importing))
    resumed = resumed->caller;
  const ir::TopLevelStatement* statement = current_statement(*resumed);
  if (!statement) return false;

  const SkippedStatement skipped(machine, *resumed, *statement);
  Taint(machine, *importing, skipped, reason_for(machine, ending, *resumed)).apply();

  importing = {};
  state.frame = std::move(resumed);
  state.frame.edit().at = statement->end;
  state.replay = {};
  state.steps = 0;
  return true;
}

}  // namespace everypath
