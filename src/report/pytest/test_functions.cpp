#include "report/pytest/test_functions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>
#include <sstream>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "report/printable.h"
#include "report/pytest/python_text.h"
#include "support/mangling.h"
#include "support/ranges.h"

namespace everypath::report {
namespace {

using result::TestCase;
using Cases = std::vector<const TestCase*>;

/// A longer value gets a variable.
constexpr std::size_t kLongestInlineArgument = 24;

bool raises(const TestCase& test) { return test.ending.outcome == result::Outcome::kException; }

const std::string* find_text(const result::Bindings& bindings, const std::string& name) {
  const auto found = std::ranges::find(bindings, name, &result::Binding::name);
  return found == bindings.end() ? nullptr : &found->text;
}

bool is_singleton(std::string_view literal) {
  return literal == "True" || literal == "False" || literal == "None";
}

const result::Bindings& sources_of(const TestCase& test) {
  return test.sources.empty() ? test.inputs : test.sources;
}

/// Cases share a test if all but their values are the same. Those that return come first.
std::vector<Cases> grouped_cases(const result::Tests& tests) {
  const auto key_of = [](const TestCase& test) {
    std::vector<std::string> observed;
    for (const result::Binding& binding : test.afterwards) observed.push_back(binding.name);
    return std::tuple(observed, test.ending.exception, test.ending.value.empty(), test.bug,
                      test.consumption, test.path_to_callee, test.is_scripted ? &test : nullptr);
  };
  std::vector<Cases> groups;
  for (const TestCase& test : tests.cases) {
    // A broken contract that leaves no trace would make a test that cannot fail.
    if (!test.bug.empty() && !raises(test) && test.ending.value.empty() && test.afterwards.empty())
      continue;
    const auto group = std::ranges::find(groups, key_of(test),
                                         [&](const Cases& cases) { return key_of(*cases[0]); });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(&test);
  }
  std::ranges::stable_sort(groups, {}, [](const Cases& cases) {
    return std::pair(!cases[0]->bug.empty(), raises(*cases[0]));
  });
  return groups;
}

/// Writes one test. What differs between its cases is a column of a table.
class TestWriter {
 public:
  TestWriter(const result::Tests& tests, Cases cases, Imports& imports)
      : tests_(tests), cases_(std::move(cases)), first_(*cases_.front()), imports_(imports) {}

  std::string write() {
    const std::string callee = import_callee();
    import_all();
    set_up_the_world();
    add_inputs();
    for (const auto& [receiver, source] : first_.preparations)
      add_line(receiver.empty() ? "" : locals_.at(receiver), spelled(source));
    add_outcome(call_of(callee));
    std::vector<std::string> names;
    for (const Column& column : columns_) names.push_back(column.name);
    return marks() + bracketed("def " + imports_.claim(test_name()) + "(", names, "):", 0) + body_;
  }

 private:
  struct Column {
    std::string name;
    std::vector<std::string> values;
  };
  using TextOf = std::function<const std::string*(const TestCase&)>;

  /// Source as the file spells it, importing what it names.
  std::string spelled(const std::string& source, Renaming renaming = {}) {
    for (const std::string& name : free_names(source)) {
      const auto needed = std::ranges::find(tests_.imports, name, &result::Import::name);
      if (needed == tests_.imports.end() || renaming.contains(name)) continue;
      const std::string& member =
          needed->member.empty() && !needed->is_module ? name : needed->member;
      renaming[name] = needed->file.empty() ? imports_.from_library(needed->module, member)
                       : needed->is_module  ? imports_.module_in(needed->file)
                                            : imports_.from_file(needed->file, member);
    }
    return with_whole_decimals(respelled(source, renaming));
  }

  [[nodiscard]] bool is_expected_to_fail() const { return !first_.bug.empty(); }

  /// Of a bug, only the first thing that is wrong is asserted.
  [[nodiscard]] result::Bindings asserted_in(const TestCase& test) const {
    if (!is_expected_to_fail()) return test.afterwards;
    if (raises(test) || asserts_result()) return {};
    return {test.afterwards.front()};
  }

