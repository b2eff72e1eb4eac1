#include "analysis/inputs/guess/guess.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <memory>
#include <system_error>

#include "analysis/inputs/guess/evidence.h"
#include "syntax/walk.h"

namespace everypath {
namespace {

/// Past this much source, more evidence is not worth the time to read it.
constexpr std::uintmax_t kMostIndexedBytes = 4 << 20;
constexpr std::size_t kMostExamples = 64;

bool is_test_file(const std::filesystem::path& file) {
  const std::string name = file.stem();
  return name.starts_with("test_") || name.ends_with("_test") || name == "tests";
}

/// Appends the Python files below a folder, in a fixed order, for as long as `room` lasts.
void add_sources(const std::filesystem::path& folder, std::vector<std::string>& files,
                 std::uintmax_t& room) {
  std::error_code error;
  std::vector<std::filesystem::directory_entry> entries(
      std::filesystem::directory_iterator(folder, error), {});
  std::ranges::sort(entries);
  for (const std::filesystem::directory_entry& entry : entries) {
    const std::uintmax_t size = entry.path().extension() == ".py" ? entry.file_size(error) : 0;
    if (size == 0 || size > room) continue;
    room -= size;
    files.push_back(entry.path());
  }
  for (const std::filesystem::directory_entry& entry : entries) {
    if (entry.is_directory(error) && !entry.is_symlink(error) &&
        !entry.path().filename().string().starts_with('.'))
      add_sources(entry.path(), files, room);
  }
}

/// The package of a file or else the file alone, and the tests beside it.
std::shared_ptr<const guessing::ProjectIndex> index_around(const Workspace& workspace,
                                                           const std::filesystem::path& file) {
  std::filesystem::path unit = file;
  std::error_code ignored;
  while (std::filesystem::exists(unit.parent_path() / "__init__.py", ignored) &&
         unit.parent_path().has_filename())
    unit = unit.parent_path();
  return workspace.shared<guessing::ProjectIndex>("index " + unit.string(), [&] {
    std::vector<std::string> sources;
    std::vector<std::string> tests;
    std::uintmax_t room = kMostIndexedBytes;
    unit == file ? sources.push_back(file) : add_sources(unit, sources, room);
    const std::filesystem::path beside = unit.parent_path();
    const std::filesystem::path root = beside.filename() == "src" ? beside.parent_path() : beside;
    if (!root.filename().string().ends_with("-packages")) {
      for (const char* folder : {"tests", "test"}) add_sources(root / folder, tests, room);
      const std::filesystem::path own = root / ("test_" + unit.stem().string() + ".py");
      if (std::filesystem::exists(own, ignored)) tests.push_back(own);
    }
    const auto inner = std::ranges::stable_partition(
        sources, [&](const std::string& path) { return unit == file || !is_test_file(path); });
    tests.insert(tests.end(), inner.begin(), inner.end());
    sources.erase(inner.begin(), inner.end());
    return std::make_shared<const guessing::ProjectIndex>(sources, tests,
                                                          workspace.python_version());
  });
}

}  // namespace

std::vector<std::u32string> example_texts(const Workspace& workspace, const ir::Code& function) {
  if (function.module->language != ir::Module::Language::kPython) return {};
  const std::string path = workspace.find_target(function.module->path).path;
  const auto index = index_around(workspace, path);
  const guessing::IndexedFunction* indexed = index->function_of(function, path);
  if (!indexed) return {};
  std::vector<guessing::CallSite> sites = index->calls_of(*indexed);
  std::ranges::copy(index->examples_near(*indexed), std::back_inserter(sites));
  std::vector<std::u32string> texts;
  const auto collect = [&](const ast::Expr& part) {
    if (const auto* text = part.as<ast::Str>()) texts.push_back(text->value);
    if (const auto* data = part.as<ast::Bytes>()) {
      std::ranges::transform(data->value, std::back_inserter(texts.emplace_back()),
                             [](unsigned char byte) { return byte; });
    }
    return texts.size() < kMostExamples;
  };
  for (const guessing::CallSite& site : sites) {
    for (const ast::Expr& argument : site.call->arguments) ast::walk(argument, collect);
    for (const ast::Keyword& keyword : site.call->keywords) ast::walk(*keyword.value, collect);
  }
  return texts;
}

std::vector<Guess> guess_types(const Workspace& workspace, const ir::Code& function,
                               std::size_t position) {
  if (!function.module->is_project() || function.module->language != ir::Module::Language::kPython)
    return {};
  const std::string path = workspace.find_target(function.module->path).path;
  const auto index = index_around(workspace, path);
  const guessing::IndexedFunction* indexed = index->function_of(function, path);
  if (!indexed || position >= indexed->definition->parameters.size()) return {};

  std::vector<Guess> guesses;
  for (guessing::TypeText& type :
       guessing::Inquiry(*index).of_parameter(*indexed, position, true)) {
    if (type.file && type.file->is_test) continue;
    guesses.push_back(
        {std::move(type.text), type.file ? workspace.file(type.file->path).code.get() : nullptr});
  }
  return guesses;
}

}  // namespace everypath
