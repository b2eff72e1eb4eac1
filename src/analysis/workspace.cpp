#include "analysis/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "prelude/prelude.h"
#include "support/last_resort.h"
#include "syntax/parser.h"

namespace everypath {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path canonical = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : canonical;
}

/// A path as a person would type it: from the working directory, if it lies below that.
std::string shown(const fs::path& path) {
  const fs::path relative = path.lexically_relative(resolved("."));
  return relative.empty() || *relative.begin() == ".." ? path.string() : relative.string();
}

using Supplied = std::map<std::string, std::string>;

bool is_file(const fs::path& path, const Supplied& supplied = {}) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) ||
         (!supplied.empty() && supplied.contains(shown(path)));
}

bool is_folder(const fs::path& path, const Supplied& supplied) {
  std::error_code ignored;
  const std::string prefix = shown(path) + "/";
  const auto inside = supplied.lower_bound(prefix);
  return fs::is_directory(path, ignored) ||
         (inside != supplied.end() && inside->first.starts_with(prefix));
}

std::string with_slashes(std::string_view dotted) {
  std::string path(dotted);
  std::ranges::replace(path, '.', '/');
  return path;
}

/// The folder that holds the outermost package around a file.
fs::path import_root(const fs::path& file, const Supplied& supplied = {}) {
  fs::path folder = resolved(file).parent_path();
  while (is_file(folder / "__init__.py", supplied) && folder != folder.parent_path())
    folder = folder.parent_path();
  return folder;
}

/// Where an absolute import looks: beside the outermost package, then in the project and its `src`.
std::vector<fs::path> import_roots(const fs::path& file, const Supplied& supplied) {
  std::vector<fs::path> roots{import_root(file, supplied)};
  for (fs::path folder = roots[0]; folder != folder.parent_path(); folder = folder.parent_path()) {
    // A supplied file must not be mixed with those on disk.
    if (supplied.contains(file.string()) && fs::exists(folder)) break;
    if (is_file(folder / "pyproject.toml", supplied) || is_file(folder / "setup.py", supplied)) {
      roots.push_back(folder);
      roots.push_back(folder / "src");
      break;
    }
  }
  return roots;
}

bool is_standard_library(const fs::path& folder) { return is_file(folder / "_collections_abc.py"); }

}  // namespace

Workspace::Workspace(std::vector<SuppliedFile> supplied,
                     std::shared_ptr<const environment::Interpreter> python)
    : python_(std::move(python)) {
  for (SuppliedFile& file : supplied) supplied_[file.path] = std::move(file.bytes);
}

Workspace::Slot& Workspace::slot(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  return slots_[name];
}

void Workspace::load(LoadedFile& file, const std::string& path,
                     std::optional<std::string_view> bytes, Provenance provenance) const {
  try {
    file.source = bytes ? syntax::Source(path, *bytes, python_version())
                        : syntax::Source::read(path, python_version());
    contain([&] { file.code = lower_module(*file.source, provenance); });
    if (file.source->dialect() != syntax::Dialect::kSimpl &&
        file.source->text().find("everypath:") != std::string::npos) {
      file.ignores = syntax::parse_module(*file.source).ignores;
    }
  } catch (const syntax::SyntaxError& error) {
    const std::string line(file.source ? file.source->line(error.span().line) : "");
    file.error = result::Diagnostic{{path, error.span(), line}, error.message()};
  }
  if (file.code) {
    for (const ir::Definition& each : file.code->definitions)
      file.definitions.emplace(each.name, each.code);
  }
  const std::scoped_lock lock(mutex_);
  if (file.code) files_by_code_[file.code.get()] = &file;
  if (!bytes) paths_read_.push_back(path);
}

const LoadedFile& Workspace::file(const std::string& path) const {
  const Shelter shelter;  // other analyses wait for the same file
  Slot& found = slot("file " + path);
  std::call_once(found.filled, [&] {
    const auto bytes = supplied_.find(path);
    const fs::path absolute = resolved(path);
    found.file.key = absolute.filename() == "__init__.py" ? absolute.parent_path() : absolute;
    load(found.file, path,
         bytes == supplied_.end() ? std::nullopt : std::optional<std::string_view>(bytes->second),
         Provenance::kProject);
  });
  return found.file;
}

std::vector<std::string> Workspace::paths_read() const {
  const std::scoped_lock lock(mutex_);
  return paths_read_;
}