  /// That a procedure returns None is worth saying only if nothing else is said.
  [[nodiscard]] bool asserts_result() const {
    const auto gives_nothing = [](const TestCase& test) {
      return raises(test) || test.ending.value == "None";
    };
    return !first_.ending.value.empty() &&
           (first_.afterwards.empty() || !std::ranges::all_of(tests_.cases, gives_nothing));
  }

  /// No variable may hide a name that a later statement imports.
  void import_all() {
    for (const TestCase* test : cases_) {
      for (const result::Binding& input : sources_of(*test)) {
        if (!find_text(test->aliases, input.name)) spelled(input.text);
      }
      for (const result::Binding& each : asserted_in(*test)) spelled(each.text);
      for (const result::Preparation& each : test->preparations) spelled(each.source);
      spelled(raises(*test) ? test->ending.exception : test->ending.value);
    }
  }

  std::string local_name(std::string name) {
    // pytest reserves `request`, and linters object to the others.
    const std::set<std::string> avoided{"request", "self", "cls", "l", "I", "O"};
    while (imports_.is_taken(name) || avoided.contains(name) || !used_.insert(name).second)
      name += '_';
    return name;
  }

  void add_line(std::string_view before, std::string_view expression, std::string_view after = "") {
    body_ += laid_out(before, expression, after, indent_);
  }

  std::string add_variable(const std::string& preferred, const std::string& value) {
    std::string name = local_name(preferred);
    add_line(name + " = ", value);
    return name;
  }

  std::vector<std::string> values_of(const TextOf& text_of) {
    std::vector<std::string> values;
    for (const TestCase* test : cases_) {
      const std::string* text = text_of(*test);
      if (!text) throw std::logic_error("a test case lacks a value that its like has");
      values.push_back(spelled(*text));
    }
    return values;
  }

  /// An expression for the value of the current case: itself if it has at most `room` letters.
  std::string place(const std::string& preferred, std::vector<std::string> values,
                    std::size_t room) {
    if (std::ranges::count(values, values[0]) != std::ssize(values))
      return columns_.emplace_back(Column{local_name(preferred), std::move(values)}).name;
    return display_width(values[0]) <= room ? values[0] : add_variable(preferred, values[0]);
  }

  void enter(const std::vector<std::string>& contexts) {
    const std::string joined = fmt::format("{}", fmt::join(contexts, ", "));
    if (contexts.size() == 1 || indent_ + display_width("with " + joined + ":") <= kPythonColumns) {
      add_line("with ", joined, ":");
    } else {
      body_ += bracketed("with (", contexts, "):", indent_, /*may_join=*/false);
    }
    indent_ += 4;
  }

  void set_up_the_world() {
    const auto& [modules, contexts, statements] = first_.world;
    std::vector<std::string> names =
        free_names(fmt::format("{} {}", fmt::join(contexts, " "), fmt::join(statements, " ")));
    Renaming renaming;
    for (const std::string& module : modules) {
      const std::string head =
          module == "unittest.mock" ? "mock" : module.substr(0, module.find('.'));
      if (!contains(names, head)) continue;
      if (module == "unittest.mock") {
        renaming[head] = imports_.from_library("unittest", head);
      } else if (module == head) {
        renaming[head] = imports_.from_library(module, "");
      } else {
        imports_.from_library(module, "", module);
      }
    }
    used_.insert(names.begin(), names.end());
    std::vector<std::string> items;
    for (const std::string& context : contexts) items.push_back(respelled(context, renaming));
    if (!items.empty()) enter(items);
    for (const std::string& statement : statements) {
      std::istringstream lines(statement);
      for (std::string line; std::getline(lines, line);)
        body_ += fmt::format("{:{}}{}\n", "", indent_, respelled(line, renaming));
    }
  }

  [[nodiscard]] bool has_receiver() const {
    return tests_.kind != result::CallableKind::kFunction && !tests_.parameters.empty() &&
           first_.path_to_callee.empty();
  }

  std::string from_its_module(const std::string& dotted) {
    const std::string head = dotted.substr(0, dotted.find('.'));
    return imports_.from_file(tests_.subject.file, head) + dotted.substr(head.size());
  }

