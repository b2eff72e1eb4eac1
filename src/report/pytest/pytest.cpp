#include "report/pytest/pytest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <vector>

#include "report/phrases.h"
#include "report/printable.h"
#include "report/pytest/imports.h"
#include "report/pytest/python_text.h"

namespace everypath::report {
namespace {

using result::TestCase;
using Cases = std::vector<const TestCase*>;

bool raises(const TestCase* test) { return test->ending.outcome == result::Outcome::kException; }

const std::string* find_text(const result::Bindings& bindings, const std::string& name) {
  const auto found = std::ranges::find(bindings, name, &result::Binding::name);
  return found == bindings.end() ? nullptr : &found->text;
}

bool is_singleton(std::string_view literal) {
  return literal == "True" || literal == "False" || literal == "None";
}

/// Whether the literal is made of built-in values alone, so that it equals a copy of itself.
bool is_plain_literal(const std::string& literal) {
  return std::ranges::all_of(free_names(literal), is_singleton);
}

std::string comment(std::string_view text, std::size_t indent) {
  std::string lines;
  for (const std::string& line : wrapped(text, kPythonColumns - indent - 2)) {
    lines += fmt::format("{:{}}# {}\n", "", indent, line);
  }
  return lines;
}

const result::Bindings& sources_of(const TestCase& test) {
  return test.sources.empty() ? test.inputs : test.sources;
}

/// Cases share a test if they observe the same attributes: another's might not exist for them.
std::vector<Cases> grouped_cases(const result::Tests& tests) {
  std::vector<std::tuple<std::set<std::string>, result::Consumption, const TestCase*>> keys;
  std::vector<Cases> groups;
  for (const TestCase& test : tests.cases) {
    std::set<std::string> observed;
    for (const result::Binding& binding : test.afterwards) {
      if (!find_text(test.inputs, binding.name)) observed.insert(binding.name);
    }
    const std::tuple key(observed, test.consumption, test.is_scripted ? &test : nullptr);
    const auto index = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
    if (index == keys.size()) {
      keys.push_back(key);
      groups.emplace_back();
    }
    groups[index].push_back(&test);
  }
  return groups;
}

/// Writes one parametrised test: a column for each input, for the outcome, and for each change.
class TestWriter {
 public:
  TestWriter(const result::Tests& tests, Cases cases, Imports& imports)
      : tests_(tests), cases_(std::move(cases)), imports_(imports) {}

  std::string write() {
    const std::string callee = import_callee();
    import_for_statements();
    add_input_columns();
    add_preparations();
    locals_["result"] = result_ = local_name("result");
    // A parameter of that name hides the result.
    for (const auto& [name, local] : parameters_) locals_[name] = local;
    const std::vector<std::string> changes = add_change_columns();
    add_outcome(call_of(callee), changes);
    const std::string name = imports_.claim("test_" + snake_case(tests_.subject.function));
    return decorator() + bracketed("def " + name + "(", column_names(), "):", 0) + body_;
  }

 private:
  struct Column {
    std::string name;
    std::vector<std::string> values;
  };

  /// A literal as the file spells it, importing what it names.
  std::string spelled(const std::string& literal) {
    Renaming renaming;
    for (const std::string& name : free_names(literal)) {
      const auto needed = std::ranges::find(tests_.imports, name, &result::Import::name);
      if (needed == tests_.imports.end()) continue;
      const std::string& member =
          needed->member.empty() && !needed->is_module ? name : needed->member;
      renaming[name] = needed->file.empty() ? imports_.from_library(needed->module, member)
                       : needed->is_module  ? imports_.module_in(needed->file)
                                            : imports_.from_file(needed->file, member);
    }
    return respelled(literal, renaming);
  }

  std::string anything() { return imports_.from_library("unittest.mock", "ANY"); }

  std::string local_name(std::string name) {
    // pytest reserves `request`, and linters object to the others.
    const std::set<std::string> avoided{"request", "self", "cls", "l", "I", "O"};
    while (imports_.is_taken(name) || avoided.contains(name) || !used_.insert(name).second) {
      name += '_';
    }
    return name;
  }

  template <typename ValueOf>
  std::string add_column(const std::string& preferred, ValueOf value_of) {
    Column column{local_name(preferred), {}};
    for (const TestCase* test : cases_) column.values.push_back(value_of(*test));
    return columns_.emplace_back(std::move(column)).name;
  }

  [[nodiscard]] bool has_receiver() const {
    return tests_.kind != result::CallableKind::kFunction && !tests_.parameters.empty();
  }

