#include "analysis/tests/expectations.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <utility>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/effects/side_effects.h"
#include "analysis/inputs/notations.h"
#include "explore/search.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/ranges.h"
#include "unparse/unparser.h"

namespace everypath {
namespace {

constexpr unsigned kDeepestAttribute = 2;
constexpr std::size_t kLongestExpectation = 2'000;
constexpr std::uint64_t kStepsOfAnExpectation = 50'000;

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
    if (!is_intact(machine_, value)) {
      is_plain = false;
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

std::string Expectations::equal_literal(const State& state, const Value& value,
                                        const Value& shown) {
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
    const std::optional<ImportedName> home = imports_.name_of(state, type);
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
          !contains(variables, text, &NamedValue::name))
        imports.emplace_back(text, ImportedName{std::string(module.name), text});
    }
  });
  const bool is_usable = equals(state, literal, std::move(variables)) &&
                         std::ranges::all_of(imports, [&](const auto& each) {
                           return imports_.import_as(each.second, each.first);
                         });
  return is_usable ? literal : "";
}

std::string Expectations::equal_construction(const State& state, const Value& value) {
  Machine& machine = session_.machine;
  State scratch = state;
  const std::string pattern = text_in(compute(
      scratch, [&] { return machine.hand_over("runtime.expectations.source_of", {value}); }));
  if (pattern.empty() || pattern.size() > kLongestExpectation) return "";
  Notation notation;
  look_at(machine, state, [&] { notation = Notations(machine, subject_.module).parse(pattern); });
  if (!equals(state, local_text(notation), {{"__actual__", value}})) return "";
  std::string source;
  for (const Notation::Piece& piece : notation.pieces)
    source +=
        piece.kind == Notation::Piece::Kind::kName ? imports_.import_name(piece.name) : piece.text;
  return source;
}

bool Expectations::equals(const State& state, const std::string& source,
                          std::vector<NamedValue> variables) {
  State scratch = state;
  const Value answer = compute(scratch, [&] {
    return session_.evaluate(fmt::format("__actual__ == ({})", source), subject_.module, variables);
  });
  if (!same(answer, Value(Bool(true)))) return false;
  // pytest makes the expected values before any test runs.
  const auto effects = changes_.between(state, scratch);
  return effects && effects->empty();
}

Value Expectations::compute(State& state, Action action) {
  const std::uint32_t choices = state.choices_made;
  state.frame = {};
  state.replay = {};
  state.steps = 0;
  std::vector<State> siblings;
  const Policy policy{.bounds = {.forks = 0, .steps = kStepsOfAnExpectation},
                      .choices = GivenChoices(),
                      .collects_garbage = false};
  const Ending ending = session_.machine.run(state, policy, siblings, action);
  const bool is_exact = siblings.empty() && state.choices_made == choices &&
                        !state.notes.has(Note::Kind::kOverApproximation) &&
                        !state.notes.has(Note::Kind::kUnderApproximation);
  return is_exact && ending.is(Ending::Kind::kReturn) ? ending.value : Value();
}

std::string Expectations::literal_for(const State& state, const Value& value) {
  std::string literal = equal_literal(state, value, value);
  if (literal.empty()) literal = equal_construction(state, value);
  if (literal.empty() && value.is(Kind::kInstance)) {
    // A named tuple whose class no test can import still equals a tuple.
    Value plain;
    look_at(session_.machine, state, [&] { plain = payload_of(session_.machine, value); });
    if (plain.is_bound() && !same(plain, value)) literal = equal_literal(state, value, plain);
  }
  return literal;
}

void Expectations::observe(const State& state, const std::string& expression, const Value& value,
                           unsigned depth, result::Bindings& observed) {
  bool is_known = true;
  look_at(session_.machine, state, [&] { is_known = is_intact(session_.machine, value); });
  if (!is_known) return;
  if (std::string literal = literal_for(state, value); !literal.empty()) {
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

result::Bindings Expectations::of(const State& state, const std::string& expression,
                                  const Value& value) {
  result::Bindings observed;
  observe(state, expression, value, 0, observed);
  return observed;
}

std::optional<result::Binding> Expectations::view_of(const State& state,
                                                     const std::string& expression,
                                                     const Value& value) {
  Machine& machine = session_.machine;
  State later = state;
  const Value view =
      compute(later, [&] { return machine.hand_over("runtime.expectations.view_of", {value}); });
  const auto effects = changes_.between(state, later);
  if (!view.is(Kind::kTuple) || !effects || !effects->empty()) return std::nullopt;
  std::vector<Value> parts;
  look_at(machine, later, [&] { parts = items_of(machine, view).enumerate(machine); });
  std::string literal = literal_for(later, parts[1]);
  if (literal.empty()) return std::nullopt;
  const std::string function = text_in(parts[0]);
  if (function != "islice")
    return result::Binding{fmt::format("{}({})", function, expression), std::move(literal)};
  return result::Binding{
      fmt::format("list({}({}, {}))", imports_.import_name({"itertools", "islice"}), expression,
                  parts[2].as_int().immediate()),
      std::move(literal)};
}

}  // namespace everypath
