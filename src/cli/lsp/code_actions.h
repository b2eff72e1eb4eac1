#pragma once

#include <cstdint>

#include "cli/lsp/verdicts.h"

namespace everypath::cli::lsp {

/// What the client lets an action do.
struct EditingAbilities {
  bool checks_versions = false;
  bool creates_files = false;
};

/// The actions for the functions on those lines, as far as their results are up to date.
Json code_actions(const TextDocument& document, const Verdicts& verdicts, std::uint32_t first_line,
                  std::uint32_t last_line, EditingAbilities abilities);

}  // namespace everypath::cli::lsp
