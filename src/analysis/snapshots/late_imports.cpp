#include "analysis/snapshots/late_imports.h"

#include <algorithm>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "machine/importing/usual_import.h"
#include "model/objects.h"
#include "support/ranges.h"

namespace everypath {
namespace {

/// These keep the time that is lost to a small part of the timeout.
constexpr std::uint64_t kMostLostEffort = 200'000;
constexpr std::size_t kMostLateImports = 12;

struct StartOver : std::exception {
  explicit StartOver(std::string cause = "") : cause_of_usual_import(std::move(cause)) {}

  std::string cause_of_usual_import;
};

bool reads_attribute(const ir::Code& code, std::string_view name) {
  const auto reads_it = [&](const ir::Instruction& each) {
    return each.opcode == ir::Opcode::kGetAttribute && code.names[each.index] == name;
  };
  return std::ranges::any_of(code.instructions, reads_it) ||
         std::ranges::any_of(code.children,
                             [&](const auto& child) { return reads_attribute(*child, name); });
}

const Module* module_at(const Heap& heap, Ref ref) {
  const bool is_there = (ref & Step::kPreludeBit) == 0 && heap.holds(ref);
  return is_there ? dynamic_cast<const Module*>(&heap.at(ref)) : nullptr;
}

/// Whether a global of `reader` leads to the module `holder`, and its code reads such an attribute.
bool reads_from(const Heap& heap, const Module& reader, std::string_view holder,
                std::string_view attribute) {
  const auto leads_there = [&](const Attributes::Entry& global) {
    const Module* held =
        global.value.is(Kind::kModule) ? module_at(heap, global.value.ref()) : nullptr;
    return held && fmt::format("{}.", holder).starts_with(fmt::format("{}.", held->name));
  };
  return reader.provenance == Provenance::kProject && reader.top_level &&
         std::ranges::any_of(reader.globals.entries(), leads_there) &&
         reads_attribute(*reader.top_level->code, attribute);
}

}  // namespace

bool shows_early_import(const Heap& heap, const Value& target) {
  const Module* own = target.is(Kind::kModule) ? module_at(heap, target.ref()) : nullptr;
  if (own && reads_from(heap, *own, "sys", "modules")) return true;
  for (const Ref changed : heap.changed_old_objects()) {
    const Module* package = module_at(heap, changed);
    if (!package) continue;
    for (const auto& [name, value] : package->globals.entries()) {
      if (!value.is(Kind::kModule) || value.ref() < heap.old_extent()) continue;
      for (Ref ref = 0; ref < heap.old_extent(); ++ref) {
        const Module* reader = module_at(heap, ref);
        if (reader && reads_from(heap, *reader, package->name, name.text())) return true;
      }
    }
  }
  return false;
}

void in_session(const Workspace& workspace, const Options& options,
                FunctionRef<void(Session&)> analyse) {
  std::vector<std::string> wanted;
  std::uint64_t lost_effort = 0;
  double lost_seconds = 0;
  std::string cause_of_usual_import;
  for (;;) {
    Session session(workspace, options);
    session.late_imports = wanted;
    session.cause_of_usual_import = cause_of_usual_import;
    session.charge(lost_seconds);
    session.machine.on_late_import([&](std::string_view name, Provenance provenance) {
      if (provenance == Provenance::kProject && !session.is_reading_annotations) return;
      if (session.is_importing() || wanted.size() >= kMostLateImports || contains(wanted, name))
        return;
      const result::Stats spent = session.stats(0);
      std::uint64_t effort = lost_effort;
      for (const auto& [strategy, steps] : spent.strategies) effort += steps;
      if (std::max(effort, session.effort()) > kMostLostEffort) return;
      lost_effort = effort;
      wanted.emplace_back(name);
      throw StartOver();
    });
    try {
      return analyse(session);
    } catch (const StartOver& restart) {
      lost_seconds = session.stats(0).seconds;
      if (cause_of_usual_import.empty()) cause_of_usual_import = restart.cause_of_usual_import;
    }
  }
}

void start_over_if_usual_import_helps(const Session& session, const std::string& obstacle) {
  if (!session.cause_of_usual_import.empty() || !is_spared_by_usual_import(obstacle)) return;
  throw StartOver(obstacle);
}

}  // namespace everypath
