#include "cli/lsp/code_actions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "cli/io/files.h"
#include "cli/lsp/source_edits.h"
#include "cli/project/subproject.h"
#include "report/phrases.h"
#include "report/pytest/python_text.h"
#include "syntax/source.h"

namespace everypath::cli::lsp {
namespace {

namespace fs = std::filesystem;

/// Any other type would need an import.
bool is_built_in(std::string_view type) {
  const std::set<std::string> names{"None", "bool", "bytes", "dict", "float", "frozenset",
                                    "int",  "list", "set",   "str",  "tuple"};
  return std::ranges::all_of(report::free_names(type),
                             [&](const std::string& name) { return names.contains(name); });
}

/// The project's `tests`, or else a folder from which pytest finds the module.
fs::path folder_for_tests(const std::string& module) {
  std::error_code ignored;
  const fs::path root = Subproject::root_of(module);
  if (!root.empty() && fs::is_directory(root / "tests", ignored)) return root / "tests";
  fs::path folder = fs::path(module).parent_path();
  while (folder.has_relative_path() && fs::exists(folder / "__init__.py", ignored))
    folder = folder.parent_path();
  return folder;
}

std::string as_a_test(const std::string& name, const std::string& reproducer) {
  std::string imports;
  std::string body;
  for (const std::string_view line : lines_of(reproducer)) {
    const bool is_import =
        body.empty() && (line.starts_with("import ") || line.starts_with("from "));
    if (is_import) imports += fmt::format("{}\n", line);
    if (!is_import && !line.empty()) body += fmt::format("    {}\n", line);
  }
  return fmt::format("{}\n\ndef {}():\n{}", imports, name, body);
}

class ActionList {
 public:
  ActionList(const TextDocument& document, EditingAbilities abilities)
      : document_(document), editor_(document), abilities_(abilities) {}

  void add_fixes(const FunctionVerdict& function, const result::Finding& finding,
                 const Json& diagnostic) {
    const std::size_t first = actions.size();
    const std::uint32_t def = function.entry.line;
    if (const std::string& condition = finding.suggested_precondition; !condition.empty())
      add(fmt::format("Add `pre: {}`", condition), {editor_.add_clause(def, "pre: " + condition)});
    const std::string failure = report::failure_name(finding);
    const Span span = finding.place.span;
    std::optional<Edit> on_its_line;
    for (const std::uint32_t line : {span.line, span.end_line}) {
      if (!on_its_line && function.holds(document_, finding))
        on_its_line = editor_.ignore(line, failure);
    }
    add(fmt::format("Ignore {} {}", failure,
                    on_its_line ? "on this line" : "in " + function.entry.name),
        {on_its_line ? on_its_line : editor_.ignore(def, failure)});
    add_regression_test(function, finding);
    for (std::size_t at = first; at < actions.size(); ++at) {
      actions[at]["kind"] = "quickfix";
      actions[at]["diagnostics"].push_back(diagnostic);
    }
  }

  void add_annotations(const FunctionVerdict& function) {
    constexpr std::string_view kGuess = ", by a guess";
    std::vector<std::optional<Edit>> edits;
    std::vector<std::string_view> guesses;
    std::set<std::string_view> names;
    for (std::string_view guess : function.check.assumptions) {
      const std::size_t colon = guess.find(": ");
      if (!guess.ends_with(kGuess) || colon == std::string_view::npos) continue;
      guess.remove_suffix(kGuess.size());
      const std::string_view name = guess.substr(0, colon);
      const std::string_view type = guess.substr(colon + 2);
      std::optional<Edit> edit = editor_.annotate(function.entry.line, name, type);
      if (!edit || !is_built_in(type) || !names.insert(name).second) continue;
      edits.push_back(std::move(edit));
      guesses.push_back(guess);
    }
    add(fmt::format("Annotate `{}`", fmt::join(guesses, ", ")), edits);
  }

