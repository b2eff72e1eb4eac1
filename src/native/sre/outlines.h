#pragma once

#include <optional>

#include "model/step.h"
#include "model/text/text.h"
#include "native/sre/program.h"

/// What is known of all the matches in a text of any length, however many there are.
namespace everypath::sre {

/// `text` with each match replaced, if that is one character for another. It is exact.
std::optional<Value> replace_letters(const Program& program, const Text& text,
                                     const Text& replacement);

/// Stands for `rest` with each match replaced, by `replacement` if that is always the same.
Value open_substitution(Step& step, const Program& program, const Text& rest,
                        const std::optional<Text>& replacement);

/// Stands for the tuple of all that `findall` finds in `rest`.
Value open_findings(Step& step, const Program& program, const Text& rest);

}  // namespace everypath::sre
