#pragma once

#include <string>

#include "cli/arguments/settings.h"
#include "result/batch.h"

/// `tests -o FOLDER`, which writes one file for each module.
namespace everypath::cli {

/// Whether `-o` names a folder: one that exists, or any with a final slash.
bool writes_test_folder(const Settings& settings);

/// Throws `UsageError`, before it writes any, if one would replace a
/// file that everypath did not write.
void write_test_folder(const std::string& folder, const result::TestsBatch& batch);

/// Throws `UsageError` if the file has text that `tests` did not write.
void protect_foreign_tests(const std::string& path);

}  // namespace everypath::cli
