#include "analysis/sources/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "environment/digest.h"
#include "environment/files.h"
#include "environment/observations.h"
#include "machine/importing/standard_modules.h"
#include "prelude/prelude.h"
#include "support/enforcement.h"

namespace everypath {
namespace {

namespace fs = std::filesystem;
using environment::Observation;

fs::path resolved(const fs::path& path) { return environment::real_path(path).value_or(path); }

/// A path as a person would type it: from the working directory, if it lies below that.
std::string shown(const fs::path& path) {
  const fs::path relative = path.lexically_relative(resolved("."));
  return relative.empty() || *relative.begin() == ".." ? path.string() : relative.string();
}

std::vector<fs::path> paths_of(const std::vector<SuppliedFile>& files) {
  std::vector<fs::path> paths;
  paths.reserve(files.size());
  for (const SuppliedFile& file : files) paths.push_back(resolved(file.path));
  return paths;
}

std::string with_slashes(std::string_view dotted) {
  std::string path(dotted);
  std::ranges::replace(path, '.', '/');
  return path;
}

std::string key_of_file(Observation::Kind kind, const std::string& real) {
  return (kind == Observation::Kind::kProjectFile ? "project " : "library ") + real;
}

/// As it was first asked for, which all results repeat.
const std::string& spelled_path(const LoadedFile& file) {
  return file.error ? file.error->place.file : file.source->path();
}

bool has_model(std::string_view name) {
  const std::string stem = "stdlib/" + with_slashes(name);
  return prelude_file(stem + ".py") || prelude_file(stem + "/__init__.py");
}

}  // namespace

Workspace::Workspace(std::vector<SuppliedFile> supplied,
                     std::shared_ptr<const environment::Interpreter> python)
    : python_(std::move(python)), finder_(python_, paths_of(supplied)) {
  for (SuppliedFile& file : supplied) supplied_[resolved(file.path)] = std::move(file.bytes);
}

std::shared_ptr<const void> Workspace::shared_value(
    const std::string& key, FunctionRef<std::shared_ptr<const void>()> make) const {
  const Enforcement unlimited({});  // or each new worker would begin it anew
  std::shared_ptr<const void>& value = shared_values_[key];
  if (!value) value = make();
  return value;
}

const LoadedFile& Workspace::load(const std::string& key, const std::string& path,
                                  FunctionRef<syntax::Source()> read_it,
                                  Provenance provenance) const {
  const auto [found, is_new] = files_.try_emplace(key);
  LoadedFile& file = found->second;
  if (!is_new) return file;
  const Enforcement unlimited({});  // as above
  try {
    file.source = read_it();
    if (provenance != Provenance::kModel) file.digest = environment::digest_of(file.source->text());
    file.code = lower_module(*file.source, provenance);
  } catch (const syntax::SyntaxError& error) {
    const std::string line(file.source ? file.source->line(error.span().line) : "");
    file.error = result::Diagnostic{{path, error.span(), line}, error.message()};
    if (!file.source) file.digest = error.message();
    return file;
  } catch (...) {
    files_.erase(found);
    throw;
  }
  for (const ir::Definition& each : file.code->definitions)
    file.definitions.emplace(each.name, each.code);
  files_by_code_[file.code.get()] = &file;
  return file;
}

const LoadedFile& Workspace::file(const std::string& path) const {
  return file(path, Provenance::kProject);
}

const LoadedFile& Workspace::file(const std::string& path, Provenance provenance) const {
  const bool is_project = provenance == Provenance::kProject;
  const std::string real = is_project ? resolved(path).string() : path;
  const auto kind = is_project ? Observation::Kind::kProjectFile : Observation::Kind::kLibraryFile;
  const LoadedFile& loaded =
      load(key_of_file(kind, real), path, [&] { return read_source(path); }, provenance);
  if (is_project) note_read(real);
  environment::observe({kind, real, spelled_path(loaded), loaded.digest});
  return loaded;
}

syntax::Source Workspace::read_source(const std::string& path) const {
  const auto supplied = supplied_.empty() ? supplied_.end() : supplied_.find(resolved(path));
  return supplied == supplied_.end() ? syntax::Source::read(path, python_version())
                                     : syntax::Source(path, supplied->second, python_version());
}

std::uintmax_t Workspace::size_of(const std::string& real_path) const {
  std::error_code ignored;
  const auto supplied = supplied_.find(real_path);
  return supplied == supplied_.end() ? fs::file_size(real_path, ignored) : supplied->second.size();
}

bool Workspace::has_same_file(const Observation& observation) const {
  const auto& [kind, real, spelled, digest] = observation;
  if (const auto known = files_.find(key_of_file(kind, real)); known != files_.end())
    return known->second.digest == digest && spelled_path(known->second) == spelled;
  if (spelled != real && spelled != shown(real)) return false;
  try {
    return environment::digest_of(read_source(real).text()) == digest;
  } catch (const syntax::SyntaxError& error) {
    return error.message() == digest;
  }
}

std::vector<std::string> Workspace::paths_read() const {
  return {paths_read_.begin(), paths_read_.end()};
}

void Workspace::note_read(const std::string& path) const {
  if (!supplied_.contains(path)) paths_read_.insert(path);
}

void Workspace::take_note(const environment::Observations& observations) const {
  bundles_.walk(observations, [&](const Observation& each) {
    if (each.kind == Observation::Kind::kProjectFile) note_read(each.subject);
    if (each.kind == Observation::Kind::kMissingPackage) note_missing(each.subject);
    return bundles_.parts_of(each) != nullptr && noted_bundles_.insert(each).second;
  });
}

std::vector<std::string> Workspace::missing_packages() const {
  return {missing_packages_.begin(), missing_packages_.end()};
}

void Workspace::note_missing(std::string_view package) const {
  missing_packages_.emplace(package);
  environment::observe({Observation::Kind::kMissingPackage, std::string(package)});
}

const syntax::Source* Workspace::source_of(const ir::Module& code) const {
  const auto found = files_by_code_.find(&code);
  return found == files_by_code_.end() ? nullptr : &*found->second->source;
}

result::Place Workspace::place_of(const Location& location) const {
  const syntax::Source* source = location.code ? source_of(*location.code->module) : nullptr;
  if (!source) return {};
  return {source->path(), location.span, std::string(source->line(location.span.line))};
}

const ir::Module* Workspace::find_prelude(std::string_view name) const {
  const std::string stem = with_slashes(name);
  for (const std::string& path : {stem + "/__init__.py", stem + ".py"}) {
    const auto text = prelude_file(path);
    if (!text) continue;
    const auto read_it = [&] { return syntax::Source(path, *text, python_version()); };
    const LoadedFile& file = load("prelude " + path, path, read_it, Provenance::kModel);
    if (const auto& error = file.error) {
      throw std::logic_error(fmt::format("the prelude's {}:{}: {}", error->place.file,
                                         error->place.span.line, error->message));
    }
    return file.code.get();
  }
  return nullptr;
}

std::vector<std::string> Workspace::search_path(const std::string& target) const {
  return finder_.search_path(target);
}

std::string Workspace::module_name(const std::string& path) const {
  return finder_.module_name(resolved(path));
}

ModuleFile Workspace::read(const ModulePlace& place, Provenance provenance) const {
  const bool is_project = provenance == Provenance::kProject;
  ModuleFile found{.path = is_project ? resolved(place.path) : place.path,
                   .provenance = provenance,
                   .package_folders = place.package_folders,
                   .is_extension = place.form == ModulePlace::Form::kExtension};
  if (place.form != ModulePlace::Form::kSource) return found;
  const LoadedFile& loaded = file(is_project ? shown(found.path) : found.path, provenance);
  found.code = loaded.code.get();
  if (const auto& error = loaded.error) {
    found.syntax_error =
        fmt::format("{} ({}, line {})", error->message, error->place.file, error->place.span.line);
  }
  return found;
}

ModuleFile Workspace::find_target(const std::string& path) const {
  return read(finder_.place_of(resolved(path)), Provenance::kProject);
}

std::vector<std::string> Workspace::installation() const {
  const environment::Interpreter found = python() ? *python() : environment::Interpreter();
  return {found.executable, found.prefix, found.base_prefix, found.standard_library};
}

std::optional<ModuleFile> Workspace::find_module(std::string_view name,
                                                 std::span<const std::string> folders,
                                                 const std::string& target) const {
  const bool is_top_level = name.find('.') == std::string_view::npos;
  const bool is_built_in = is_top_level && is_standard_extension(name);
  std::optional<ModulePlace> place = is_top_level ? finder_.find_standard(name) : std::nullopt;
  const bool is_standard = place || is_built_in;
  // `__main__` is the running script, and never a file that an import finds.
  if (!is_standard && name != "__main__") place = finder_.find(name, folders);
  const Provenance provenance =
      place ? finder_.provenance(place->path, target) : Provenance::kLibrary;

  // Checking a package that has a model means checking its source, unless it is a standard one.
  const bool is_own = provenance == Provenance::kProject && !is_standard &&
                      place->form == ModulePlace::Form::kSource;
  if (!is_own && has_model(name)) {
    const ir::Module* code = find_prelude(fmt::format("stdlib.{}", name));
    ModuleFile model{.provenance = Provenance::kModel, .code = code};
    if (place && place->form == ModulePlace::Form::kSource) model.path = place->path;
    if (place && is_standard) model.package_folders = place->package_folders;
    if (model.package_folders.empty() && code->path.ends_with("/__init__.py"))
      model.package_folders = {"<model>"};
    return model;
  }
  if (place) return read(*place, provenance);
  return is_built_in && has_environment() ? std::optional(ModuleFile{.is_extension = true})
                                          : std::nullopt;
}

std::optional<ModuleFile> Workspace::find_shadow(std::string_view name,
                                                 const std::string& target) const {
  if (is_loaded_at_start(name) || !(finder_.find_standard(name) || is_standard_extension(name)))
    return std::nullopt;
  const std::optional<ModulePlace> place = finder_.find(name, finder_.roots(target));
  const bool shadows = place && place->form == ModulePlace::Form::kSource &&
                       !finder_.holds_libraries(place->path.parent_path());
  return shadows ? std::optional(read(*place, Provenance::kProject)) : std::nullopt;
}

std::shared_ptr<const Workspace> make_workspace(
    std::vector<SuppliedFile> supplied, std::shared_ptr<const environment::Interpreter> python) {
  return std::make_shared<const Workspace>(std::move(supplied), std::move(python));
}

std::vector<std::string> files_read(const Workspace& workspace) { return workspace.paths_read(); }

std::vector<std::string> missing_packages(const Workspace& workspace) {
  return workspace.missing_packages();
}

}  // namespace everypath
