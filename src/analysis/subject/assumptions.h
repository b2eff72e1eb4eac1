#pragma once

#include <set>
#include <string>
#include <vector>

#include "analysis/subject/subject.h"

namespace everypath {

/// What any proof about the subject rests on, whichever paths it took.
std::vector<std::string> standing_assumptions(const Subject& subject);
/// The guessed types among the assumptions of a proof, as in "n: int, name: str"; or empty.
std::string guesses_among(const std::set<std::string>& assumptions);

}  // namespace everypath
