#pragma once

#include "cli/arguments/settings.h"
#include "cli/status.h"

namespace everypath::cli::lsp {

/// Serves one editor on standard input and output, until it says `exit` or goes away.
Status serve(const Settings& settings);

}  // namespace everypath::cli::lsp
