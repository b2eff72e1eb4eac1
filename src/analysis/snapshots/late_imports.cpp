#include "analysis/snapshots/late_imports.h"

#include <algorithm>
#include <exception>
#include <string>
#include <utility>
#include <vector>

namespace everypath {
namespace {

/// These keep the time that is lost to a small part of the timeout.
constexpr std::uint64_t kMostLostEffort = 200'000;
constexpr std::size_t kMostLateImports = 12;

struct StartOver : std::exception {};

}  // namespace

void in_session(const Workspace& workspace, const Options& options,
                FunctionRef<void(Session&)> analyse) {
  std::vector<std::string> wanted;
  std::uint64_t lost_effort = 0;
  for (;;) {
    Session session(workspace, options);
    session.late_imports = wanted;
    session.machine.on_late_import([&](std::string_view name) {
      if (session.is_importing() || lost_effort + session.effort() > kMostLostEffort ||
          wanted.size() >= kMostLateImports || std::ranges::count(wanted, name) > 0)
        return;
      lost_effort += session.effort();
      wanted.emplace_back(name);
      throw StartOver();
    });
    try {
      return analyse(session);
    } catch (const StartOver&) {
      continue;
    }
  }
}

}  // namespace everypath
