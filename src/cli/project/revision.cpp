#include "cli/project/revision.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <utility>

#include "cli/io/files.h"
#include "cli/project/walk.h"
#include "support/subprocess.h"

namespace everypath::cli {
namespace {

/// Removes and returns the text up to `end`, which is dropped.
std::string_view take_until(std::string_view& text, char end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::string ask_git(const std::filesystem::path& folder, std::vector<std::string> words,
                    std::string_view input = {}) {
  words.insert(words.begin(), {"git", "-C", folder.string()});
  const auto answer = run_process(std::move(words), input);
  if (!answer) throw UsageError("a target at a revision needs git, which is not on the PATH");
  std::string_view errors = answer->errors;
  if (!answer->succeeded) throw UsageError(fmt::format("git: {}", take_until(errors, '\n')));
  return answer->output;
}

}  // namespace

Revision read_revision(const std::string& revision, const std::string& path) {
  if (revision.starts_with('-')) throw UsageError(fmt::format("`{}` is no revision", revision));
  // The file, and even its folder, may be gone from the working tree.
  const std::filesystem::path file = absolute_path(path);
  std::filesystem::path folder = file.parent_path();
  while (!std::filesystem::is_directory(folder)) folder = folder.parent_path();
  std::string wanted = ask_git(folder, {"rev-parse", "--show-prefix"});
  wanted = wanted.substr(0, wanted.size() - 1) + file.lexically_relative(folder).string();

  Revision found{.path = revision + ":/" + wanted};
  std::string object_ids;
  const std::string tree = ask_git(folder, {"ls-tree", "-r", "-z", "--full-tree", revision});
  for (std::string_view entries = tree; !entries.empty();) {
    std::string_view entry = take_until(entries, '\0');  // MODE TYPE ID<tab>NAME
    const bool is_regular = take_until(entry, ' ').starts_with("100");
    take_until(entry, ' ');
    const std::string_view id = take_until(entry, '\t');
    // A pyproject.toml marks a folder in which imports look.
    const bool matters = is_source_file(entry) || entry.ends_with("pyproject.toml");
    if (!is_regular || !(matters || entry == wanted)) continue;
    object_ids += fmt::format("{}\n", id);
    found.files.push_back({fmt::format("{}:/{}", revision, entry), ""});
  }
  if (std::ranges::count(found.files, found.path, &SuppliedFile::path) == 0) {
    throw UsageError(fmt::format("revision {} has no file {}", revision, wanted));
  }

  const std::string objects = ask_git(folder, {"cat-file", "--batch=%(objectsize)"}, object_ids);
  std::string_view rest = objects;
  for (SuppliedFile& supplied : found.files) {
    const std::string_view size = take_until(rest, '\n');
    if (size.ends_with("missing")) throw UsageError("git does not have " + supplied.path);
    supplied.bytes = rest.substr(0, std::stoull(std::string(size)));
    rest = rest.substr(supplied.bytes.size() + 1);
  }
  return found;
}

}  // namespace everypath::cli
