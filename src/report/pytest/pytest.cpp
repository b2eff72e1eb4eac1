#include "report/pytest/pytest.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <vector>

#include "report/pytest/imports.h"
#include "report/pytest/python_text.h"
#include "report/pytest/test_functions.h"

namespace everypath::report {
namespace {

/// Puts back what the tests do to the modules, so that they pass in any order.
std::string restoring_fixture(const result::TestsBatch& batch, Imports& imports) {
  using Form = result::Restoration::Form;
  std::set<result::Restoration> distinct;
  for (const result::Tests& tests : batch.results) {
    if (is_importable(tests.subject))
      distinct.insert(tests.restorations.begin(), tests.restorations.end());
  }
  if (distinct.empty()) return "";
  std::vector<result::Restoration> restorations(distinct.begin(), distinct.end());
  std::ranges::stable_sort(restorations, {}, &result::Restoration::depth);
  std::string saving;
  std::string restoring;
  for (const auto& [form, file, expression, depth] : restorations) {
    const std::string place =
        respelled(expression, {{std::string(result::kModuleMark), imports.module_in(file)}});
    const auto save = [&](std::string_view suffix) {
      const std::string word = snake_case(place.substr(place.rfind('.') + 1));
      const std::string name = imports.claim(is_identifier("old_" + word) ? "old_" + word : "old");
      saving += fmt::format("    {} = {}{}\n", name, place, suffix);
      return name;
    };
    if (form == Form::kAttribute) {
      restoring += fmt::format("    {} = {}\n", place, save(""));
    } else if (form == Form::kNewAttribute) {
      restoring += fmt::format("    with {}(AttributeError):\n        del {}\n",
                               imports.from_library("contextlib", "suppress"), place);
    } else if (form == Form::kCache) {
      restoring += fmt::format("    {}.cache_clear()\n", place);
    } else {
      restoring += fmt::format("    {0}.clear()\n    {0}.{1}({2})\n", place,
                               form == Form::kTable ? "update" : "extend", save(".copy()"));
    }
  }
  imports.use_pytest();
  return fmt::format(
      "\n\n@pytest.fixture(autouse=True)\ndef {}():\n"
      "    \"\"\"Undoes what a test does to the modules, so that the order does not "
      "matter.\"\"\"\n{}    yield\n{}",
      imports.claim("restore_globals"), saving, restoring);
}

}  // namespace

bool is_importable(const result::Subject& subject) {
  return subject.function != result::kTopLevel && !subject.file.ends_with(".minipy") &&
         !subject.file.ends_with(".simpl");
}

std::string to_pytest(const result::TestsBatch& batch, const Context& context) {
  return to_pytest_among(batch, context, {});
}

std::string to_pytest_among(const result::TestsBatch& batch, const Context& context,
                            const std::vector<std::string>& modules) {
  const auto folder = std::filesystem::path(context.output_path).parent_path();
  Imports imports(folder.empty() ? "." : folder, modules);
  std::string body = restoring_fixture(batch, imports);
  for (const result::Tests& tests : batch.results) {
    if (!is_importable(tests.subject)) continue;
    for (const std::string& function : test_functions(tests, imports)) body += "\n\n" + function;
  }
  return fmt::format(
      "{}.\n\n"
      "They record what the code does today, whether or not that is what it should do.\n"
      "\"\"\"\n{}{}",
      kPytestHeading, imports.text(), body);
}

}  // namespace everypath::report
