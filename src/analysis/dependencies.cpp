#include "analysis/dependencies.h"

#include "analysis/snapshots/snapshots.h"

namespace everypath {

using environment::Observation;

void import_ahead(const Workspace& workspace, const Target& target, const Options& options) {
  if (target.name == result::kTopLevel) return;
  Session session(workspace, options);
  try {
    import_snapshot(session, target.path);
  } catch (const LimitReached&) {  // NOLINT(bugprone-empty-catch): each analysis will report it
  }
}

void take_note(const Workspace& workspace, const environment::Observations& observations) {
  for (const Observation& each : observations) {
    if (each.kind == Observation::Kind::kProjectFile) workspace.note_read(each.subject);
    if (each.kind == Observation::Kind::kMissingPackage) workspace.note_missing(each.subject);
  }
}

}  // namespace everypath
