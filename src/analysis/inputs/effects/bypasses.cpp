#include "analysis/inputs/effects/bypasses.h"

#include <algorithm>
#include <string_view>

#include "model/objects.h"
#include "support/ranges.h"

namespace everypath {
namespace {

/// Whether it has its own `__dict__` in hand, and neither picks from it nor takes anything out.
bool copies_whole_object(const DirectEffects& effects, const ir::Code& code) {
  const auto has = [&](ir::Opcode opcode) {
    return contains(code.instructions, opcode, &ir::Instruction::opcode);
  };
  const bool picks =
      has(ir::Opcode::kNext) && (has(ir::Opcode::kJumpIfTrue) || has(ir::Opcode::kJumpIfFalse));
  return effects.consulted_attributes.contains("__dict__") && !effects.removes_items && !picks &&
         code.children.empty();
}

bool is_checked_tuple(Machine& machine, const Value& type) {
  const auto is_written = [&](const Value& function) {
    return machine.read<Function>(function).routine->is_project();
  };
  return find_if_intact(machine, type, "_make").is_bound() &&
         std::ranges::any_of(functions_in(machine, find_if_intact(machine, type, "__new__")),
                             is_written);
}

}  // namespace

std::vector<Bypass> find_bypasses(Machine& machine, EffectSummaries& summaries) {
  using enum Bypass::Way;
  std::vector<Bypass> found;
  for (const Value& function : summaries.project.all_functions()) {
    const DirectEffects& effects = summaries.scanned(machine, function);
    const ir::Code& code = *machine.read<Function>(function).routine->code;
    const auto reads = [&](std::string_view attribute) {
      return effects.read_places.contains({LastingPlace::kAnyClass, attribute});
    };
    if (reads("__new__") && code.name != "__new__" && !copies_whole_object(effects, code))
      found.push_back({function, kNew});
    if (reads("_replace") || reads("_make")) found.push_back({function, kRefill});
    if (reads("model_construct") || (reads("model_copy") && contains(code.names, "update")))
      found.push_back({function, kUnvalidated});
  }
  return found;
}

bool may_make(Machine& machine, EffectSummaries& summaries, const Bypass& bypass,
              const Value& type) {
  if (bypass.way == Bypass::Way::kRefill) return is_checked_tuple(machine, type);
  if (bypass.way == Bypass::Way::kUnvalidated)
    return find_if_intact(machine, type, "model_construct").is_bound();
  const auto is_related = [&](const Value& other) {
    return other.is_bound() && summaries.project.are_related(other, type);
  };
  return is_related(summaries.project.membership_of(bypass.function).owner) ||
         std::ranges::any_of(summaries.scanned(machine, bypass.function).used_classes, is_related);
}

}  // namespace everypath
