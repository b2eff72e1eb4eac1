#include "analysis/tests/case_writer.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "analysis/subject/wording.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "spell/speller.h"
#include "support/utf8.h"

namespace everypath {
namespace {

constexpr unsigned kDeepestAttribute = 2;
constexpr std::size_t kLongestExpectation = 2'000;

bool is_importable(const Class& type) { return type.qualified_name.find('<') == std::string::npos; }

/// What a concrete value is made of.
class Ingredients {
 public:
  Ingredients(Machine& machine, const Value& value) : machine_(machine) { add(value); }

  bool is_plain = true;                  // built-in data alone, so that it equals its literal
  std::map<std::string, Value> classes;  // those that a test can import by their names

 private:
  void add(const Value& value) {
    const Step::Descent descent(machine_);
    const Kind kind = value.kind();
    const bool is_container = kind == Kind::kTuple || kind == Kind::kList || kind == Kind::kDict ||
                              kind == Kind::kSet || kind == Kind::kFrozenSet;
    if (kind <= Kind::kBytes || kind == Kind::kRange) {
      is_plain = is_plain && kind != Kind::kOpaque;
      return;
    }
    const bool is_repeated = value.is_on_heap() && !seen_.insert(value.ref()).second;
    is_plain = is_plain && is_container && !is_repeated && !descent.is_too_deep();
    if (is_repeated || descent.is_too_deep()) return;
    const auto visit = [this](const Value& part) { add(part); };
    if (kind == Kind::kTuple) {
      value.as<SequenceNode>().for_each_value(visit);
    } else if (is_container || kind == Kind::kInstance) {
      machine_.read<Object>(value).for_each_value(visit);
    } else if (kind == Kind::kClass) {
      const auto& type = machine_.read<Class>(value);
      if (type.qualified_name == type.name) classes.emplace(type.name, value);
    }
  }

