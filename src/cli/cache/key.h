#pragma once

#include <string>

#include "analysis/commands.h"

namespace everypath::cli {

/// A digest of all that an analysis is told, as opposed to what it finds in files. `python` may be
/// null.
std::string key_of(const Target& target, Options options, const environment::Interpreter* python);

}  // namespace everypath::cli
