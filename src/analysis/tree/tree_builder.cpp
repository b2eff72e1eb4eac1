#include "analysis/tree/tree_builder.h"

#include <algorithm>
#include <utility>

#include "analysis/subject/failures/failure.h"
#include "analysis/subject/failures/wording.h"
#include "analysis/tree/leaves.h"
#include "machine/importing/imports.h"
#include "support/ranges.h"
#include "unparse/witnesses/assignment.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

bool ends_in_assume_false(const Leaf& leaf) {
  const Frame* frame = leaf.state.frame.get();
  return leaf.ending.is(Ending::Kind::kExcluded) && frame &&
         frame->instruction().opcode == ir::Opcode::kAssume &&
         !frame->instruction().a.is_register();
}

}  // namespace

TreeBuilder::TreeBuilder(Session& session, const Subject& subject, const Harness& harness,
                         result::Tree& tree)
    : session_(session),
      subject_(subject),
      harness_(harness),
      tree_(tree),
      unparser_(session.machine.solver()),
      tests_(session.workspace),
      modules_{subject.code->module} {
  for (const Input& input : subject.inputs) {
    tree.inputs.push_back({input.name, input.type->describe()});
    unparser_.reserve(input.name);
  }
  tree.assumptions = subject.assumptions;
  tree.coverable_lines = statement_lines(*subject.code);
}

result::Bindings TreeBuilder::literals_at(const Model& model) const {
  result::Bindings literals;
  for (const SymbolicInput* root : harness_.roots()) {
    literals.push_back({root->root().name, literal_at(*root, model)});
  }
  return literals;
}

void TreeBuilder::mark_path_of(const Model& input) {
  marked_input_ = input;
  tree_.at = literals_at(input);
}

const TreeBuilder::Position& TreeBuilder::position_of(const State& state) const {
  static const Position kStart;
  return state.cursor ? positions_[*state.cursor] : kStart;
}

void TreeBuilder::move_to(State& state, Position position) {
  state.cursor = positions_.size();
  positions_.push_back(std::move(position));
}

/// Whether the input of `--at` has come as far as the state's last node.
bool TreeBuilder::is_marked(const State& state) const {
  const std::optional<std::size_t> node = position_of(state).node;
  return marked_input_ && (!node || tree_.nodes[*node].concrete_store);
}

std::optional<Model> TreeBuilder::marked_model(const Path& path) {
  return session_.machine.solver().check(path, has_input(harness_.roots(), *marked_input_)).model;
}

bool TreeBuilder::is_shown(const Frame& frame) const {
  return !is_importing(frame) &&
         (frame.depth == 1 || session_.options.calls != Options::Calls::kOpaque);
}

bool TreeBuilder::wants_node(const Machine& machine) const {
  const Position& last = position_of(machine.state());
  const ir::Instruction& instruction = machine.frame().instruction();
  // An import runs its instruction again after each module.
  const bool is_repeated =
      last.instruction == &instruction &&
      (last.steps == machine.state().steps || instruction.opcode == ir::Opcode::kImport);
  return is_shown(machine.frame()) && !is_repeated;
}

std::string TreeBuilder::addition_to(const State& state) {
  const std::size_t before = position_of(state).path_size;
  return state.path.size() > before ? unparser_.addition(state.path, before) : "";
}

/// The tests say nothing of a fork that comes after them, as when an operation may raise.
std::string TreeBuilder::written_branch_to(const State& state) {
  const Position& last = position_of(state);
  std::string text = last.tests.text();
  const bool is_whole = text.empty() || state.path.size() <= last.tested_size ||
                        unparser_.addition(state.path, last.tested_size).empty();
  return is_whole ? text : "";
}