  Machine& machine_;
  std::set<Ref> seen_;
};

/// Private attributes are asserted only where nothing else would be.
void append_telling(result::Bindings observed, result::Bindings& afterwards) {
  const auto is_private = [](const result::Binding& each) {
    return each.name.find("._") != std::string::npos;
  };
  if (!std::ranges::all_of(observed, is_private)) std::erase_if(observed, is_private);
  afterwards.insert(afterwards.end(), observed.begin(), observed.end());
}

}  // namespace

CaseWriter::CaseWriter(Session& session, const Subject& subject, result::Tests& report)
    : session_(session), subject_(subject), report_(report) {
  if (subject.owner.is_bound())
    look_at(session.machine, subject.state, [this] { describe_call(); });
  report.is_generator = subject.code->kind == ir::Code::Kind::kGenerator;
  for (const Input& input : std::span(subject.inputs).subspan(first_passed_)) {
    report.parameters.push_back({input.name, input.kind});
  }
}

bool CaseWriter::is_constructor() const {
  return subject_.owner.is_bound() && subject_.code->name == "__init__" && !subject_.inputs.empty();
}

void CaseWriter::describe_call() {
  Machine& machine = session_.machine;
  const Value member = find_own(machine, subject_.owner, machine.intern(subject_.code->name));
  const std::string decorator = member.is_bound() ? type_name(machine, member) : "";
  // The setter of a property is called by its full name, as in `Door.is_shut.fset(door, True)`.
  const bool is_accessor = subject_.name != subject_.code->qualified_name;
  if (decorator == "staticmethod" || subject_.code->name == "__new__" || subject_.inputs.empty() ||
      is_accessor)
    return;
  if (decorator == "classmethod" || is_constructor()) {
    first_passed_ = 1;
    return;
  }
  report_.kind = decorator.ends_with("property") ? result::CallableKind::kProperty
                                                 : result::CallableKind::kMethod;
}

void CaseWriter::add_import(result::Import needed) {
  if (std::ranges::count(report_.imports, needed.name, &result::Import::name) == 0) {
    report_.imports.push_back(std::move(needed));
  }
}

void CaseWriter::import_class(const Value& type) {
  Machine& machine = session_.machine;
  const auto& definition = machine.read<Class>(type);
  const std::string name = definition.qualified_name.substr(0, definition.qualified_name.find('.'));
  const Value* module = definition.attributes.find("__module__");
  if (definition.is_model() && module && module->is(Kind::kStr)) {
    add_import({.name = name, .module = encode_utf8(*constant_text(*module))});
    return;
  }
  const ir::Module* home = definition.body.is_bound()
                               ? machine.read<Function>(definition.body).routine->code->module
                               : nullptr;
  add_import(
      {.name = name, .file = (home && !home->is_model() ? home : subject_.code->module)->path});
}

/// The literal of an input is written in terms of the subject's module.
void CaseWriter::import_globals_in(const std::string& literal) {
  Machine& machine = session_.machine;
  look_at(machine, subject_.state, [&] {
    for (const Attributes::Entry& global :
         machine.read<Module>(subject_.module).globals.entries()) {
      const std::string name(global.name.text());
      if (!global.value.is_bound() || literal.find(name) == std::string::npos) continue;
      if (global.value.is(Kind::kClass) &&
          machine.read<Class>(global.value).qualified_name == name) {
        import_class(global.value);
      } else {
        add_import({.name = name, .file = subject_.code->module->path});
      }
    }
  });
}

std::string CaseWriter::equal_literal(const State& state, const Value& value) {
  Machine& machine = session_.machine;
  State scratch = state;
  std::string literal;
  std::optional<Ingredients> ingredients;
  const Ending compared = perform(machine, scratch, [&]() -> Value {
    literal = literal_of(machine, value);
    if (literal.size() > kLongestExpectation) return Bool(false);
    if (ingredients.emplace(machine, value).is_plain) return Bool(true);
    std::vector<NamedValue> variables{{"__actual__", value}};
    for (const auto& [name, type] : ingredients->classes) variables.push_back({name, type});
    return session_.evaluate(fmt::format("__actual__ == ({})", literal), subject_.module,
                             variables);
  });
  if (!compared.is(Ending::Kind::kReturn) || !same(compared.value, Value(Bool(true)))) return "";
  if (!ingredients->is_plain) {
    look_at(machine, state, [&] {
      for (const auto& [name, type] : ingredients->classes) import_class(type);
    });
    import_globals_in(literal);
  }
  return literal;
}

void CaseWriter::observe(const State& state, const std::string& expression, const Value& value,
                         unsigned depth, result::Bindings& observed) {
  if (std::string literal = equal_literal(state, value); !literal.empty()) {
    observed.push_back({expression, std::move(literal)});
    return;
  }
  if (!value.is(Kind::kInstance) || depth == kDeepestAttribute) return;
  std::vector<Attributes::Entry> attributes;
  look_at(session_.machine, state, [&] {
    const auto& instance = session_.machine.read<Instance>(value);
    // The attributes of a library's class are those of its model.
    if (instance.type.is(Kind::kClass) && !session_.machine.read<Class>(instance.type).is_model()) {
      attributes = instance.attributes.entries();
    }
  });
  for (const Attributes::Entry& entry : attributes) {
    if (!is_data(entry.value) || entry.name.text().starts_with("__")) continue;
    observe(state, fmt::format("{}.{}", expression, entry.name.text()), entry.value, depth + 1,
            observed);
  }
}

void CaseWriter::observe_arguments(const ConcreteRun& run, result::Bindings& afterwards) {
  for (std::size_t at = first_passed_; at < subject_.inputs.size(); ++at) {
    const Value& argument = run.entry().anchors[at];
    if (!argument.is_on_heap() && !argument.is(Kind::kTuple)) continue;
    result::Bindings before;
    result::Bindings after;
    observe(run.entry(), subject_.inputs[at].name, argument, 0, before);
    observe(run.leaf().state, subject_.inputs[at].name, argument, 0, after);
    std::erase_if(
        after, [&](const result::Binding& each) { return std::ranges::count(before, each) > 0; });
    append_telling(std::move(after), afterwards);
  }
}

void CaseWriter::observe_result(const ConcreteRun& run, result::TestCase& test) {
  const State& state = run.leaf().state;
  const Value& returned = is_constructor() ? state.anchors[0] : run.leaf().ending.value;
  result::Bindings observed;
  observe(state, "result", returned, 0, observed);
  if (observed.size() == 1 && observed[0].name == "result") {
    test.ending.value = observed[0].text;
  } else if (std::ranges::count(subject_.inputs, "result", &Input::name) == 0) {
    append_telling(std::move(observed), test.afterwards);
  }
  // The frame in which the path ended is then the one that ran the generator to its end.
  if (state.frame && state.frame->code().qualified_name == "drain" &&
      state.frame->routine->is_model()) {
    report_.is_generator = true;
  }
}

/// The class of the exception, or its nearest ancestor that a test can name.
std::string CaseWriter::exception_class(const Leaf& leaf) {
  Machine& machine = session_.machine;
  std::string name;
  look_at(machine, leaf.state, [&] {
    for (const Value& type : resolution_order(machine, class_of(machine, leaf.ending.value))) {
      if (type.is(Kind::kClass) && !is_importable(machine.read<Class>(type))) continue;
      if (type.is(Kind::kClass)) import_class(type);
      name = literal_of(machine, type);
      return;
    }
  });
  return name;
}

void CaseWriter::add(const std::vector<std::string>& inputs, const ConcreteRun& run,
                     std::string bug) {
  const Leaf& leaf = run.leaf();
  result::TestCase test{.ending = describe(session_, leaf), .bug = std::move(bug)};
  for (std::size_t at = first_passed_; at < inputs.size(); ++at) {
    test.inputs.push_back({subject_.inputs[at].name, inputs[at]});
    import_globals_in(inputs[at]);
  }
  if (leaf.ending.is(Ending::Kind::kException)) test.ending.exception = exception_class(leaf);
  if (leaf.ending.is(Ending::Kind::kReturn)) observe_result(run, test);
  if (leaf.ending.is(Ending::Kind::kNormal)) {
    result::Run described;
    run.describe_in(described);
    test.afterwards = std::move(described.store);
  } else {
    observe_arguments(run, test.afterwards);
  }
  report_.cases.push_back(std::move(test));
}

}  // namespace everypath
