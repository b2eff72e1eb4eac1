#pragma once

#include "analysis/commands.h"
#include "cli/commands/invocation.h"
#include "cli/status.h"

/// Each runs one command and writes its report. The table in usage.cpp names them.
namespace everypath::cli {

Status check_command(const Invocation& invocation);
Status tests_command(const Invocation& invocation);
Status explore_command(const Invocation& invocation);
Status run_command(const Invocation& invocation);
Status diff_command(const Invocation& invocation);
Status selfcheck_command(const Invocation& invocation);
Status transform_command(const Invocation& invocation);

/// `diff_command` against a revision.
Status review_command(const Invocation& invocation);

/// `check_command` with another analysis, so that tests can pass one that fails.
Status check_command_with(const Invocation& invocation, decltype(check)& checker);

}  // namespace everypath::cli