/// `node` has its conditions. The machine must be set on `state`, or on a copy.
void TreeBuilder::add_node(State& state, result::Node node, bool may_be_marked) {
  Machine& machine = session_.machine;
  const Frame& frame = *state.frame;
  const ir::Statement& statement = frame.code().statements[frame.site().statement];
  node.parent = position_of(state).node;
  node.file = frame.code().module->path;
  node.line = statement.span.line;
  node.statement = statement.text;
  node.store = unparse_store(machine, &frame, [&](const Value& value) {
    return unparser_.expression(machine, value, state.path);
  });
  if (const std::optional<Model> model = may_be_marked ? marked_model(state.path) : std::nullopt) {
    node.concrete_store = unparse_store(
        machine, &frame, [&](const Value& value) { return literal_of(machine, value, *model); });
  }
  add_once(modules_, frame.code().module);
  move_to(state, {.node = tree_.nodes.size(),
                  .depth = depth_of(state) + 1,
                  .path_size = state.path.size(),
                  .instruction = &frame.instruction(),
                  .steps = state.steps});
  tree_.nodes.push_back(std::move(node));
}

void TreeBuilder::before_statement(Machine& machine) {
  if (!wants_node(machine)) return;
  State& state = machine.state();
  const Position& last = position_of(state);
  result::Node node{.branch = addition_to(state)};
  node.condition = last.node && node.branch.empty() ? tree_.nodes[*last.node].condition
                                                    : unparser_.condition(state.path);
  if (!node.branch.empty()) node.written_branch = written_branch_to(state);
  add_node(state, std::move(node), is_marked(state));
}

void TreeBuilder::on_jump(Machine& machine, bool is_taken) {
  if (!is_shown(machine.frame())) return;
  Position next = position_of(machine.state());
  next.tested_size = machine.state().path.size();
  if (tests_.add_jump(machine.frame(), is_taken, next.tests))
    move_to(machine.state(), std::move(next));
}

void TreeBuilder::add_merge(const State& first, const State& second, State& merged) {
  result::Node node{.condition = unparser_.condition(merged.path)};
  const std::optional<std::size_t> other = position_of(second).node;
  if (other && other != position_of(first).node) node.merged_from = {*other};
  look_at(session_.machine, merged,
          [&] { add_node(merged, std::move(node), is_marked(first) || is_marked(second)); });
}

result::Leaf TreeBuilder::begin_leaf(const State& state) {
  result::Leaf leaf{.node = position_of(state).node,
                    .condition = unparser_.condition(state.path),
                    .branch = addition_to(state),
                    .nodes_before = tree_.nodes.size()};
  if (!leaf.branch.empty()) leaf.written_branch = written_branch_to(state);
  return leaf;
}

void TreeBuilder::on_infeasible(Machine& machine, const Bool& condition) {
  if (!session_.options.show_infeasible || !is_shown(machine.frame())) return;
  const State& state = machine.state();
  // Spelled apart, since nothing is implied by facts that contradict each other.
  const std::string before = unparser_.condition(state.path);
  const std::string branch = unparser_.condition(Path().with(condition));
  const bool needs_brackets = (before + branch).find(" or ") != std::string::npos;
  tree_.leaves.push_back({.node = position_of(state).node,
                          .ending = {.outcome = result::Outcome::kInfeasible,
                                     .place = session_.workspace.place_of(machine.location())},
                          .condition = needs_brackets ? fmt::format("({}) and ({})", before, branch)
                                       : before == "True"
                                           ? branch
                                           : fmt::format("{} and {}", before, branch),
                          .branch = branch,
                          .feasible = false,
                          .nodes_before = tree_.nodes.size()});
}