  /// What is called; for a method, what follows the receiver.
  std::string import_callee() {
    const std::string& function = tests_.subject.function;
    const std::size_t last_dot = function.rfind('.');
    if (last_dot == std::string::npos) return from_its_module(function);
    const std::size_t class_start = function.rfind('.', last_dot - 1) + 1;
    owner_ = function.substr(class_start, last_dot - class_start);
    if (!first_.path_to_callee.empty()) return from_its_module(first_.path_to_callee);
    const std::string member = mangled(owner_, function.substr(last_dot + 1));
    if (has_receiver()) return "." + member;
    return from_its_module(function.substr(0, last_dot)) +
           (member == "__init__" ? "" : "." + member);
  }

  [[nodiscard]] bool is_named_later(const std::string& parameter) const {
    const auto names_it = [&](const result::Binding& each) {
      return contains(free_names(each.name), parameter);
    };
    return std::ranges::any_of(asserted_in(first_), names_it) || first_.is_scripted;
  }

  void add_inputs() {
    for (const result::Parameter& parameter : tests_.parameters) {
      const std::string& name = parameter.name;
      if (const std::string* earlier = find_text(first_.aliases, name)) {
        locals_[name] = locals_.at(*earlier);
        continue;
      }
      const bool is_receiver = has_receiver() && locals_.empty();
      const std::string preferred = !is_receiver                        ? name
                                    : is_identifier(snake_case(owner_)) ? snake_case(owner_)
                                                                        : "instance";
      std::vector<std::string> values =
          values_of([&](const TestCase& test) { return find_text(sources_of(test), name); });
      if (tests_.kind == result::CallableKind::kConstruction) {
        locals_[name] = values[0];  // it has one case, since it must be made inside the test
      } else {
        const bool needs_name = is_receiver || is_named_later(name);
        locals_[name] =
            place(preferred, std::move(values), needs_name ? 0 : kLongestInlineArgument);
      }
    }
  }

  std::string call_of(const std::string& callee) {
    std::vector<std::string> arguments;
    for (const auto& [name, kind] : tests_.parameters) {
      using enum ParameterKind;
      const std::string& value = locals_.at(name);
      if ((kind == kVarPositional && value == "()") || (kind == kVarKeyword && value == "{}"))
        continue;
      std::string prefix = kind == kKeywordOnly     ? name + "="
                           : kind == kVarPositional ? "*"
                           : kind == kVarKeyword    ? "**"
                                                    : "";
      arguments.push_back(prefix += value);
    }
    if (tests_.kind == result::CallableKind::kConstruction) return arguments.front();
    std::string call = callee;
    if (has_receiver()) {
      call = arguments.front() + callee;
      arguments.erase(arguments.begin());
    }
    if (!reads_a_property()) call += fmt::format("({})", fmt::join(arguments, ", "));
    using enum result::Consumption;
    if (first_.consumption == kAsItIs) return call;
    if (first_.consumption == kListed) return "list(" + call + ")";
    if (first_.consumption == kListedAsync)
      call = fmt::format("{}({})", imports_.collector(), call);
    return fmt::format("{}.run({})", imports_.from_library("asyncio", ""), call);
  }

  [[nodiscard]] bool reads_a_property() const {
    return tests_.kind == result::CallableKind::kProperty && has_receiver();
  }

  static bool has_nan(const std::vector<std::string>& values) {
    return std::ranges::any_of(values, [](const std::string& value) {
      return value.find(R"(float("nan"))") != std::string::npos;
    });
  }

  [[nodiscard]] std::size_t room_beside(std::string_view actual) const {
    const std::size_t taken =
        indent_ + display_width(actual) + std::string_view("assert  == ").size();
    return kPythonColumns - std::min(taken, kPythonColumns);
  }

