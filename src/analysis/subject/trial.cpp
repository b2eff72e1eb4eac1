#include "analysis/subject/trial.h"

#include <algorithm>
#include <utility>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/notations.h"
#include "explore/search.h"
#include "model/classes/symbolic_objects.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"
#include "model/unknown.h"

namespace everypath {
namespace {

// The search for an instance of a class.
constexpr unsigned kPathsForAnExample = 24;
constexpr Bounds kBoundsOfAnExample{.unroll = 4, .prelude_unroll = 8, .steps = 20'000};
constexpr std::int64_t kLongestInAnExample = 4;

std::vector<Value> values_of(Machine& machine, const std::vector<Witness>& witnesses) {
  std::vector<Value> values;
  values.reserve(witnesses.size());
  for (const Witness& witness : witnesses) values.push_back(value_of(machine, witness));
  return values;
}

/// The keys may be objects with a hash of their own, so Python code puts them in.
Value table_of(Machine& machine, Kind kind, std::vector<Value> parts) {
  if (parts.empty()) return make_table(machine, kind);
  const Name maker = kind == Kind::kDict  ? Name("runtime.inputs.make_dict")
                     : kind == Kind::kSet ? Name("runtime.inputs.make_set")
                                          : Name("runtime.inputs.make_frozenset");
  return machine.construct(machine.prelude_function(maker),
                           std::vector{make_tuple(std::move(parts))}, {}, [] { return "a key"; });
}

constexpr auto kRunsCode = [](const Witness& witness) {
  return witness.type->form == SymbolicType::Form::kBuilt || witness.type->validator.is_bound();
};

Witness placeholder_for(const SymbolicType& type, std::string why) {
  return {SymbolicType::unbuildable(type.text, std::move(why))};
}

class Mender {
 public:
  Mender(Session& session, const Subject& subject) : session_(session), subject_(subject) {}

  void mend(Witness& witness) {
    if (!witness.any_part(kRunsCode) || can_be_made(witness)) return;
    for (Witness& part : witness.parts) mend(part);
    if (!kRunsCode(witness) || can_be_made(witness)) return;
    const SymbolicType::Basis basis = witness.basis;
    witness =
        example_of(witness.type).value_or(placeholder_for(*witness.type, "no instance was found"));
    witness.basis = basis;
  }

 private:
  bool can_be_made(const Witness& witness) {
    State state = subject_.state;
    std::vector<State> siblings;
    const Policy policy{.bounds = {.forks = 0, .steps = kBoundsOfAnExample.steps},
                        .choices = GivenChoices()};
    return session_.machine
        .run(state, policy, siblings, [&] { return value_of(session_.machine, witness); })
        .is(Ending::Kind::kReturn);
  }

  std::optional<Witness> example_of(const SymbolicTypeRef& type) {
    const auto [known, is_new] = subject_.examples.try_emplace(type.get());
    if (is_new) known->second = search_for(type);
    return known->second;
  }

  std::optional<Witness> search_for(const SymbolicTypeRef& type) {
    Machine& machine = session_.machine;
    const SymbolicInput* root = &machine.symbolic_inputs().root(
        {.role = Root::Role::kAuxiliary,
         .name = "example",
         .serial = static_cast<std::uint32_t>(subject_.examples.size()),
         .longest = kLongestInAnExample},
        type);
    Script script;
    script.add({[&] { return construct_root(machine, *root); }});
    Search search(machine, script, {.bounds = kBoundsOfAnExample});
    State start = subject_.state;
    start.has_symbols = true;
    search.add(std::move(start));
    for (unsigned paths = 0; paths < kPathsForAnExample && !search.is_done(); ++paths) {
      const Leaf leaf = search.next();
      if (!leaf.ending.is(Ending::Kind::kReturn)) continue;
      const std::optional<Model> model = small_model(machine.solver(), leaf.state.path, {&root, 1});
      if (!model) continue;
      Witness example = witness_at(*root, *model);
      for (Witness& part : example.parts) mend(part);
      if (can_be_made(example)) return example;
    }
    return std::nullopt;
  }

  Session& session_;
  const Subject& subject_;
};

void for_each_tree(Trial& trial, FunctionRef<void(Witness&)> visit) {
  for (std::vector<Witness>* trees : {&trial.inputs, &trial.histories}) {
    for (Witness& tree : *trees) visit(tree);
  }
}

void consult_writer(Session& session, const Subject& subject, Witness& witness) {
  for (Witness& part : witness.parts) consult_writer(session, subject, part);
  if (!witness.type->writer.is_bound() || witness.notation) return;
  Machine& machine = session.machine;
  State state = subject.state;
  const Ending written = perform(machine, state, [&] {
    return machine.call(witness.type->writer, std::vector{value_of(machine, witness)});
  });
  if (!written.is(Ending::Kind::kReturn)) return;
  look_at(machine, state, [&] {
    witness.notation = Notations(machine, subject.module).parse(text_in(written.value));
  });
}

void blank_out(Witness& witness, SymbolicType::Basis basis) {
  if (witness.basis >= basis) witness = placeholder_for(*witness.type, "its type is a guess");
  for (Witness& part : witness.parts) blank_out(part, basis);
}

}  // namespace

Trial::Trial(const Subject& subject, const std::vector<const SymbolicInput*>& unknowns,
             const Model& model)
    : same_as(subject.inputs.size()) {
  auto next = unknowns.begin();
  for (std::size_t at = 0; at < subject.inputs.size(); ++at)
    inputs.push_back(witness_at(**next++, model));
  for (std::size_t at = 0; at < subject.histories.size(); ++at)
    histories.push_back(witness_at(**next++, model));
  for (std::size_t at = 0; at < subject.inputs.size(); ++at) {
    const std::vector<std::size_t>& earlier = subject.inputs[at].possible_aliases;
    if (earlier.empty()) continue;
    const std::int64_t which = witness_at(**next++, model).constant.as_int().immediate();
    if (which == 0) continue;
    const std::size_t first = earlier[static_cast<std::size_t>(which - 1)];
    same_as[at] = same_as[first].value_or(first);
  }
  for (; next != unknowns.end(); ++next)
    choices.push_back(
        {(*next)->type().describe(), witness_at(**next, model), SymbolicTypeRef(&(*next)->type())});
}

bool Trial::any_part(FunctionRef<bool(const Witness&)> test) const {
  const auto passes = [&](const Witness& tree) { return tree.any_part(test); };
  return std::ranges::any_of(inputs, passes) || std::ranges::any_of(histories, passes);
}

bool Trial::is_modest() const {
  return std::ranges::all_of(inputs, &Witness::is_modest) &&
         std::ranges::all_of(histories, &Witness::is_modest) &&
         std::ranges::all_of(choices, &Witness::is_modest, &Choice::value);
}

bool Trial::has_aliases() const {
  return std::ranges::any_of(same_as, [](const auto& first) { return first.has_value(); });
}

bool Trial::rests_on(SymbolicType::Basis basis) const {
  return any_part([&](const Witness& part) { return part.basis >= basis; });
}

std::vector<std::string> Trial::literals(const Subject& subject) const {
  std::vector<std::string> texts;
  for (std::size_t at = 0; at < inputs.size(); ++at)
    texts.push_back(same_as[at] ? subject.inputs[*same_as[at]].name : literal_of(inputs[at]));
  for (std::size_t at = 0; at < histories.size(); ++at) {
    const std::optional<std::size_t> input = subject.histories[at].input;
    if (!input || same_as[*input] || histories[at].parts.empty()) continue;
    const std::string& name = subject.inputs[*input].name;
    std::string text = fmt::format("({} := {}", name, texts[*input]);
    for (const Witness& step : histories[at].parts) {
      const std::string source = source_of_step(step, name, kLocalName);
      const std::vector<Notation::Piece>& pieces = step.type->notation.pieces;
      const bool is_assignment = pieces.back().kind == Notation::Piece::Kind::kPart;
      text +=
          ", " + (is_assignment ? fmt::format("setattr({}, '{}', {})", name,
                                              pieces[0].text.substr(1), literal_of(step.parts[1]))
                                : source);
    }
    texts[*input] = text + ")[0]";
  }
  return texts;
}

std::vector<std::string> Trial::chosen_literals() const {
  std::vector<std::string> texts;
  for (const Choice& choice : choices) texts.push_back(literal_of(choice.value));
  return texts;
}

Value value_of(Machine& machine, const Witness& witness) {
  const SymbolicType& type = *witness.type;
  if (type.form == SymbolicType::Form::kUnbuildable) return make_unknown(machine, type.caveat);
  if (type.form == SymbolicType::Form::kConstant || witness.constant.is_bound())
    return witness.constant;
  machine.budget().tick();
  std::vector<Value> parts = values_of(machine, witness.parts);
  if (type.is_object()) return make_object(machine, type, parts, [&] { return type.text; });
  if (type.form == SymbolicType::Form::kTable)
    return table_of(machine, type.kind, std::move(parts));
  return type.kind == Kind::kList ? make_list(machine, Sequence(std::move(parts)))
                                  : make_tuple(std::move(parts));
}

Value construct_witness(Machine& machine, const Witness& witness) {
  if (!kRunsCode(witness)) return value_of(machine, witness);
  return call_constructor(machine, *witness.type, values_of(machine, witness.parts));
}

void mend_objects(Session& session, const Subject& subject, Trial& trial) {
  Mender mender(session, subject);
  if (subject.is_validator()) {
    for (Witness& argument : trial.inputs[0].parts) mender.mend(argument);
    return;
  }
  const bool has_receiver = subject.receiver == Receiver::kObject && subject.inputs[0].is_used;
  for_each_tree(trial, [&](Witness& tree) {
    // The path has made that one, perhaps by choices that only the whole run is given.
    if (!has_receiver || &tree != trial.inputs.data() || trial.choices.empty())
      return mender.mend(tree);
    for (Witness& argument : tree.parts) mender.mend(argument);
  });
}

void consult_writers(Session& session, const Subject& subject, Trial& trial) {
  for_each_tree(trial, [&](Witness& tree) { consult_writer(session, subject, tree); });
}

Trial without_guesses(Trial trial, SymbolicType::Basis basis) {
  for_each_tree(trial, [&](Witness& tree) { blank_out(tree, basis); });
  return trial;
}

std::string source_of_step(const Witness& step, std::string_view object, NameWriter name_of) {
  return std::string(object) + source_of(step, name_of);
}

}  // namespace everypath
