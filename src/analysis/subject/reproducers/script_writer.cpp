#include "analysis/subject/reproducers/script_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "analysis/sources/module_finder.h"
#include "model/text/constant_repr.h"
#include "support/utf8.h"

namespace everypath {
namespace {

/// No import finds a `__main__.py`.
constexpr std::string_view kLoadMain = R"(import importlib.machinery, importlib.util, sys
_file = importlib.machinery.PathFinder.find_spec('__main__').origin
_spec = importlib.util.spec_from_file_location('{}', _file)
sys.modules[_spec.name] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(sys.modules[_spec.name])
)";

/// A file may be called `2048.py` or `make-docs.py`.
bool can_be_imported_by_statement(std::string_view module) {
  bool starts_a_part = true;
  for (const char letter : module) {
    const auto code = static_cast<unsigned char>(letter);
    const bool fits = std::isalpha(code) != 0 || letter == '_' || code >= 0x80 ||
                      (!starts_a_part && (std::isdigit(code) != 0 || letter == '.'));
    if (!fits) return false;
    starts_a_part = letter == '.';
  }
  return true;
}

std::string indented(std::string_view lines, std::size_t depth) {
  std::string text(4 * depth, ' ');
  for (const char letter : lines) {
    text += letter;
    if (letter == '\n') text.append(4 * depth, ' ');
  }
  return text + '\n';
}

}  // namespace

std::string ScriptWriter::new_variable(std::string wanted) {
  while (!taken_.insert(wanted).second) wanted += '_';
  return wanted;
}

void ScriptWriter::import_module(std::string_view module) {
  if (module == "unittest.mock") {
    names_["unittest"]["mock"] = "mock";
    return reserve("mock");
  }
  modules_.emplace(module);
  reserve(std::string(module.substr(0, module.find('.'))));
}

std::string ScriptWriter::name_of(const ImportedName& name) {
  if (name.module == "builtins") {
    reserve(name.name);
    return name.name;
  }
  if (!can_be_imported_by_statement(name.module)) {
    import_module("importlib");
    return fmt::format("importlib.import_module({}).{}", repr_of_text(decode_utf8(name.module)),
                       name.name);
  }
  const std::string head = name.name.substr(0, name.name.find('.'));
  std::string& local = names_[name.module][head];
  if (local.empty()) local = new_variable(head);
  return local + name.name.substr(head.size());
}

std::string ScriptWriter::text() const {
  std::string text;
  for (const std::string& statement : preamble_) text += statement + '\n';
  if (names_.contains(std::string(kImportedMain))) text += fmt::format(kLoadMain, kImportedMain);
  for (const std::string& module : modules_) text += fmt::format("import {}\n", module);
  for (const auto& [module, names] : names_) {
    std::vector<std::string> listed;
    for (const auto& [name, local] : names)
      listed.push_back(name == local ? name : fmt::format("{} as {}", name, local));
    text += fmt::format("from {} import {}\n", module, fmt::join(listed, ", "));
  }
  if (!text.empty()) text += '\n';
  if (contexts_.size() == 1) text += fmt::format("with {}:\n", contexts_[0]);
  if (contexts_.size() > 1)
    text += fmt::format("with (\n    {},\n):\n", fmt::join(contexts_, ",\n    "));
  for (const std::string& statement : statements_)
    text += indented(statement, contexts_.empty() ? 0 : 1);
  return text;
}

}  // namespace everypath