  /// A test of a bug asserts that what it gives today is wrong.
  void add_assertion(const std::string& actual, const std::string& preferred,
                     const std::vector<std::string>& values) {
    const bool denies = is_expected_to_fail();
    const std::string expected =
        place(denies ? "wrong" : preferred, values,
              has_nan(values) ? 0 : std::max<std::size_t>(room_beside(actual), 5));
    if (has_nan(values)) {
      add_line("assert ",
               fmt::format("repr({}) {} repr({})", actual, denies ? "!=" : "==", expected));
    } else if (std::ranges::all_of(values, is_singleton)) {
      add_line("assert ", fmt::format("{} {} {}", actual, denies ? "is not" : "is", expected));
    } else {
      add_line("assert ", fmt::format("{} {} {}", actual, denies ? "!=" : "==", expected));
    }
  }

  void add_outcome(const std::string& call) {
    const result::Bindings asserted = asserted_in(first_);
    const bool reads_result =
        !locals_.contains("result") && std::ranges::any_of(asserted, [](const auto& each) {
          return contains(free_names(each.name), "result");
        });
    if (asserts_result()) {
      const bool is_long = room_beside(call) < std::string_view("expected_").size();
      add_assertion(is_long ? add_variable("result", call) : call, "expected",
                    values_of([](const TestCase& test) { return &test.ending.value; }));
    } else if (reads_result) {
      locals_["result"] = add_variable("result", call);
    } else {
      const std::size_t outer = indent_;
      if (raises(first_) && !is_expected_to_fail()) {
        imports_.use_pytest();
        enter({fmt::format("pytest.raises({})", spelled(first_.ending.exception))});
      }
      add_line(reads_a_property() ? "_ = " : "", call);
      indent_ = outer;
    }
    for (const result::Binding& each : asserted) {
      const std::string actual = spelled(each.name, locals_);
      const bool is_of_result = reads_result && contains(free_names(each.name), "result");
      add_assertion(
          actual, snake_case(actual) + (is_of_result ? "" : "_after"),
          values_of([&](const TestCase& test) { return find_text(test.afterwards, each.name); }));
    }
  }

  [[nodiscard]] std::string test_name() const {
    const std::string name = "test_" + snake_case(tests_.subject.function);
    if (!raises(first_)) return name + (is_expected_to_fail() ? "_keeps_its_contract" : "");
    return fmt::format("{}_{}_{}", name, is_expected_to_fail() ? "does_not_raise" : "raises",
                       snake_case(first_.ending.exception));
  }

  std::string marks() {
    if (is_expected_to_fail() || !columns_.empty()) imports_.use_pytest();
    std::string text;
    if (is_expected_to_fail()) {
      text = bracketed(
          "@pytest.mark.xfail(",
          {"raises=" + (raises(first_) ? spelled(first_.ending.exception) : "AssertionError"),
           "strict=True", "reason=" + python_string("bug: " + first_.bug)},
          ")", 0);
    }
    if (columns_.empty()) return text;
    const auto row = [&](auto cell_of) {
      std::vector<std::string> cells;
      for (const Column& column : columns_) cells.push_back(cell_of(column));
      return cells.size() == 1 ? cells[0] : fmt::format("({})", fmt::join(cells, ", "));
    };
    std::vector<std::string> rows;
    for (std::size_t at = 0; at < cases_.size(); ++at)
      rows.push_back(row([&](const Column& column) { return column.values[at]; }));
    const std::string heading =
        row([](const Column& column) { return python_string(column.name); });
    return fmt::format("{}@pytest.mark.parametrize(\n{}{})\n", text, laid_out("", heading, ",", 4),
                       bracketed("[", rows, "],", 4, /*may_join=*/columns_.size() == 1));
  }

  const result::Tests& tests_;
  Cases cases_;
  const TestCase& first_;
  Imports& imports_;
  std::string owner_;  // the class of a method
  Renaming locals_;    // what the test writes for each parameter, and for `result`
  std::set<std::string> used_;
  std::vector<Column> columns_;
  std::size_t indent_ = 4;
  std::string body_;
};

}  // namespace

std::vector<std::string> test_functions(const result::Tests& tests, Imports& imports) {
  std::vector<std::string> functions;
  for (Cases& cases : grouped_cases(tests))
    functions.push_back(TestWriter(tests, std::move(cases), imports).write());
  return functions;
}

}  // namespace everypath::report