std::string Workspace::module_name(const std::string& path) {
  fs::path inside = resolved(path).lexically_relative(import_root(path)).replace_extension();
  if (inside.filename() == "__init__") inside = inside.parent_path();
  std::string name = inside.generic_string();
  std::ranges::replace(name, '/', '.');
  return name;
}

const syntax::Source* Workspace::source_of(const ir::Module& code) const {
  const std::scoped_lock lock(mutex_);
  const auto found = files_by_code_.find(&code);
  return found == files_by_code_.end() ? nullptr : &*found->second->source;
}

result::Place Workspace::place_of(const Location& location) const {
  const syntax::Source* source = location.code ? source_of(*location.code->module) : nullptr;
  if (!source) return {};
  return {source->path(), location.span, std::string(source->line(location.span.line))};
}

const std::vector<std::string>* Workspace::ignored_at(const ir::Module& code,
                                                      std::uint32_t line) const {
  const std::scoped_lock lock(mutex_);
  const auto& ignores = files_by_code_.at(&code)->ignores;
  const auto found = ignores.find(line);
  return found == ignores.end() ? nullptr : &found->second;
}

const ir::Module* Workspace::find_prelude(std::string_view name) const {
  const std::string stem = with_slashes(name);
  const Shelter shelter;
  Slot& found = slot("prelude " + stem);
  std::call_once(found.filled, [&] {
    for (const std::string& path : {stem + ".py", stem + "/__init__.py"}) {
      if (const auto text = prelude_file(path)) load(found.file, path, text, Provenance::kModel);
    }
  });
  if (const auto& error = found.file.error) {
    throw std::logic_error(fmt::format("the prelude's {}:{}: {}", error->place.file,
                                       error->place.span.line, error->message));
  }
  return found.file.code.get();
}

std::optional<ModuleFile> Workspace::find_at(const fs::path& stem, bool may_be_plain_folder) const {
  for (const fs::path& path : {stem / "__init__.py", fs::path(stem) += ".py"}) {
    if (!is_file(path, supplied_)) continue;
    const LoadedFile& loaded = file(shown(path));
    const std::string error =
        loaded.error ? fmt::format("{} cannot be read: {}", shown(path), loaded.error->message)
                     : "";
    return ModuleFile{loaded.key, loaded.code.get(), error};
  }
  if (may_be_plain_folder && is_folder(stem, supplied_)) return ModuleFile{resolved(stem)};
  return std::nullopt;
}

std::optional<ModuleFile> Workspace::find_module(const ir::Module& importer,
                                                 std::string_view name) const {
  const std::size_t dots = std::min(name.find_first_not_of('.'), name.size());
  if (dots > 0) {
    fs::path folder = resolved(importer.path);
    for (std::size_t up = 0; up < dots; ++up) folder = folder.parent_path();
    return find_at(dots == name.size() ? folder : folder / with_slashes(name.substr(dots)), true);
  }
  const std::string library = fmt::format("stdlib/{}", name.substr(0, name.find('.')));
  const bool is_modelled = prelude_file(library + ".py") || prelude_file(library + "/__init__.py");
  for (const fs::path& root : import_roots(importer.path, supplied_)) {
    if (is_modelled && is_standard_library(root)) continue;
    if (auto found = find_at(root / with_slashes(name), !is_modelled)) return found;
  }
  return std::nullopt;
}

std::optional<ModuleFile> Workspace::find_submodule(std::string_view package,
                                                    std::string_view name) const {
  return find_at(fs::path(package) / name, true);
}

std::shared_ptr<const Workspace> make_workspace(
    std::vector<SuppliedFile> supplied, std::shared_ptr<const environment::Interpreter> python) {
  return std::make_shared<const Workspace>(std::move(supplied), std::move(python));
}

std::vector<std::string> files_read(const Workspace& workspace) { return workspace.paths_read(); }

FileListing list_functions(const Workspace& workspace, const std::string& path) {
  const LoadedFile& file = workspace.file(path);
  if (file.error) return {.errors = {*file.error}};
  const ir::Module& module = *file.code;
  FileListing listing{.has_top_level_code = module.has_top_level_code};
  for (const ir::Definition& definition : module.definitions) {
    listing.checked.push_back(
        {definition.name, definition.code->span.line, definition.has_contract_or_assert});
  }
  const bool is_checked =
      module.language != ir::Module::Language::kPython && module.has_top_level_code;
  (is_checked ? listing.checked : listing.others)
      .push_back({std::string(result::kTopLevel), 1, true});
  return listing;
}

}  // namespace everypath
