#include "unparse/expressions/searches.h"

#include <string>
#include <vector>

#include "model/sequences/searches.h"
#include "term/inspect.h"
#include "term/rewriting/substitute.h"
#include "unparse/expressions/term_writer.h"

namespace everypath::unparse {
namespace {

/// What the first axiom that quantifies over `symbol` says about it.
struct Mentions {
  std::vector<Bool> quantified;
  bool is_also_unquantified = false;
};

/// Whether `symbol` is an index in `term`, as it is where an axiom speaks of what was found.
bool indexes_by(const Term& symbol, const Term& term) {
  bool found = false;
  visit_subterms(term, [&](const Term& part) {
    if (op_of(part) != Op::kApply) return true;
    found = found || (!same(part, symbol) && occurs_in(symbol, part));
    return false;
  });
  return found;
}

Mentions mentions_of(const Term& symbol, const Path& path) {
  for (const Fact& fact : path.facts()) {
    if (fact.role != Role::kAxiom || !has_quantifier(fact.condition)) continue;
    Mentions mentions;
    visit_subterms(fact.condition, [&](const Term& term) {
      if (same(term, symbol)) mentions.is_also_unquantified = true;
      if (op_of(term) != Op::kForAll) return true;
      if (occurs_in(symbol, operands_of(term)[1]) && !indexes_by(symbol, term)) {
        mentions.quantified.emplace_back(term);
      }
      return false;
    });
    if (!mentions.quantified.empty()) return mentions;
  }
  return {};
}

std::optional<Search> first_match(const Term& symbol, const Mentions& mentions, bool is_position) {
  if (mentions.quantified.empty()) return std::nullopt;
  const Bool& axiom = mentions.quantified.front();
  const Int otherwise = is_position ? Int(-1) : Int(operands_of(axiom)[3]);
  const Bool misses(substitute(axiom, symbol, otherwise));
  if (op_of(misses) != Op::kForAll) return std::nullopt;
  return Search{Search::Goal::kFirstMatch, misses, otherwise};
}

/// A sequence that was joined from several has more than the two quantifiers, and is left out.
std::optional<Search> extreme(const Mentions& mentions, Search::Goal goal) {
  if (mentions.is_also_unquantified || mentions.quantified.size() != 2) return std::nullopt;
  for (const Bool& quantifier : mentions.quantified) {
    const Term& body = operands_of(quantifier)[1];
    if (op_of(body) == Op::kNot && op_of(operands_of(body)[0]) == Op::kEqual) {
      return Search{goal, quantifier, 0};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Search> search_behind(const Term& symbol, const Path& path) {
  const SymbolOrigin* origin = origin_of(symbol);
  if (!origin || origin->place->parent() || !operands_of(symbol).empty()) return std::nullopt;
  const std::string& purpose = origin->place->root().description;
  if (purpose.starts_with(kFirstMatch) || purpose.starts_with(kKeyPosition)) {
    return first_match(symbol, mentions_of(symbol, path), purpose.starts_with(kKeyPosition));
  }
  if (!purpose.starts_with(kLeastItem) && !purpose.starts_with(kGreatestItem)) return std::nullopt;
  return extreme(mentions_of(symbol, path),
                 purpose.starts_with(kLeastItem) ? Search::Goal::kLeast : Search::Goal::kGreatest);
}

}  // namespace everypath::unparse
