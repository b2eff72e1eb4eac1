#pragma once

#include <string>
#include <string_view>

namespace everypath::syntax {

/// A file's bytes as UTF-8, following its BOM and coding line, with `\n` for every line end.
/// Throws `SyntaxError`.
std::string decode_source(std::string_view bytes);

std::string unify_line_ends(std::string_view bytes);

/// Throws `SyntaxError` at the first NUL or malformed byte.
void check_utf8(std::string_view text);

}  // namespace everypath::syntax
