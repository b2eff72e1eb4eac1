#include "analysis/inputs/guess/guess.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <memory>
#include <sstream>
#include <system_error>

#include "analysis/inputs/guess/evidence.h"
#include "environment/digest.h"
#include "support/utf8.h"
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
void add_sources(const Workspace& workspace, const std::filesystem::path& folder,
                 std::vector<std::string>& files, std::uintmax_t& room) {
  const ModuleFinder::Listing& names = workspace.finder().listing(folder);
  for (const std::string& name : names) {
    const std::uintmax_t size = name.ends_with(".py") ? workspace.size_of(folder / name) : 0;
    if (size == 0 || size > room) continue;
    room -= size;
    files.push_back(folder / name);
  }
  for (const std::string& name : names) {
    if (!name.ends_with('/') || name.starts_with('.')) continue;
    const std::filesystem::path inner = folder / name.substr(0, name.size() - 1);
    std::error_code ignored;
    if (!std::filesystem::is_symlink(inner, ignored)) add_sources(workspace, inner, files, room);
  }
}

/// The package of a file or else the file alone, and the tests beside it.
///
/// A result depends on what is concluded from it, not on each of its files. So whatever asks it
/// must observe its conclusion.
std::shared_ptr<const guessing::ProjectIndex> index_around(const Workspace& workspace,
                                                           const std::filesystem::path& file) {
  std::filesystem::path unit = file;
  while (workspace.finder().has(unit.parent_path(), "__init__.py") &&
         unit.parent_path().has_filename())
    unit = unit.parent_path();
  return workspace.shared<guessing::ProjectIndex>("index " + unit.string(), [&] {
    std::vector<std::string> sources;
    std::vector<std::string> tests;
    std::uintmax_t room = kMostIndexedBytes;
    unit == file ? sources.push_back(file) : add_sources(workspace, unit, sources, room);
    const std::filesystem::path beside = unit.parent_path();
    const std::filesystem::path root = beside.filename() == "src" ? beside.parent_path() : beside;
    if (!root.filename().string().ends_with("-packages")) {
      for (const char* folder : {"tests", "test"})
        add_sources(workspace, root / folder, tests, room);
      const std::filesystem::path own = root / ("test_" + unit.stem().string() + ".py");
      if (workspace.finder().has(root, own.filename().native())) tests.push_back(own);
    }
    const auto inner = std::ranges::stable_partition(
        sources, [&](const std::string& path) { return unit == file || !is_test_file(path); });
    tests.insert(tests.end(), inner.begin(), inner.end());
    sources.erase(inner.begin(), inner.end());
    return std::make_shared<const guessing::ProjectIndex>(
        sources, tests, [&](const std::string& path) { return workspace.read_source(path); });
  });
}

std::vector<std::u32string> find_examples(const Workspace& workspace, const ir::Code& function) {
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

std::vector<Guess> find_guesses(const Workspace& workspace, const ir::Code& function,
                                std::size_t position) {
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

/// `detail` has the form "LINE POSITION NAME".
void observe_conclusion(environment::Observation::Kind kind, const ir::Code& function,
                        std::size_t position, const std::string& conclusion) {
  environment::observe({kind, function.module->path,
                        fmt::format("{} {} {}", function.span.line, position, function.name),
                        environment::digest_of(conclusion)});
}

const ir::Code* code_at(const ir::Code& outer, std::uint32_t line, const std::string& name) {
  if (outer.span.line == line && outer.name == name) return &outer;
  for (const auto& child : outer.children) {
    if (const ir::Code* found = code_at(*child, line, name)) return found;
  }
  return nullptr;
}

}  // namespace

std::vector<std::u32string> example_texts(const Workspace& workspace, const ir::Code& function) {
  if (function.module->language != ir::Module::Language::kPython) return {};
  std::vector<std::u32string> texts = find_examples(workspace, function);
  std::string conclusion;
  for (const std::u32string& text : texts)
    conclusion += fmt::format("{}:{}", text.size(), encode_utf8(text));
  observe_conclusion(environment::Observation::Kind::kExamples, function, 0, conclusion);
  return texts;
}

std::vector<Guess> guess_types(const Workspace& workspace, const ir::Code& function,
                               std::size_t position) {
  if (!function.module->is_project() || function.module->language != ir::Module::Language::kPython)
    return {};
  std::vector<Guess> guesses = find_guesses(workspace, function, position);
  std::string conclusion;
  for (const auto& [annotation, scope] : guesses)
    conclusion += fmt::format("{}\n{}\n", annotation, scope ? scope->path : "");
  observe_conclusion(environment::Observation::Kind::kGuess, function, position, conclusion);
  return guesses;
}

void conclude_again(const Workspace& workspace, const environment::Observation& observation) {
  std::uint32_t line = 0;
  std::size_t position = 0;
  std::string name;
  std::istringstream(observation.detail) >> line >> position >> name;
  const ir::Module* module = workspace.file(observation.subject).code.get();
  const ir::Code* function = module ? code_at(module->top_level, line, name) : nullptr;
  if (!function) return;
  if (observation.kind == environment::Observation::Kind::kGuess) {
    guess_types(workspace, *function, position);
  } else {
    example_texts(workspace, *function);
  }
}

}  // namespace everypath
