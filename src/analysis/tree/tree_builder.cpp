#include "analysis/tree/tree_builder.h"

#include <algorithm>

#include "analysis/subject/wording.h"
#include "analysis/tree/leaves.h"
#include "spell/assignment.h"
#include "spell/witness.h"

namespace everypath {

TreeBuilder::TreeBuilder(Session& session, const Subject& subject, const Harness& harness,
                         result::Tree& tree)
    : session_(session),
      subject_(subject),
      harness_(harness),
      tree_(tree),
      speller_(session.machine.solver()),
      modules_{subject.code->module} {
  for (const Input& input : subject.inputs) {
    tree.inputs.push_back({input.name, input.shape->describe()});
    speller_.reserve(input.name);
  }
  tree.assumptions = subject.assumptions;
  tree.coverable_lines = statement_lines(*subject.code);
}

result::Bindings TreeBuilder::literals_at(const Model& model) const {
  result::Bindings literals;
  for (const Origin* root : harness_.roots()) {
    literals.push_back({root->root().name, literal_at(*root, model)});
  }
  return literals;
}

void TreeBuilder::mark_path_of(const Model& input) {
  marked_input_ = input;
  tree_.at = literals_at(input);
}

std::optional<Model> TreeBuilder::marked_model(const State& state) {
  if (!marked_input_ || (state.cursor && !tree_.nodes[*state.cursor].concrete_store))
    return std::nullopt;
  return session_.machine.solver()
      .check(state.path, has_input(harness_.roots(), *marked_input_))
      .model;
}

bool TreeBuilder::is_shown(const Frame& frame) const {
  for (const Frame* active = &frame; active; active = active->caller.get()) {
    if (active->purpose == Frame::Purpose::kImport) return false;
  }
  return frame.depth == 1 || session_.options.calls != Options::Calls::kOpaque;
}

std::string TreeBuilder::addition_since(std::optional<std::size_t> node, const Path& path) {
  const std::size_t before = node ? path_sizes_[*node] : 0;
  return path.size() > before ? speller_.addition(path, before) : "";
}

void TreeBuilder::before_statement(Machine& machine) {
  const Frame& frame = machine.frame();
  if (!is_shown(frame)) return;
  State& state = machine.state();
  const ir::Statement& statement = frame.code().statements[frame.site().statement];
  result::Node node{.parent = state.cursor,
                    .file = frame.code().module->path,
                    .line = statement.span.line,
                    .statement = statement.text,
                    .branch = addition_since(state.cursor, state.path)};
  node.condition = state.cursor && node.branch.empty() ? tree_.nodes[*state.cursor].condition
                                                       : speller_.condition(state.path);
  node.store = spell_store(machine, &frame, [&](const Value& value) {
    return speller_.expression(machine, value, state.path);
  });
  if (const std::optional<Model> model = marked_model(state)) {
    node.concrete_store = spell_store(
        machine, &frame, [&](const Value& value) { return literal_of(machine, value, *model); });
  }
  add_once(modules_, frame.code().module);
  state.cursor = tree_.nodes.size();
  tree_.nodes.push_back(std::move(node));
  path_sizes_.push_back(state.path.size());
}

result::Leaf TreeBuilder::begin_leaf(const State& state, const Path& path) {
  return {.node = state.cursor,
          .condition = speller_.condition(path),
          .branch = addition_since(state.cursor, path)};
}

void TreeBuilder::on_infeasible(Machine& machine, const Bool& condition) {
  if (!session_.options.show_infeasible || !is_shown(machine.frame())) return;
  const State& state = machine.state();
  // Spelled apart, since nothing is implied by facts that contradict each other.
  const std::string before = speller_.condition(state.path);
  const std::string branch = speller_.condition(Path().with(condition));
  const bool needs_brackets = (before + branch).find(" or ") != std::string::npos;
  tree_.leaves.push_back({.node = state.cursor,
                          .ending = {.outcome = result::Outcome::kInfeasible,
                                     .place = session_.workspace.place_of(machine.location())},
                          .condition = needs_brackets ? fmt::format("({}) and ({})", before, branch)
                                       : before == "True"
                                           ? branch
                                           : fmt::format("{} and {}", before, branch),
                          .branch = branch,
                          .feasible = false});
}

void TreeBuilder::find_witness(const State& state, const Model* known, result::Leaf& leaf) {
  const std::optional<Model> model =
      known ? *known : small_model(session_.machine.solver(), state.path, harness_.unknowns(state));
  if (!model) {
    leaf.feasible = std::nullopt;
    add_once(tree_.not_precise, std::string("the solver could not decide a branch"));
    return;
  }
  leaf.witness = literals_at(*model);
}

result::Leaf* TreeBuilder::add_leaf(const Leaf& leaf, const Model* witness) {
  Machine& machine = session_.machine;
  const State& state = leaf.state;
  if (!is_path_of_an_input(session_, subject_, leaf)) return nullptr;
  if (state.notes.has(Note::Kind::kUndecidedBranch) &&
      machine.solver().check(state.path, true).status == Satisfiability::kUnsat) {
    return nullptr;
  }
  result::Leaf shown = begin_leaf(state, state.path);
  shown.ending = describe(session_, leaf);
  look_at(machine, state, [&] {
    const auto spell = [&](const Value& value) {
      return speller_.expression(machine, value, state.path);
    };
    if (leaf.ending.is(Ending::Kind::kReturn)) shown.ending.value = spell(leaf.ending.value);
    shown.store = spell_store(machine, state.frame.get(), spell);
    const std::optional<Model> model = marked_model(state);
    if (!model) return;
    const auto literal = [&](const Value& value) { return literal_of(machine, value, *model); };
    if (leaf.ending.is(Ending::Kind::kReturn)) shown.concrete_value = literal(leaf.ending.value);
    shown.concrete_store = spell_store(machine, state.frame.get(), literal);
  });
  find_witness(state, witness, shown);
  note_losses(subject_, leaf, tree_);
  return &tree_.leaves.emplace_back(std::move(shown));
}

void TreeBuilder::add_run(const Leaf& leaf, const Model* input,
                          const std::optional<Path>& untried) {
  result::Leaf* shown = add_leaf(leaf, input);
  if (!shown || !input) return;
  if (leaf.ending.is(Ending::Kind::kReturn) && !marked_input_) {
    Machine& machine = session_.machine;
    look_at(machine, leaf.state,
            [&] { shown->concrete_value = literal_of(machine, leaf.ending.value, *input); });
  }
  if (untried && untried->last()) {
    const Path before = untried->prefix(untried->size() - 1);
    shown->negated =
        speller_.addition(before.with(!untried->last()->fact.condition), before.size());
  }
}

void TreeBuilder::add_unfinished(const State& state, Limit limit) {
  result::Leaf shown{.node = state.cursor};
  try {
    shown = begin_leaf(state, state.path);
  } catch (const LimitReached&) {
    // Without a name for the rest, the leaf would claim the inputs of its siblings too.
    const std::string rest = fmt::format("_unwritten{}", tree_.symbols.size() + 1);
    tree_.symbols.push_back({rest, "the rest of a condition that was cut " + words_for(limit)});
    const std::string before = state.cursor ? tree_.nodes[*state.cursor].condition : "True";
    shown.condition = before == "True" ? rest : fmt::format("({}) and {}", before, rest);
  }
  shown.ending = {.outcome = result::Outcome::kCut, .message = words_for(limit)};
  if (!state.path.model()) shown.feasible = std::nullopt;
  tree_.leaves.push_back(std::move(shown));
  add_once(tree_.not_exhaustive, "cut " + words_for(limit));
}

void TreeBuilder::finish() {
  for (auto& [name, origin] : speller_.symbols()) tree_.symbols.push_back({name, origin});
  for (const ir::Module* module : modules_) {
    const syntax::Source& source = *session_.workspace.source_of(*module);
    tree_.sources.push_back({source.path(), source.text()});
  }
}

}  // namespace everypath
