#include "analysis/tests/lasting_changes.h"

#include <algorithm>
#include <deque>
#include <string_view>
#include <utility>

#include "explore/search.h"
#include "machine/importing/modules.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"
#include "unparse/unparser.h"

namespace everypath {
namespace {

using Form = result::Restoration::Form;

/// The interpreter and `abc` keep caches under such names, which change no result.
bool is_bookkeeping(std::string_view name) {
  return (name.starts_with("__") && name.ends_with("__")) || name.starts_with("_abc_");
}

bool is_instance_of_a_model(Machine& machine, const Value& object) {
  if (!object.is(Kind::kInstance)) return false;
  const Value& type = machine.read<Instance>(object).type;
  return type.is(Kind::kClass) && machine.read<Class>(type).is_model();
}

/// How to put back a container or a cache; nothing for any other object.
std::optional<Form> form_of(Machine& machine, const Value& object) {
  for (const Value& type : resolution_order(machine, class_of(machine, object))) {
    const std::string name = class_name(machine, type);
    if (name == "list" || name == "deque" || name == "bytearray") return Form::kSequence;
    if (name == "dict" || name == "set") return Form::kTable;
    if (name == "_lru_cache_wrapper") return Form::kCache;
  }
  return std::nullopt;
}

}  // namespace

/// Finds the shortest route to each object that the project's modules hold.
class LastingChanges::Mapper {
 public:
  Mapper(Machine& machine, std::map<Ref, Route>& routes) : machine_(machine), routes_(routes) {}

  void run() {
    for (const Value& module : project_modules(machine_)) {
      const Routine* top_level = machine_.read<Module>(module).top_level;
      if (top_level) waiting_.push_back({.file = top_level->code->module->path, .object = module});
    }
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const Route& route = waiting_.front();
      if (!route.object.is_on_heap() || routes_.emplace(route.object.ref(), route).second)
        expand(route);
    }
  }

 private:
  void expand(const Route& route) {
    const Value& object = route.object;
    if (route.whole.is_bound() || is_instance_of_a_model(machine_, object)) return enclose(route);
    if (const Attributes* attributes = own_attributes(machine_, object)) {
      for (const auto& [name, value] : attributes->entries()) {
        if (!is_bookkeeping(name.text()) || name == "__wrapped__" || name == "__func__")
          follow(route, fmt::format(".{}", name.text()), value);
      }
    }
    if (object.is(Kind::kFunction)) expand_function(route);
    if (object.is(Kind::kCell))
      follow(route, ".cell_contents", machine_.read<Cell>(object).content);
    const Value plain = payload_of(machine_, object);
    if (object.is(Kind::kInstance) && !same(plain, object) && plain.is_on_heap())
      routes_.emplace(plain.ref(), Route{route.file, route.steps, route.depth, plain, object});
    if (plain.is(Kind::kList) || plain.is(Kind::kTuple)) {
      std::size_t at = 0;
      for (const Value& item : items_of(machine_, plain).enumerate(machine_))
        follow(route, fmt::format("[{}]", at++), item);
    } else if (plain.is(Kind::kDict)) {
      std::size_t at = 0;
      for (const auto& [key, value] : entries_of(machine_, plain)) {
        const std::size_t position = at++;
        if (!is_followed(value)) continue;
        const bool is_plain = key.is(Kind::kStr) || key.is_integral();
        follow(route,
               is_plain ? fmt::format("[{}]", literal_of(machine_, key))
                        : fmt::format("[[*{{}}][{}]]", position),
               value);
      }
    }
  }

  void expand_function(const Route& route) {
    const auto& function = machine_.read<Function>(route.object);
    const ir::Code& code = *function.routine->code;
    if (!code.module->is_project()) return;
    std::size_t position = 0;
    for (std::size_t at = 0; at < function.defaults.size(); ++at) {
      if (!function.defaults[at].is_bound()) continue;
      const ir::Parameter& parameter = code.parameters[at];
      follow(route,
             parameter.kind == ParameterKind::kKeywordOnly
                 ? fmt::format(".__kwdefaults__['{}']", parameter.name)
                 : fmt::format(".__defaults__[{}]", position++),
             function.defaults[at]);
    }
    // CPython has the cells in the order of their names.
    std::map<std::string_view, std::size_t> cells;
    for (const ir::Variable& variable : code.variables) {
      if (variable.captured) cells[variable.name] = variable.slot - code.parameters.size();
    }
    position = 0;
    for (const auto& [name, at] : cells)
      follow(route, fmt::format(".__closure__[{}]", position++), function.cells.at(at));
  }

