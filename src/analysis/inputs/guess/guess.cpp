#include "analysis/inputs/guess/guess.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <memory>
#include <sstream>

#include "analysis/inputs/guess/evidence.h"
#include "analysis/inputs/project_files.h"
#include "environment/digest.h"
#include "support/utf8.h"
#include "syntax/walk.h"

namespace everypath {
namespace {

constexpr std::size_t kMostExamples = 64;

/// The package of a file or else the file alone, and the tests beside it.
///
/// A result depends on what is concluded from it, not on each of its files. So whatever asks it
/// must observe its conclusion.
std::shared_ptr<const guessing::ProjectIndex> index_around(const Workspace& workspace,
                                                           const std::filesystem::path& file) {
  const std::filesystem::path unit = unit_of(workspace, file);
  return workspace.shared<guessing::ProjectIndex>("index " + unit.string(), [&] {
    const auto [sources, tests] = files_of(workspace, unit);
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
        {std::move(type.text), type.file ? workspace.find_target(type.file->path).code : nullptr});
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