/// No run ends here, so the leaf describes no input.
void TreeBuilder::add_preserved(const Leaf& leaf) {
  const Frame& frame = *leaf.state.frame;
  tree_.leaves.push_back(
      {.node = position_of(leaf.state).node,
       .ending = {.outcome = result::Outcome::kHalt,
                  .place = session_.workspace.place_of({&frame.code(), frame.site().span})},
       .condition = "False",
       .feasible = false,
       .nodes_before = tree_.nodes.size()});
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
  if (ends_in_assume_false(leaf)) add_preserved(leaf);
  if (!is_path_of_an_input(session_, subject_, leaf)) return nullptr;
  if (state.notes.has(Note::Kind::kUndecidedBranch) &&
      machine.solver().check(state.path, true).status == Satisfiability::kUnsat) {
    return nullptr;
  }
  result::Leaf shown = begin_leaf(state);
  shown.ending = describe(session_, leaf);
  if (leaf.ending.is(Ending::Kind::kHalt) && shown.ending.message.empty())
    shown.ending.message = "the invariant is preserved";
  shown.is_failure = failure_of(session_, subject_, leaf).has_value();
  const std::optional<Model> model = is_marked(state) ? marked_model(state.path) : std::nullopt;
  look_at(machine, state, [&] {
    const auto spell = [&](const Value& value) {
      return unparser_.expression(machine, value, state.path);
    };
    if (leaf.ending.is(Ending::Kind::kReturn)) shown.ending.value = spell(leaf.ending.value);
    shown.store = unparse_store(machine, state.frame.get(), spell);
    if (!model) return;
    const auto literal = [&](const Value& value) { return literal_of(machine, value, *model); };
    if (leaf.ending.is(Ending::Kind::kReturn)) shown.concrete_value = literal(leaf.ending.value);
    shown.concrete_store = unparse_store(machine, state.frame.get(), literal);
  });
  find_witness(state, witness || !model ? witness : &*model, shown);
  if (state.notes.has(Note::Kind::kUnderApproximation)) covers_all_inputs_ = false;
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
        unparser_.addition(before.with(!untried->last()->fact.condition), before.size());
  }
}

void TreeBuilder::add_unfinished(const State& state, const std::string& when) {
  result::Leaf shown{.node = position_of(state).node, .nodes_before = tree_.nodes.size()};
  try {
    shown = begin_leaf(state);
  } catch (const LimitReached&) {
    // Without a name for the rest, the leaf would claim the inputs of its siblings too.
    const std::string rest = fmt::format("_unwritten{}", tree_.symbols.size() + 1);
    tree_.symbols.push_back({rest, "the rest of a condition that was cut " + when});
    const std::string before = shown.node ? tree_.nodes[*shown.node].condition : "True";
    shown.condition = before == "True" ? rest : fmt::format("({}) and {}", before, rest);
  }
  shown.ending = {.outcome = result::Outcome::kCut, .message = when};
  if (!state.path.model()) shown.feasible = std::nullopt;
  tree_.leaves.push_back(std::move(shown));
  add_once(tree_.not_exhaustive, "cut " + when);
  covers_all_inputs_ = false;
}

void TreeBuilder::cut_loose_ends(const std::string& when) {
  std::vector<bool> goes_on(tree_.nodes.size());
  for (const result::Node& node : tree_.nodes) {
    if (node.parent) goes_on[*node.parent] = true;
    for (const std::size_t other : node.merged_from) goes_on[other] = true;
  }
  for (const result::Leaf& leaf : tree_.leaves) {
    if (leaf.node) goes_on[*leaf.node] = true;
  }
  for (std::size_t node = 0; node < goes_on.size(); ++node) {
    if (goes_on[node]) continue;
    tree_.leaves.push_back({.node = node,
                            .ending = {.outcome = result::Outcome::kCut, .message = when},
                            .condition = tree_.nodes[node].condition,
                            .feasible = std::nullopt,
                            .nodes_before = tree_.nodes.size()});
  }
  add_once(tree_.not_exhaustive, "cut " + when);
  covers_all_inputs_ = false;
}

void TreeBuilder::finish() {
  tree_.is_at_excluded = marked_input_ && covers_all_inputs_ &&
                         std::ranges::none_of(tree_.leaves, [](const result::Leaf& leaf) {
                           return leaf.concrete_store.has_value();
                         });
  list_symbols_and_sources(tree_);
}

void TreeBuilder::list_symbols_and_sources(result::Tree& tree) {
  for (auto& [name, origin] : unparser_.symbols()) tree.symbols.push_back({name, origin});
  for (const ir::Module* module : modules_) {
    const syntax::Source& source = *session_.workspace.source_of(*module);
    tree.sources.push_back({source.path(), source.text()});
  }
}

}  // namespace everypath
