#include "analysis/drivers/counterexample.h"

#include "analysis/subject/failures/wording.h"
#include "proof/prover.h"
#include "support/ranges.h"
#include "term/inspect.h"
#include "unparse/unparser.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

/// Quantifiers over so few items are easy, and most faults show with them.
constexpr std::int64_t kShortLength = 4;

/// The symbolic values that the path speaks of, the inputs and choices first.
std::vector<const SymbolicInput*> roots_on(const Harness& harness, const State& state,
                                           Bool& are_short) {
  std::vector<const SymbolicInput*> roots = harness.unknowns(state);
  for (const Fact& fact : state.path.facts()) {
    for (const Symbol& symbol : symbols_in(fact.condition)) {
      const auto* origin = dynamic_cast<const SymbolOrigin*>(symbol.spec().origin.get());
      if (!origin) continue;
      if (origin->facet == SymbolicInput::Facet::kLength && symbol.spec().arity == 0) {
        are_short = are_short && Int(symbol()) <= kShortLength;
      }
      const SymbolicInput* root = origin->place;
      while (root->parent()) root = root->parent();
      if (root->root().role == Root::Role::kAbstraction && !contains(roots, root))
        roots.push_back(root);
    }
  }
  return roots;
}

}  // namespace

std::optional<Model> counter_model(Session& session, const Harness& harness, const State& state) {
  Bool are_short = true;
  const std::vector<const SymbolicInput*> roots = roots_on(harness, state, are_short);
  Solver& solver = session.machine.solver();
  const std::optional<Model> model = small_model(solver, state.path.with(are_short), roots);
  return model || are_short.is_true() ? model : small_model(solver, state.path, roots);
}

result::Finding explain(Session& session, const Subject& subject, const Failure& failure,
                        const Leaf& leaf, const Model& model, const Note& abstraction) {
  result::Finding finding = describe(session, subject, failure, leaf);
  const State* before = leaf.state.frame ? Prover::start_of_round(*leaf.state.frame) : nullptr;
  const std::string cause =
      fmt::format("{} at line {}", abstraction.text, abstraction.where.span.line);
  if (before && failure.kind != result::FindingKind::kTermination) {
    finding.message += ", so it is not inductive";
  } else if (!before) {
    finding.message +=
        fmt::format("{}where {}", finding.message.empty() ? "not ruled out " : " ", cause);
  }
  const State& shown = before ? *before : leaf.state;
  look_at(session.machine, shown, [&] {
    const auto literal = [&](const Value& value) {
      return literal_of(session.machine, value, model);
    };
    finding.breaking_state = unparse_store(session.machine, shown.frame.get(), literal);
    if (shown.frame) return;
    for (std::size_t at = 0; at < failure.where.code->parameters.size(); ++at) {
      finding.breaking_state.push_back(
          {failure.where.code->parameters[at].name, literal(shown.anchors[at])});
    }
    if (leaf.ending.value.is_bound())
      finding.breaking_state.push_back({"_", literal(leaf.ending.value)});
  });
  return finding;
}

}  // namespace everypath
