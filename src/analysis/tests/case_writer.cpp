#include "analysis/tests/case_writer.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <utility>

#include "analysis/inputs/notations.h"
#include "analysis/subject/wording.h"
#include "machine/importing/modules.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "spell/speller.h"

namespace everypath {
namespace {

constexpr std::uint64_t kStepsOfANew = 10'000;
constexpr unsigned kDeepestAttribute = 2;
constexpr std::size_t kLongestExpectation = 2'000;

/// What a concrete value is made of.
class Ingredients {
 public:
  Ingredients(Machine& machine, const Value& value) : machine_(machine) { add(value); }

  bool is_plain = true;                  // built-in data alone, so that it equals its literal
  std::map<std::string, Value> classes;  // by the names that its literal uses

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
      classes.emplace(machine_.read<Class>(value).name, value);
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

/// The frame in which a path ends is the one that has run its generator or coroutine.
result::Consumption consumption_in(const Subject& subject, const State& state) {
  using enum result::Consumption;
  if (!state.frame || !state.frame->code().module->is_model()) return kAsItIs;
  const std::string& runner = state.frame->code().qualified_name;
  if (runner == "drain") return kListed;
  if (runner != "complete") return kAsItIs;
  return subject.code->kind == ir::Code::Kind::kAsyncGenerator ? kListedAsync : kAwaited;
}

bool has_word(std::string_view text, std::string_view word) {
  const auto is_letter = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
  };
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || (!is_letter(text[at - 1]) && text[at - 1] != '.')) &&
        (end == text.size() || !is_letter(text[end])))
      return true;
  }
  return false;
}

}  // namespace

