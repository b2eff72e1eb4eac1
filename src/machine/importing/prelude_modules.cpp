// The modules of the prelude that are run once and then frozen, so that all paths share them.

#include <stdexcept>
#include <string>

#include "machine/intrinsics.h"
#include "machine/machine.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "support/override.h"

namespace everypath {
namespace {

constexpr std::string_view kIntrinsicsModule = "_native";

}  // namespace

/// It is exempt from the limits and counts as no work, since another analysis may have done it.
void Machine::run_prelude_module(const ir::Module& code, const Value& module) {
  const Override unlimited(budget_, Budget());
  const Override uncounted(work_, work_);
  State scratch;
  const Policy policy{.choices = GivenChoices(), .collects_garbage = false};
  std::vector<State> siblings;
  Run loading{.state = &scratch, .policy = &policy, .siblings = &siblings, .loads_prelude = true};
  ++library_.unfinished_modules;
  const Ending ending =
      run_within(loading, [&] { return push(make_rc<Frame>(link(code.top_level), module)); });
  if (!ending.is(Ending::Kind::kNormal)) {
    throw std::logic_error(fmt::format("the prelude's {} failed at line {}: {}", code.path,
                                       scratch.frame->site().span.line, ending.message));
  }
  --library_.unfinished_modules;
}

Value Machine::prelude_module(std::string_view name) {
  const auto known = library_.prelude_modules.find(std::string(name));
  if (known != library_.prelude_modules.end()) return known->second;
  const ir::Module* code = loader_.find_prelude(name);
  Value& entry = library_.prelude_modules[std::string(name)];
  if (!code && name != kIntrinsicsModule) return {};

  auto object = make_rc<Module>();
  object->name = intern(name).text();
  object->provenance = Provenance::kModel;
  object->globals.set("__name__", make_str(name));
  if (code) object->top_level = &link(code->top_level);
  Value module(Kind::kModule, library_.prelude_heap.add(object) | kPreludeBit);
  entry = module;
  if (!code) return module;

  object = {};
  run_prelude_module(*code, module);
  return module;
}

Value Machine::find_in_prelude(std::string_view module, Name name) {
  const Value found = prelude_module(module);
  const Value* value = found.is_bound() ? read<Module>(found).globals.find(name) : nullptr;
  return value ? *value : Value();
}

Value Machine::find_in_prelude(const Type& owner, Name name) {
  auto known = library_.method_modules.find(&owner);
  if (known == library_.method_modules.end()) {
    const Value module = prelude_module(fmt::format("methods.{}", owner.name()));
    known = library_.method_modules.emplace(&owner, module).first;
  }
  const Value& module = known->second;
  const Value* value = module.is_bound() ? read<Module>(module).globals.find(name) : nullptr;
  return value ? *value : Value();
}

Value Machine::prelude_function(Name qualified) {
  if (const auto known = library_.prelude_functions.find(qualified.hash());
      known != library_.prelude_functions.end()) {
    return known->second;
  }
  const std::size_t dot = qualified.text().find_last_of('.');
  const std::string_view module = qualified.text().substr(0, dot);
  const Name name(qualified.text().substr(dot + 1));
  const Native* intrinsic = module == kIntrinsicsModule ? find_any_intrinsic(name) : nullptr;
  Value function = intrinsic ? Value(*intrinsic) : find_in_prelude(module, name);
  if (!function.is_bound()) {
    throw std::logic_error(fmt::format("the prelude has no {}", qualified.text()));
  }
  return library_.prelude_functions[qualified.hash()] = std::move(function);
}

}  // namespace everypath
