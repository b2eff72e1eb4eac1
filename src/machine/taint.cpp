// What becomes of a module whose top-level statement cannot be run.

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "machine/globals.h"
#include "machine/imports.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/reachability.h"

namespace everypath {
namespace {

using ir::Opcode;

/// The code of a module's top-level statement, or all of any other code.
struct Stretch {
  Value module;  // unbound if it has not been imported
  const ir::Code* code = nullptr;
  ir::Address begin = 0;
  ir::Address end = 0;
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

/// Marks all that a top-level statement could have changed, had it been run.
class Taint {
 public:
  Taint(Machine& machine, const Frame& importing, Value mark)
      : machine_(machine), importing_(importing), reach_(machine.heap()), mark_(std::move(mark)) {}

  void apply(const ir::TopLevelStatement& statement) {
    for (const std::string& name : statement.binds) bind(importing_.module, Name(name));
    follow_statement(statement);
    while (!roots_.empty() || !unknown_names_.empty() || !stretches_.empty()) {
      for (const Stretch& stretch : std::exchange(stretches_, {})) follow(stretch);
      for (const Name name : std::exchange(unknown_names_, {})) follow_history(name, statement);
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
    if (same(module, importing_.module) && (!value || value->is(Kind::kOpaque)))
      unknown_names_.push_back(name);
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
    if (!object.is(Kind::kFrozenSet)) changed_.push_back(object.ref());
    return true;
  }

  void follow_later(const Value& module, const ir::Code& code) {
    if (!followed_.insert(&code).second) return;
    stretches_.push_back({module, &code, 0, static_cast<ir::Address>(code.instructions.size())});
  }

  void follow_statement(const ir::TopLevelStatement& statement) {
    for (const std::string& name : statement.mentions) mention(importing_.module, Name(name));
    stretches_.push_back({importing_.module, &importing_.code(), statement.begin, statement.end});
  }

  /// A name whose value is not known may stand for the functions of the statements that bound it,
  /// and may have kept whatever the statements that used it gave it.
  void follow_history(Name name, const ir::TopLevelStatement& latest) {
    const ir::Code& code = importing_.code();
    const std::span statements(code.top_level.data(), &latest + 1);
    bool is_bound_by_code = false;
    for (const ir::TopLevelStatement& statement : statements) {
      if (!is_among(statement.binds, name.text())) continue;
      is_bound_by_code = is_bound_by_code || !statement.mentions.empty();
      for (ir::Address at = statement.begin; at < statement.end; ++at) {
        if (code.instructions[at].opcode == Opcode::kMakeFunction)
          follow_later(importing_.module, *code.children[code.instructions[at].index]);
      }
    }
    if (!is_bound_by_code) return;  // a library is not taken to call back long afterwards
    for (const ir::TopLevelStatement& statement : statements) {
      if (is_among(statement.binds, name.text()) || is_among(statement.mentions, name.text())) {
        for (const std::string& other : statement.mentions) mention(importing_.module, Name(other));
      }
    }
  }

  void follow(const Stretch& stretch) {
    const ir::Code& code = *stretch.code;
    const bool is_top_level = &code == &importing_.code();
    for (ir::Address at = stretch.begin; at < stretch.end; ++at) {
      const ir::Instruction& instruction = code.instructions[at];
      const auto name = [&] { return Name(code.names[instruction.index]); };
      switch (instruction.opcode) {
        case Opcode::kLoadGlobal:
          mention(stretch.module, name());
          if (is_top_level && (name() == "locals" || name() == "vars")) expose(stretch.module);
          break;
        case Opcode::kStoreGlobal:
        case Opcode::kDeleteGlobal:
          bind(stretch.module, name());
          break;
        case Opcode::kGetAttribute:
          if (name() == "modules" && object_name(stretch, at) == "sys") expose(stretch.module);
          break;
        case Opcode::kSetAttribute:
        case Opcode::kDeleteAttribute:
          follow_store(stretch.module, object_name(stretch, at), name());
          break;
        case Opcode::kImport:
          follow_import(code, name());
          break;
        case Opcode::kMakeFunction:
          if (!is_top_level) follow_later(stretch.module, *code.children[instruction.index]);
          break;
        default:
          break;
      }
    }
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
    if (importer.module->is_prelude) return;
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

  void write_marks() {
    Heap& heap = machine_.heap();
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
  Reachability reach_;
  Value mark_;

  std::vector<Value> roots_;
  std::vector<Stretch> stretches_;
  std::vector<Name> unknown_names_;
  std::set<std::pair<Ref, std::string_view>> mentioned_;
  std::set<const ir::Code*> followed_;

  std::vector<std::pair<Value, Name>> bound_;
  std::vector<Ref> changed_;
  std::vector<Ref> functions_;
  std::vector<Name> stored_attributes_;
  bool sets_any_attribute_ = false;
};

std::string reason_for(Machine& machine, const Ending& ending, const Frame& module_frame) {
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
  const std::string& path = module_frame.code().module->path;
  return fmt::format("{}, on import at {}:{}", what, path.substr(path.find_last_of('/') + 1),
                     module_frame.site().span.line);
}

}  // namespace

bool skip_failed_top_level(Machine& machine, const Ending& ending) {
  State& state = machine.state();
  Rc<Frame> importing = state.frame;
  while (importing && importing->purpose != Frame::Purpose::kImport) importing = importing->caller;
  if (!importing || ending.is(Ending::Kind::kInfeasible)) return false;

  const std::vector<ir::TopLevelStatement>& statements = importing->code().top_level;
  const auto statement = std::ranges::find_if(statements, [&](const ir::TopLevelStatement& each) {
    return each.begin <= importing->at && importing->at < each.end;
  });
  if (statement == statements.end()) return false;

  Taint(machine, *importing, make_opaque(reason_for(machine, ending, *importing)))
      .apply(*statement);

  state.frame = std::move(importing);
  state.frame.edit().at = statement->end;
  state.replay = {};
  state.steps = 0;
  return true;
}

}  // namespace everypath