CaseWriter::CaseWriter(Session& session, const Subject& subject, result::Tests& report)
    : session_(session), subject_(subject), report_(report), changes_(session, subject) {
  if (subject.owner.is_bound())
    look_at(session.machine, subject.state, [this] { describe_call(); });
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

std::optional<ImportedName> CaseWriter::name_of(const State& state, const Value& value) {
  std::optional<ImportedName> name;
  look_at(session_.machine, state, [&] {
    const std::optional<Notation> notation = Notations(session_.machine, subject_.module).of(value);
    if (notation && notation->pieces[0].kind == Notation::Piece::Kind::kName)
      name = notation->pieces[0].name;
  });
  // A run may bind a global that the import leaves unbound.
  if (name && value.is_on_heap() && &state != &subject_.state && name->module != "builtins" &&
      !subject_.state.heap.holds(value.ref()) && (value.ref() & Step::kPreludeBit) == 0) {
    bool is_project = false;
    look_at(session_.machine, state, [&] {
      is_project = session_.machine.read<Class>(value).provenance == Provenance::kProject;
    });
    if (is_project) return std::nullopt;
  }
  return name;
}

bool CaseWriter::import_as(const ImportedName& name, const std::string& local) {
  if (name.module == "builtins") return name.name == local;
  result::Import needed{.name = local, .member = name.name, .is_module = name.name.empty()};
  look_at(session_.machine, subject_.state, [&] {
    // A module that has the name of a standard one is not imported under it.
    const auto& own = session_.machine.read<Module>(subject_.module);
    const bool is_own =
        own.name == name.module && own.globals.find(session_.machine.intern(name.name));
    const Value home = is_own ? subject_.module : find_imported(session_.machine, name.module);
    const Routine* top_level =
        home.is(Kind::kModule) ? session_.machine.read<Module>(home).top_level : nullptr;
    if (top_level && top_level->code->module->is_project())
      needed.file = top_level->code->module->path;
  });
  if (needed.file.empty()) needed.module = name.module;
  const auto known = std::ranges::find(report_.imports, local, &result::Import::name);
  if (known != report_.imports.end())
    return known->module == needed.module && known->file == needed.file &&
           known->member == needed.member;
  report_.imports.push_back(std::move(needed));
  return true;
}

std::string CaseWriter::import_name(const ImportedName& name) {
  if (name.module == "builtins") return name.name;
  const std::string head = name.name.substr(0, name.name.find('.'));
  std::string local = head.empty() ? name.module.substr(name.module.rfind('.') + 1) : head;
  while (!import_as({name.module, head}, local)) local += '_';
  return local + name.name.substr(head.size());
}

std::string CaseWriter::equal_literal(const State& state, const Value& value, const Value& shown) {
  Machine& machine = session_.machine;
  std::string literal;
  std::optional<Ingredients> ingredients;
  std::vector<std::pair<std::string, ImportedName>> imports;
  look_at(machine, state, [&] {
    literal = literal_of(machine, shown);
    if (literal.size() <= kLongestExpectation) ingredients.emplace(machine, shown);
  });
  if (!ingredients) return "";
  if (ingredients->is_plain && same(value, shown)) return literal;

  std::vector<NamedValue> variables{{"__actual__", value}};
  for (const auto& [name, type] : ingredients->classes) {
    if (!has_word(literal, name)) continue;
    const std::optional<ImportedName> home = name_of(state, type);
    if (!home || home->name.find('.') != std::string::npos) continue;
    variables.push_back({name, type});
    imports.emplace_back(name, *home);
  }
  // Any other name is one of the subject's module.
  look_at(machine, subject_.state, [&] {
    const auto& module = machine.read<Module>(subject_.module);
    for (const auto& [name, held] : module.globals.entries()) {
      const std::string text(name.text());
      if (held.is_bound() && has_word(literal, text) &&
          std::ranges::count(variables, text, &NamedValue::name) == 0)
        imports.emplace_back(text, ImportedName{std::string(module.name), text});
    }
  });
  State scratch = state;
  const Ending compared = perform(machine, scratch, [&] {
    return session_.evaluate(fmt::format("__actual__ == ({})", literal), subject_.module,
                             variables);
  });
  if (!compared.is(Ending::Kind::kReturn) || !same(compared.value, Value(Bool(true)))) return "";
  // pytest makes the expected values before any test runs.
  const auto effects = changes_.between(state, scratch);
  const bool is_usable =
      effects && effects->empty() && std::ranges::all_of(imports, [&](const auto& each) {
        return import_as(each.second, each.first);
      });
  return is_usable ? literal : "";
}

void CaseWriter::observe(const State& state, const std::string& expression, const Value& value,
                         unsigned depth, result::Bindings& observed) {
  std::string literal = equal_literal(state, value, value);
  if (literal.empty() && value.is(Kind::kInstance)) {
    // A named tuple whose class no test can import still equals a tuple.
    Value plain;
    look_at(session_.machine, state, [&] { plain = payload_of(session_.machine, value); });
    if (plain.is_bound() && !same(plain, value)) literal = equal_literal(state, value, plain);
  }
  if (!literal.empty()) {
    observed.push_back({expression, std::move(literal)});
    return;
  }
  if (!value.is(Kind::kInstance) || depth == kDeepestAttribute) return;
  std::vector<Attributes::Entry> attributes;
  look_at(session_.machine, state, [&] {
    const auto& instance = session_.machine.read<Instance>(value);
    // The attributes of a library's class are its own affair.
    if (instance.type.is(Kind::kClass) &&
        session_.machine.read<Class>(instance.type).provenance == Provenance::kProject) {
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
  result::Bindings observed;
  observe(state, "result", run.leaf().ending.value, 0, observed);
  if (observed.size() == 1 && observed[0].name == "result") {
    test.ending.value = observed[0].text;
  } else if (std::ranges::count(subject_.inputs, "result", &Input::name) == 0) {
    append_telling(std::move(observed), test.afterwards);
  }
}

/// The class, or its nearest ancestor that a test can name.
std::string CaseWriter::exception_class(const State& state, const Value& type) {
  std::vector<Value> ancestors;
  look_at(session_.machine, state, [&] { ancestors = resolution_order(session_.machine, type); });
  for (const Value& ancestor : ancestors) {
    if (const std::optional<ImportedName> name = name_of(state, ancestor))
      return import_name(*name);
  }
  return "BaseException";
}

void CaseWriter::write_inputs(const Candidate& candidate, const ConcreteRun& run,
                              result::TestCase& test) {
  const Trial& trial = candidate.trial;
  const auto imported = [&](const Notation::Piece& piece) { return import_name(piece.name); };
  for (std::size_t at = first_passed_; at < trial.inputs.size(); ++at) {
    const std::string& name = subject_.inputs[at].name;
    const std::optional<std::size_t> earlier = trial.same_as[at];
    test.inputs.push_back({name, candidate.inputs[at]});
    test.sources.push_back({name, source_of(trial.inputs[earlier.value_or(at)], imported)});
    if (earlier) test.aliases.push_back({name, subject_.inputs[*earlier].name});
  }
  for (std::size_t at = 0; at < trial.histories.size(); ++at) {
    const std::optional<std::size_t> input = subject_.histories[at].input;
    std::vector<Value> raised;
    look_at(session_.machine, run.entry(), [&] {
      raised = items_of(session_.machine, run.entry().anchors[subject_.inputs.size() + at])
                   .enumerate(session_.machine);
    });
    for (std::size_t step = 0; step < trial.histories[at].parts.size(); ++step) {
      test.preparations.push_back(
          {input ? subject_.inputs[*input].name : "",
           source_of(trial.histories[at].parts[step], imported),
           raised.at(step).is_none() ? "" : exception_class(run.entry(), raised[step])});
    }
  }
}

std::optional<std::string> CaseWriter::add(const Candidate& candidate) {
  if (subject_.is_validator() || subject_.command.is_bound())
    return "it is not called by its own name";
  if (!is_constructor()) return add(candidate, candidate.run);
  // The class's `__new__` gets the arguments too, and an exception keeps them.
  Subject whole = subject_;
  look_at(session_.machine, subject_.state,
          [&] { whole.callee = session_.machine.prelude_function("runtime.entry.construct"); });
  const ConcreteRun run(session_, whole, candidate.trial,
                        {.steps = 2 * candidate.run.leaf().state.steps + kStepsOfANew});
  const bool ends_alike =
      run.was_called() && run.leaf().ending.kind == candidate.run.leaf().ending.kind;
  if (!ends_alike || run.inexactness()) return "its class cannot be called with the same arguments";
  return add(candidate, run);
}

std::optional<std::string> CaseWriter::add(const Candidate& candidate, const ConcreteRun& run) {
  const Leaf& leaf = run.leaf();
  result::TestCase test{.ending = describe(session_, leaf),
                        .bug = candidate.bug,
                        .consumption = consumption_in(subject_, leaf.state)};
  if (leaf.ending.is(Ending::Kind::kReturn) && subject_.code->is_resumable() &&
      test.consumption == result::Consumption::kAsItIs && leaf.ending.value.is(Kind::kInstance))
    return "its decorator keeps its body for later; test a function that uses it";
  const auto by_inputs = changes_.between(subject_.state, run.entry());
  const auto by_call = changes_.between(run.entry(), leaf.state);
  if (!subject_.is_top_level()) {
    if (!by_inputs || !by_call) return "runs that use up an iterator of a module are left out";
    report_.restorations.insert(by_inputs->begin(), by_inputs->end());
    report_.restorations.insert(by_call->begin(), by_call->end());
  }

  write_inputs(candidate, run, test);
  test.is_scripted =
      (by_inputs && !by_inputs->empty()) || !test.preparations.empty() || !test.aliases.empty();
  if (leaf.ending.is(Ending::Kind::kException)) {
    Value type;
    look_at(session_.machine, leaf.state,
            [&] { type = class_of(session_.machine, leaf.ending.value); });
    test.ending.exception = exception_class(leaf.state, type);
  }
  if (leaf.ending.is(Ending::Kind::kReturn)) observe_result(run, test);
  if (leaf.ending.is(Ending::Kind::kNormal)) {
    result::Run described;
    run.describe_in(described);
    test.afterwards = std::move(described.store);
  } else {
    observe_arguments(run, test.afterwards);
  }
  report_.cases.push_back(std::move(test));
  return std::nullopt;
}

}  // namespace everypath
