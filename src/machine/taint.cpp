// What becomes of a module whose top-level statement cannot be run.

#include <algorithm>
#include <set>
#include <string>

#include "machine/imports.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/reachability.h"

namespace everypath {
namespace {

/// Marks all that code which is not modelled could change, given some names to start from.
class Taint {
 public:
  Taint(Machine& machine, Value own_module, Value mark)
      : heap_(machine.heap()),
        reach_(heap_),
        own_module_(std::move(own_module)),
        mark_(std::move(mark)) {}

  void bind(const Value& module, const std::string& name) { bound_.emplace_back(module, &name); }

  void mention(const Value& module, const std::string& name) {
    if (module.ref() & Step::kPreludeBit) return;
    const auto& globals = static_cast<const Module&>(heap_.at(module.ref())).globals;
    if (const Value* value = globals.find(Name(name))) roots_.push_back(*value);
  }

  void apply() {
    while (!roots_.empty()) {
      const Value root = std::move(roots_.back());
      roots_.pop_back();
      reach_.add(root, [&](const Value& object) { return visit(object); });
    }
    for (const auto& [module, name] : bound_) {
      if (module.ref() & Step::kPreludeBit) continue;
      static_cast<Module&>(heap_.edit(module.ref())).globals.set(Name(*name), mark_);
    }
    for (const Ref ref : changed_) heap_.edit(ref).taint = mark_;
  }

 private:
  /// Whether to look inside. A function may be called, which reaches only the globals it names.
  bool visit(const Value& object) {
    if (object.is(Kind::kFunction)) {
      const auto& function = static_cast<const Function&>(heap_.at(object.ref()));
      follow_code(function.module, *function.routine->code);
      roots_.insert(roots_.end(), function.defaults.begin(), function.defaults.end());
      roots_.insert(roots_.end(), function.cells.begin(), function.cells.end());
      return false;
    }
    if (same(object, own_module_)) return false;
    if (!object.is(Kind::kFrozenSet)) changed_.push_back(object.ref());
    return true;
  }

  void follow_code(const Value& module, const ir::Code& code) {
    for (const ir::Instruction& instruction : code.instructions) {
      if (instruction.opcode == ir::Opcode::kLoadGlobal) {
        mention(module, code.names[instruction.index]);
      } else if (instruction.opcode == ir::Opcode::kStoreGlobal ||
                 instruction.opcode == ir::Opcode::kDeleteGlobal) {
        bind(module, code.names[instruction.index]);
      }
    }
    for (const auto& child : code.children) follow_code(module, *child);
  }

  Heap& heap_;
  Reachability reach_;
  Value own_module_;
  Value mark_;
  std::vector<Value> roots_;
  std::vector<std::pair<Value, const std::string*>> bound_;
  std::vector<Ref> changed_;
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

  Taint taint(machine, importing->module, make_opaque(reason_for(machine, ending, *importing)));
  for (const std::string& name : statement->binds) taint.bind(importing->module, name);
  for (const std::string& name : statement->mentions) taint.mention(importing->module, name);
  taint.apply();

  state.frame = std::move(importing);
  state.frame.edit().at = statement->end;
  state.replay = {};
  state.steps = 0;
  return true;
}

}  // namespace everypath
