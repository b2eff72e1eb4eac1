#include "analysis/sources/dependencies.h"

#include <string>
#include <tuple>

#include "analysis/inputs/effects/distant_uses.h"
#include "analysis/inputs/guess/guess.h"
#include "analysis/snapshots/snapshots.h"
#include "environment/files.h"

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

bool still_holds(const Workspace& workspace, const Observation& observation) {
  const std::string& path = observation.subject;
  const std::string& detail = observation.detail;
  const environment::Recording again;
  switch (observation.kind) {
    using enum Observation::Kind;
    case kProjectFile:
    case kLibraryFile:
      return workspace.has_same_file(observation);
    case kMissingPackage:
      return true;
    case kBundle:
      return false;
    case kDataFile:
      environment::bytes_of(path);
      break;
    case kFileType:
      environment::type_of(path);
      break;
    case kRealPath:
      environment::real_path(path);
      break;
    case kNames:
      environment::names_in(path, detail.substr(0, detail.find('/')),
                            detail.substr(detail.find('/') + 1));
      break;
    case kModule:
      std::ignore = workspace.finder().find_in(path, detail);
      break;
    case kDistantUses:
      distant_uses(workspace, observation.subject, observation.detail);
      break;
    case kGuess:
    case kExamples:
      conclude_again(workspace, observation);
      break;
  }
  return again.observations().contains(observation);
}

}  // namespace everypath