  /// What is called; for a method, what follows the receiver.
  std::string import_callee() {
    const std::string& function = tests_.subject.function;
    const std::size_t last_dot = function.rfind('.');
    if (last_dot == std::string::npos) return imports_.from_file(tests_.subject.file, function);
    const std::size_t class_start = function.rfind('.', last_dot - 1) + 1;
    owner_ = function.substr(class_start, last_dot - class_start);
    std::string member = function.substr(last_dot + 1);
    if (member.starts_with("__") && !member.ends_with("__")) {
      member = "_" + owner_.substr(std::min(owner_.find_first_not_of('_'), owner_.size())) + member;
    }
    if (has_receiver()) return "." + member;
    const std::size_t first_dot = function.find('.');
    return imports_.from_file(tests_.subject.file, function.substr(0, first_dot)) +
           function.substr(first_dot, last_dot - first_dot) +
           (member == "__init__" ? "" : "." + member);
  }

  void add_input_columns() {
    for (const result::Parameter& parameter : tests_.parameters) {
      const bool is_receiver = has_receiver() && parameters_.empty();
      const std::string preferred = !is_receiver                        ? parameter.name
                                    : is_identifier(snake_case(owner_)) ? snake_case(owner_)
                                                                        : "instance";
      const auto source = [&](const TestCase& test) {
        const std::string* literal = find_text(sources_of(test), parameter.name);
        if (!literal) throw std::logic_error("a test case lacks the input " + parameter.name);
        return spelled(*literal);
      };
      const TestCase& first = *cases_.front();
      if (!first.is_scripted) {
        parameters_[parameter.name] = add_column(preferred, source);
        continue;
      }
      const std::string* earlier = find_text(first.aliases, parameter.name);
      const std::string value = earlier ? parameters_.at(*earlier) : source(first);
      parameters_[parameter.name] = local_name(preferred);
      body_ += fmt::format("    {} = {}\n", parameters_[parameter.name], value);
    }
  }

  void add_preparations() {
    for (const auto& [receiver, source, exception] : cases_.front()->preparations) {
      if (!exception.empty()) {
        imports_.use_pytest();
        body_ += fmt::format("    with pytest.raises({}):\n    ", spelled(exception));
      }
      body_ += fmt::format("    {}{}\n", receiver.empty() ? "" : parameters_.at(receiver),
                           spelled(source));
    }
  }

  /// A name in the test's body must not hide one that a later statement imports.
  void import_for_statements() {
    if (!cases_.front()->is_scripted) return;
    for (const result::Binding& input : sources_of(*cases_.front())) spelled(input.text);
    for (const result::Preparation& each : cases_.front()->preparations)
      spelled(each.source + " " + each.exception);
  }

  std::string call_of(const std::string& callee) {
    std::vector<std::string> arguments;
    for (const auto& [name, kind] : tests_.parameters) {
      using enum ParameterKind;
      const std::string prefix = kind == kKeywordOnly     ? name + "="
                                 : kind == kVarPositional ? "*"
                                 : kind == kVarKeyword    ? "**"
                                                          : "";
      arguments.push_back(prefix + parameters_.at(name));
    }
    std::string call = callee;
    if (has_receiver()) {
      call = arguments.front() + callee;
      arguments.erase(arguments.begin());
    }
    if (tests_.kind != result::CallableKind::kProperty) {
      call += fmt::format("({})", fmt::join(arguments, ", "));
    }
    using enum result::Consumption;
    const result::Consumption consumption = cases_.front()->consumption;
    if (consumption == kAsItIs) return call;
    if (consumption == kListed) return "list(" + call + ")";
    if (consumption == kListedAsync) call = fmt::format("{}({})", imports_.collector(), call);
    return fmt::format("{}.run({})", imports_.from_library("asyncio", ""), call);
  }

  /// Returns an assertion for each.
  std::vector<std::string> add_change_columns() {
    std::vector<std::string> assertions;
    std::set<std::string> seen;
    for (const TestCase* first : cases_) {
      for (const result::Binding& change : first->afterwards) {
        if (!seen.insert(change.name).second) continue;
        const std::string actual = respelled(change.name, locals_);
        const bool of_result = std::ranges::count(free_names(actual), result_) != 0;
        reads_result_ = reads_result_ || of_result;
        add_column(snake_case(actual) + (of_result ? "" : "_after"), [&](const TestCase& test) {
          if (const auto* literal = find_text(test.afterwards, change.name)) {
            return spelled(*literal);
          }
          const std::string& unchanged = *find_text(sources_of(test), change.name);
          return is_plain_literal(unchanged) ? spelled(unchanged) : anything();
        });
        assertions.push_back(assertion(actual, columns_.back().name, columns_.back().values));
      }
    }
    return assertions;
  }

  static std::string assertion(const std::string& actual, const std::string& expected,
                               const std::vector<std::string>& values) {
    if (std::ranges::all_of(values, is_singleton)) {
      return fmt::format("assert {} is {}", actual, expected);
    }
    const auto has_nan = [](const std::string& value) {
      return value.find(R"(float("nan"))") != std::string::npos;
    };
    if (std::ranges::none_of(values, has_nan)) {
      return fmt::format("assert {} == {}", actual, expected);
    }
    return fmt::format("assert {0} == {1} or repr({0}) == repr({1})", actual, expected);
  }

