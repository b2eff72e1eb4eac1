#include "analysis/snapshots/late_imports.h"

#include <algorithm>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "machine/importing/usual_import.h"

namespace everypath {
namespace {

/// These keep the time that is lost to a small part of the timeout.
constexpr std::uint64_t kMostLostEffort = 200'000;
constexpr std::size_t kMostLateImports = 12;

struct StartOver : std::exception {
  explicit StartOver(std::string cause = "") : cause_of_usual_import(std::move(cause)) {}

  std::string cause_of_usual_import;
};

}  // namespace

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
    session.machine.on_late_import([&](std::string_view name) {
      if (session.is_importing() || wanted.size() >= kMostLateImports ||
          std::ranges::count(wanted, name) > 0)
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