  void add_invariants(const FunctionVerdict& function) {
    for (const auto& [file, line, expression, is_summary] : function.check.invariants) {
      if (!document_.is_at(file) || expression == "True") continue;
      if (is_summary) {
        add(fmt::format("Add `post: {}`", expression),
            {editor_.add_clause(line, "post: " + expression)});
      } else {
        add(fmt::format("Add `# invariant: {}`", expression),
            {editor_.add_invariant(line, expression)});
      }
    }
  }

  Json actions = Json::array();

 private:
  static Json change_of(const std::string& uri, Json version, Json edits) {
    return {{"textDocument", {{"uri", uri}, {"version", std::move(version)}}},
            {"edits", std::move(edits)}};
  }

  void add(const std::string& title, const std::vector<std::optional<Edit>>& edits) {
    Json list = Json::array();
    for (const std::optional<Edit>& edit : edits) {
      if (!edit) return;
      list.push_back({{"range", document_.range_of(edit->span)}, {"newText", edit->text}});
    }
    if (list.empty()) return;
    Json action = {{"title", title}, {"kind", "refactor.rewrite"}};
    if (abilities_.checks_versions) {
      action["edit"]["documentChanges"].push_back(
          change_of(document_.uri, document_.version, list));
    } else {
      action["edit"]["changes"][document_.uri] = list;
    }
    actions.push_back(std::move(action));
  }

  /// A run that never ends would make a test that never does.
  void add_regression_test(const FunctionVerdict& function, const result::Finding& finding) {
    if (!abilities_.creates_files || finding.reproducer.empty() ||
        finding.kind == result::FindingKind::kTermination)
      return;
    const std::string name = report::snake_case(
        fmt::format("test_{}_{}", function.entry.name, report::failure_name(finding)));
    const fs::path folder = folder_for_tests(document_.path);
    fs::path file = folder / (name + ".py");
    std::error_code ignored;
    for (int number = 2; fs::exists(file, ignored); ++number)
      file = folder / fmt::format("{}_{}.py", name, number);
    const std::string uri = uri_of_path(file.string());
    const Json start = position_in("", 1, 1);
    const Json text = {{"range", {{"start", start}, {"end", start}}},
                       {"newText", as_a_test(name, finding.reproducer)}};
    Json action = {{"title", "Add a regression test in " + file.filename().string()}};
    action["edit"]["documentChanges"] = Json::array(
        {{{"kind", "create"}, {"uri", uri}}, change_of(uri, nullptr, Json::array({text}))});
    actions.push_back(std::move(action));
  }

  const TextDocument& document_;
  SourceEditor editor_;
  EditingAbilities abilities_;
};

}  // namespace

Json code_actions(const TextDocument& document, const Verdicts& verdicts, std::uint32_t first_line,
                  std::uint32_t last_line, EditingAbilities abilities) {
  std::optional<ActionList> list;
  const auto is_asked_for = [&](std::uint32_t from, std::uint32_t to) {
    return from <= last_line && first_line <= to;
  };
  for (const FunctionVerdict& function : verdicts.functions()) {
    if (!function.is_current || !is_asked_for(function.entry.line, function.entry.last_line))
      continue;
    try {
      if (!list) list.emplace(document, abilities);
    } catch (const syntax::SyntaxError&) {
      break;  // SIMPL has none of these things
    }
    for (const result::Finding& finding : function.check.findings) {
      const Json diagnostic = diagnostic_of(document, function, finding);
      const auto line_of = [&](const char* end) {
        return diagnostic["range"][end]["line"].get<std::uint32_t>() + 1;
      };
      if (is_asked_for(line_of("start"), line_of("end")) ||
          is_asked_for(function.entry.line, function.entry.line))
        list->add_fixes(function, finding, diagnostic);
    }
    list->add_annotations(function);
    list->add_invariants(function);
  }
  return list ? std::move(list->actions) : Json::array();
}

}  // namespace everypath::cli::lsp