  void add_outcome(const std::string& call, const std::vector<std::string>& changes) {
    const auto has_value = [](const TestCase* test) { return !test->ending.value.empty(); };
    const auto value_of = [&](const TestCase& test) {
      return has_value(&test) ? spelled(test.ending.value) : anything();
    };
    const bool compares = std::ranges::any_of(cases_, has_value);
    const std::string expected = compares ? local_name("expected") : "";
    std::vector<std::string> values;
    for (const TestCase* test : cases_) {
      if (compares && !raises(test)) values.push_back(value_of(*test));
    }

    std::string margin = "    ";
    if (std::ranges::any_of(cases_, raises)) {
      imports_.use_pytest();
      const std::string outcome = add_column("outcome", [&](const TestCase& test) {
        if (raises(&test)) return fmt::format("pytest.raises({})", spelled(test.ending.exception));
        return fmt::format("{}({})", imports_.from_library("contextlib", "nullcontext", "returns"),
                           compares ? value_of(test) : "");
      });
      body_ += fmt::format("    with {}{}:\n", outcome, compares ? " as " + expected : "");
      margin += "    ";
    } else if (compares) {
      columns_.push_back({expected, values});
    }

    // A comparison that allows for NaN names the result twice.
    const bool names_result =
        reads_result_ || (compares && assertion("", "", values).find("repr") != std::string::npos);
    if (names_result) body_ += fmt::format("{}{} = {}\n", margin, result_, call);
    if (compares) {
      body_ += margin + assertion(names_result ? result_ : call, expected, values) + "\n";
    } else if (!names_result) {
      const bool is_call = tests_.kind != result::CallableKind::kProperty;
      body_ += margin + (is_call ? "" : "_ = ") + call + "\n";
    }
    for (const std::string& change : changes) body_ += "    " + change + "\n";
  }

  [[nodiscard]] std::vector<std::string> column_names() const {
    std::vector<std::string> names;
    for (const Column& column : columns_) names.push_back(column.name);
    return names;
  }

  std::string decorator() {
    if (columns_.empty())
      return cases_.front()->bug.empty() ? "" : comment("Bug: " + cases_.front()->bug, 0);
    imports_.use_pytest();
    const auto row = [](const std::vector<std::string>& items, std::size_t indent) {
      if (items.size() == 1) return fmt::format("{:{}}{},\n", "", indent, items.front());
      return bracketed("(", items, "),", indent);
    };
    std::vector<std::string> items;
    for (const Column& column : columns_) items.push_back(python_string(column.name));
    std::string text = "@pytest.mark.parametrize(\n" + row(items, 4) + "    [\n";
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      items.clear();
      for (const Column& column : columns_) items.push_back(column.values[index]);
      if (!cases_[index]->bug.empty()) text += comment("Bug: " + cases_[index]->bug, 8);
      text += row(items, 8);
    }
    return text + "    ],\n)\n";
  }

  const result::Tests& tests_;
  Cases cases_;
  Imports& imports_;
  std::string owner_;    // the class of a method
  Renaming parameters_;  // from the function's parameters to the test's
  Renaming locals_;      // the same, and `result`
  std::string result_;
  std::set<std::string> used_;
  std::vector<Column> columns_;
  bool reads_result_ = false;
  std::string body_;
};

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

std::string notes_on(const result::Tests& tests) {
  std::string notes;
  if (tests.cases.empty() || !tests.explanation.empty()) {
    notes += comment(fmt::format("{} for {}: {}", tests.cases.empty() ? "No test" : "Incomplete",
                                 tests.subject.function, tests.explanation),
                     0);
  }
  for (const auto& [place, message] : tests.unreached) {
    notes += comment(fmt::format("Not reached: line {}, {}", place.span.line, message), 0);
  }
  return notes;
}

}  // namespace

bool is_importable(const result::Subject& subject) {
  return subject.function != result::kTopLevel && !subject.file.ends_with(".minipy") &&
         !subject.file.ends_with(".simpl");
}

std::string to_pytest(const result::TestsBatch& batch, const Context& context) {
  const auto folder = std::filesystem::path(context.output_path).parent_path();
  Imports imports(folder.empty() ? "." : folder);
  std::string body = restoring_fixture(batch, imports);
  for (const result::Tests& tests : batch.results) {
    if (!is_importable(tests.subject)) continue;
    body += "\n\n" + notes_on(tests);
    std::string_view separator;
    for (Cases& cases : grouped_cases(tests)) {
      body += std::exchange(separator, "\n\n");
      body += TestWriter(tests, std::move(cases), imports).write();
    }
  }
  return fmt::format(
      "{}, one case for each path.\n\n"
      "They record what the code does today, whether or not that is what it should do.\n"
      "\"\"\"\n{}{}",
      kPytestHeading, imports.text(), body);
}

}  // namespace everypath::report
