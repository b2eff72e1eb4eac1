// Which functions of a project's files the targets stand for.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <new>
#include <set>
#include <utility>

#include "cli/arguments/suggest.h"
#include "cli/io/files.h"
#include "cli/project/project.h"
#include "environment/files.h"

namespace everypath::cli {
namespace {

result::Diagnostic missing_function(const TargetSpec& spec, const FileListing& listing) {
  std::vector<std::string> names;
  for (const FunctionEntry& entry : listing.checked) names.push_back(entry.name);
  for (const FunctionEntry& entry : listing.others) names.push_back(entry.name);
  const auto method = std::ranges::find_if(
      names, [&](const std::string& name) { return name.starts_with(spec.name + "."); });
  if (method != names.end()) {
    return {
        {spec.path},
        fmt::format("`{}` is a class; name a method, as in {}::{}", spec.name, spec.path, *method)};
  }
  return {{spec.path},
          fmt::format("there is no function `{}`{}", spec.name, advice(spec.name, names))};
}

FileListing listing_of(const Workspace& workspace, const std::string& path) {
  // Its JSON would parse as Python without a function, and so pass every check.
  if (path.ends_with(".ipynb")) {
    return {.errors = {{{path},
                        "notebooks are not read; export it as a .py file, or call "
                        "everypath.check() in a cell"}}};
  }
  return list_functions(workspace, path);
}

/// Any line outside the functions is top-level code.
std::string function_at(const FileListing& listing, std::uint32_t line) {
  const auto found = std::ranges::find_if(listing.checked, [&](const FunctionEntry& entry) {
    return entry.name != result::kTopLevel && entry.line <= line && line <= entry.last_line;
  });
  return found == listing.checked.end() ? std::string(result::kTopLevel) : found->name;
}

}  // namespace

const FunctionEntry* find_entry(const FileListing& listing, const std::string& name) {
  for (const auto* entries : {&listing.checked, &listing.others}) {
    const auto found = std::ranges::find(*entries, name, &FunctionEntry::name);
    if (found != entries->end()) return &*found;
  }
  return nullptr;
}

void Project::name_functions_at_lines() {
  for (TargetSpec& spec : files_) {
    if (spec.line > 0)
      spec.name = function_at(listing_of(workspace_of(spec.path), spec.path), spec.line);
  }
}

/// One that a change has not touched is not even parsed, unless the target itself may be wrong.
bool Project::needs_listing(const TargetSpec& file) const {
  return !change_ || !environment::is_file(file.path) || change_->touches(file.path) ||
         !file.name.empty();
}

Selection Project::all_functions() const {
  std::vector<FileListing> listings(files_.size());
  bool has_fault = false;
  for (std::size_t index = 0; index < files_.size() && !*settings_.options.interrupt; ++index) {
    if (!needs_listing(files_[index])) continue;
    const std::string& path = files_[index].path;
    try {
      listings[index] = listing_of(workspace_of(path), path);
    } catch (const std::bad_alloc&) {
      listings[index].errors = {{{path}, "the system has no memory left to read this file"}};
    } catch (const std::exception& fault) {
      has_fault = true;
      listings[index].errors = {{{path}, fmt::format("internal error: {}", fault.what())}};
    }
  }

  Selection selection{.errors = errors_, .has_fault = has_fault};
  std::set<std::pair<std::string, std::string>> seen;
  std::size_t position = 0;
  for (std::size_t index = 0; index < files_.size(); ++index) {
    const TargetSpec& spec = files_[index];
    const FileListing& listing = listings[index];
    const std::string identity = identity_of(spec.path);
    const auto take = [&](const FunctionEntry& entry, bool wanted) {
      if (change_ &&
          !change_->touch_of(spec.path, entry.name == result::kTopLevel ? 0 : entry.line))
        return;
      if (!seen.emplace(identity, entry.name).second) return;
      if (!wanted) {
        ++selection.skipped;
      } else if (position++ % settings_.shard.count == settings_.shard.index - 1) {
        selection.functions.push_back({{spec.path, entry.name}, entry.line});
      }
    };
    selection.errors.insert(selection.errors.end(), listing.errors.begin(), listing.errors.end());
    if (spec.name.empty()) {
      for (const FunctionEntry& entry : listing.checked) {
        take(entry, entry.is_switched_on &&
                        (!settings_of(spec.path).only_contracts || entry.has_contract_or_assert));
      }
      selection.errors.insert(selection.errors.end(), listing.faults.begin(), listing.faults.end());
    } else if (const FunctionEntry* entry = find_entry(listing, spec.name)) {
      take(*entry, true);
    } else if (listing.errors.empty() && !*settings_.options.interrupt) {
      selection.errors.push_back(missing_function(spec, listing));
    }
  }
  return selection;
}

Function Project::only_function(std::size_t index) const {
  const TargetSpec& spec = files_.at(index);
  const FileListing listing = listing_of(workspace_of(spec.path), spec.path);
  if (!listing.errors.empty()) throw SourceError(listing.errors.front());
  if (!spec.name.empty()) {
    const FunctionEntry* entry = find_entry(listing, spec.name);
    if (!entry) throw SourceError(missing_function(spec, listing));
    return {{spec.path, spec.name}, entry->line};
  }
  if (listing.has_top_level_code || listing.checked.empty()) {
    return {{spec.path, std::string(result::kTopLevel)}, 1};
  }
  if (listing.checked.size() == 1) {
    return {{spec.path, listing.checked[0].name}, listing.checked[0].line};
  }
  std::vector<std::string> names;
  for (const FunctionEntry& entry : listing.checked) names.push_back(entry.name);
  throw UsageError(fmt::format("name one function, as in {}::{}; the choices are {}",
                               settings_.targets.at(index), names.front(), fmt::join(names, ", ")));
}

}  // namespace everypath::cli
