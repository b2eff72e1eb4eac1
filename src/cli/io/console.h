#pragma once

#include <string_view>

#include "result/common.h"

namespace everypath::cli {

/// Whether a person is watching that stream, on a terminal that can be redrawn.
bool is_terminal(int descriptor);
/// The same, unless `NO_COLOR` is set.
bool takes_color(int descriptor);

/// Writes to standard output. A reader that has gone is no error; a full disk is a `UsageError`.
void print(std::string_view text);

/// Writes one harmless line to standard error, after the program's name.
void print_note(std::string_view text);
void print_diagnostic(const result::Diagnostic& diagnostic);

}  // namespace everypath::cli
