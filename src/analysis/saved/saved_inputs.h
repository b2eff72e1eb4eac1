#pragma once

#include <optional>
#include <vector>

#include "analysis/commands.h"

/// Inputs that outlive the analysis that found them. They are trees of plain data, and come back
/// only where they fit the types that the function has by then.
namespace everypath {

class Evidence;
class Session;
struct Subject;
struct Trial;

/// Tells `Options::on_input`.
void save_input(const Session& session, const Trial& trial, bool fails);

/// The input with the values of `trial`, for a function whose classes may come from another import.
/// Absent where they do not fit its types.
std::optional<Trial> same_input_for(const Subject& subject, const Trial& trial);

/// Runs `Options::saved_inputs`, within a moment of their own.
void try_saved_inputs(Session& session, const Subject& subject, Evidence& evidence);

/// The bugs that `Options::saved_inputs` show in a function, without any search.
std::vector<result::Finding> bugs_of_saved_inputs(const Workspace& workspace, const Target& target,
                                                  const Options& options);

}  // namespace everypath
