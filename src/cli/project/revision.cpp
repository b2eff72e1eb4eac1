#include "cli/project/revision.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "cli/io/files.h"
#include "cli/project/ignore.h"
#include "cli/project/walk.h"
#include "environment/files.h"
#include "support/subprocess.h"

namespace everypath::cli {
namespace {

/// Removes and returns the text up to `end`, which is dropped.
std::string_view take_until(std::string_view& text, char end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

ProcessResult run_git(const std::filesystem::path& folder, std::vector<std::string> words,
                      std::string_view input = {}) {
  // A repository's own configuration could name a program as its monitor, which git would run.
  words.insert(words.begin(), {"git", "-C", folder.string(), "-c", "core.fsmonitor=false"});
  std::optional<ProcessResult> answer = run_process(std::move(words), input);
  if (!answer) throw UsageError("a revision needs git, which is not on the PATH");
  return std::move(*answer);
}

[[noreturn]] void pass_on_error(const ProcessResult& answer) {
  std::string_view errors = answer.errors;
  throw UsageError(fmt::format("git: {}", take_until(errors, '\n')));
}

std::string ask_git(const std::filesystem::path& folder, std::vector<std::string> words,
                    std::string_view input = {}) {
  ProcessResult answer = run_git(folder, std::move(words), input);
  if (!answer.succeeded) pass_on_error(answer);
  return std::move(answer.output);
}

bool is_regular_mode(std::string_view mode) { return mode.starts_with("100"); }

}  // namespace

Revision::Revision(std::string name, const std::string& path) : name_(std::move(name)) {
  if (name_.empty() || name_.starts_with('-'))
    throw UsageError(fmt::format("`{}` is no revision", name_));
  // The file, and even its folder, may be gone from the working tree.
  std::filesystem::path folder = absolute_path(path);
  while (!environment::is_folder(folder)) folder = folder.parent_path();
  const ProcessResult answer =
      run_git(folder, {"rev-parse", "--show-toplevel", "--verify", "--quiet", name_ + "^{tree}"});
  std::string_view lines = answer.output;
  root_ = take_until(lines, '\n');
  tree_ = take_until(lines, '\n');
  if (answer.succeeded) return;
  if (root_.empty() && repository_of(folder).empty())
    throw UsageError(fmt::format("{} is in no git repository, so it has no revision `{}`",
                                 folder.string(), name_));
  if (root_.empty()) pass_on_error(answer);
  if (name_ != "HEAD") {
    throw UsageError(fmt::format(
        "git knows no revision `{}`; a shallow clone may lack it, so fetch it first", name_));
  }
  // Before the first commit, everything is new.
  tree_ = environment::trimmed(ask_git(root_, {"hash-object", "-t", "tree", "--stdin"}));
}

bool Revision::exists(const std::string& name, const std::string& path) {
  try {
    return !Revision(name, path).tree_.empty();
  } catch (const UsageError&) {
    return false;
  }
}

std::string Revision::inside(const std::string& file) const {
  return environment::real_path(file).value_or(file).lexically_relative(root_);
}

std::string Revision::path_of(const std::string& file) const { return name_ + ":/" + inside(file); }

void Revision::fetch(std::vector<SuppliedFile>& files) const {
  if (files.empty()) return;
  std::string ids;
  for (const SuppliedFile& file : files) ids += file.bytes + '\n';
  const std::string objects = ask_git(root_, {"cat-file", "--batch=%(objectsize)"}, ids);
  std::string_view rest = objects;
  for (SuppliedFile& file : files) {
    const std::string_view size = take_until(rest, '\n');
    if (size.ends_with("missing")) throw UsageError("git does not have " + file.path);
    file.bytes = rest.substr(0, std::stoull(std::string(size)));
    rest = rest.substr(file.bytes.size() + 1);
  }
}

std::vector<SuppliedFile> Revision::sources(const std::string& wanted) const {
  const std::string wanted_name = wanted.empty() ? "" : inside(wanted);
  std::vector<SuppliedFile> files;
  const std::string tree = ask_git(root_, {"ls-tree", "-r", "-z", "--full-tree", tree_});
  for (std::string_view entries = tree; !entries.empty();) {
    std::string_view entry = take_until(entries, '\0');  // MODE TYPE ID<tab>NAME
    const bool is_regular = is_regular_mode(take_until(entry, ' '));
    take_until(entry, ' ');
    const std::string_view id = take_until(entry, '\t');
    // A pyproject.toml marks a folder in which imports look.
    const bool matters = is_source_file(entry) || entry.ends_with("pyproject.toml");
    if (is_regular && (matters || entry == wanted_name))
      files.push_back({fmt::format("{}:/{}", name_, entry), std::string(id)});
  }
  if (!wanted.empty() && std::ranges::count(files, path_of(wanted), &SuppliedFile::path) == 0)
    throw UsageError(fmt::format("revision {} has no file {}", name_, wanted_name));
  fetch(files);
  // What a build has generated, such as `_version.py`, is in no revision, and yet is imported.
  for (const std::filesystem::path& ignored :
       ignored_by_git(root_).value_or(std::set<std::filesystem::path>())) {
    const std::string path = path_of(ignored);
    if (is_source_file(ignored) && std::ranges::count(files, path, &SuppliedFile::path) == 0)
      files.push_back({path, read_regular_file(ignored).value_or("")});
  }
  return files;
}

std::map<std::string, std::optional<std::string>> Revision::differences() const {
  std::map<std::string, std::optional<std::string>> found;
  const std::string untracked =
      ask_git(root_, {"ls-files", "-z", "--others", "--exclude-standard"});
  for (std::string_view names = untracked; !names.empty();) found[root_ / take_until(names, '\0')];

  std::vector<SuppliedFile> earlier;
  const std::string changed =
      ask_git(root_, {"--no-optional-locks", "diff", "--raw", "-z", "--no-abbrev", "--no-renames",
                      "--no-ext-diff", tree_, "--"});
  for (std::string_view entries = changed; !entries.empty();) {
    std::string_view entry = take_until(entries, '\0').substr(1);  // :MODE MODE ID ID STATUS
    const std::string path = root_ / take_until(entries, '\0');
    const bool was_regular = is_regular_mode(take_until(entry, ' '));
    take_until(entry, ' ');
    found[path];
    if (was_regular && is_source_file(path))
      earlier.push_back({path, std::string(take_until(entry, ' '))});
  }
  fetch(earlier);
  for (SuppliedFile& file : earlier) found[file.path] = std::move(file.bytes);
  return found;
}

}  // namespace everypath::cli