  /// A model's parts have no names in CPython, so they are put back with the whole.
  void enclose(const Route& route) {
    const Value& whole = route.whole.is_bound() ? route.whole : route.object;
    const auto add = [&](const Value& part) {
      const bool is_own = part.is(Kind::kDict) || part.is(Kind::kList) || part.is(Kind::kSet) ||
                          part.is(Kind::kCell) || is_closure_of_a_model(part);
      if (is_own) waiting_.push_back({route.file, route.steps, route.depth, part, whole});
    };
    machine_.read<Object>(route.object).for_each_value(add);
  }

  [[nodiscard]] bool is_closure_of_a_model(const Value& value) const {
    return value.is(Kind::kFunction) && (value.ref() & Step::kPreludeBit) == 0 &&
           machine_.read<Function>(value).routine->code->module->is_model();
  }

  [[nodiscard]] bool is_followed(const Value& value) const {
    if (value.is(Kind::kTuple)) return true;
    if (!value.is_on_heap() || value.is(Kind::kModule) || (value.ref() & Step::kPreludeBit) != 0 ||
        machine_.heap().at(value.ref()).taint.is_bound())
      return false;
    if (value.is(Kind::kClass))
      return machine_.read<Class>(value).provenance == Provenance::kProject;
    // Through these, all the state of `logging` would be in reach.
    return !value.is(Kind::kInstance) || !type_name(machine_, value).ends_with("Logger");
  }

  void follow(const Route& route, const std::string& step, const Value& value) {
    if (!is_followed(value)) return;
    std::string steps = route.steps + step;
    // A key that has no literal is found by its position in the same dict.
    if (step.starts_with("[[*{}]"))
      steps.replace(route.steps.size() + 3, 2, std::string(result::kModuleMark) + route.steps);
    waiting_.push_back({route.file, std::move(steps), route.depth + 1, value});
  }

  Machine& machine_;
  std::map<Ref, Route>& routes_;
  std::deque<Route> waiting_;
};

std::optional<std::vector<result::Restoration>> LastingChanges::between(const State& before,
                                                                        const State& after) {
  std::vector<result::Restoration> found;
  const std::vector<Ref> changed = after.heap.changed_since(before.heap);
  if (!changed.empty() && !routes_) {
    look_at(session_.machine, subject_.state,
            [&] { Mapper(session_.machine, routes_.emplace()).run(); });
  }
  for (const Ref ref : changed) {
    const auto route = routes_->find(ref);
    if (route == routes_->end() || !after.heap.holds(ref)) continue;
    if (!add_restorations(route->second, before, after, found)) return std::nullopt;
  }
  return found;
}

bool LastingChanges::add_restorations(const Route& route, const State& before, const State& after,
                                      std::vector<result::Restoration>& found) {
  Machine& machine = session_.machine;
  const Value& object = route.whole.is_bound() ? route.whole : route.object;
  const auto add = [&](Form form, std::string_view step = "") {
    found.push_back({form, route.file,
                     fmt::format("{}{}{}", result::kModuleMark, route.steps, step), route.depth});
  };
  std::optional<Attributes> old;
  bool is_iterator = false;
  look_at(machine, before, [&] {
    const bool is_opaque = route.whole.is_bound() || is_instance_of_a_model(machine, object);
    const Attributes* attributes = is_opaque ? nullptr : own_attributes(machine, object);
    if (attributes) {
      old = *attributes;
    } else if (object.is(Kind::kCell)) {
      add(Form::kAttribute, ".cell_contents");
    } else if (const std::optional<Form> form = form_of(machine, object)) {
      add(*form);
    } else {
      is_iterator = object.is(Kind::kCursor) || object.is(Kind::kGenerator) ||
                    find_in_type(machine, class_of(machine, object), "__next__").is_bound();
    }
  });
  if (!old) return !is_iterator;
  look_at(machine, after, [&] {
    const Attributes& now = *own_attributes(machine, object);
    for (const auto& [name, value] : old->entries()) {
      const Value* later = now.find(name);
      if (value.is_bound() && !is_bookkeeping(name.text()) && (!later || !same(*later, value)))
        add(Form::kAttribute, fmt::format(".{}", name.text()));
    }
    for (const auto& [name, value] : now.entries()) {
      if (value.is_bound() && !value.is(Kind::kModule) && !is_bookkeeping(name.text()) &&
          !old->find(name))
        add(Form::kNewAttribute, fmt::format(".{}", name.text()));
    }
  });
  return true;
}

}  // namespace everypath
