#include "term/inspect.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "term/bigint.h"
#include "term/node.h"

namespace everypath {
namespace {

constexpr std::array<std::string_view, 35> kOpNames = {
    "constant", "apply",    "variable", "select",        "sum",      "*",   "//",     "%",
    "&",        "|",        "^",        "lookup",        "sum_over", "not", "and",    "iff",
    "<=",       "==",       "for_all",  "for_every_int", "f+",       "f-",  "f*",     "f/",
    "fneg",     "fabs",     "sqrt",     "f==",           "f<",       "f<=", "is_nan", "is_infinite",
    "sign_bit", "to_float", "round"};
static_assert(kOpNames.size() == static_cast<std::size_t>(Op::kRoundToInt) + 1);

std::string debug_head(const Term& term) {
  if (const SymbolicNode* node = symbolic_node(term)) {
    if (node->op == Op::kApply) return node->label.symbol.spec().name;
    if (node->op == Op::kVariable) return fmt::format("v{}", node->label.id);
    if (node->op == Op::kLookup) return std::string(node->label.table->name);
    return std::string(kOpNames.at(static_cast<std::size_t>(node->op)));
  }
  if (term.sort() == Sort::kInt) return to_mpz(Int(term)).get_str();
  if (term.sort() == Sort::kFloat) return fmt::format("{}f", *Float(term).known());
  return Bool(term).is_true() ? "true" : "false";
}

void write_debug(const Term& term, std::string& text) {
  constexpr std::size_t kMaxLength = 2000;
  if (operands_of(term).empty()) {
    text += debug_head(term);
    return;
  }
  text += "(" + debug_head(term);
  for (const Term& operand : operands_of(term)) {
    if (text.size() > kMaxLength) break;
    write_debug(operand, text += ' ');
  }
  text += ')';
}

}  // namespace

Op op_of(const Term& term) {
  const SymbolicNode* node = symbolic_node(term);
  return node ? node->op : Op::kConstant;
}

std::span<const Term> operands_of(const Term& term) {
  const SymbolicNode* node = symbolic_node(term);
  return node ? node->operands : std::span<const Term>();
}

const Symbol& symbol_of(const Term& application) {
  return symbolic_node(application)->label.symbol;
}
const Table& table_of(const Term& lookup) { return *symbolic_node(lookup)->label.table; }
TermStore& store_of(const Term& term) { return *symbolic_node(term)->store; }

unsigned features_of(const Term& term) {
  const SymbolicNode* node = symbolic_node(term);
  return node ? node->features : 0;
}

bool is_unknown(const Term& term) {
  const SymbolicNode* node = symbolic_node(term);
  if (!node || (node->op != Op::kApply && node->op != Op::kVariable)) return false;
  return std::ranges::all_of(node->operands, &Term::is_constant);
}

bool is_under_binder(const Term& term) {
  const SymbolicNode* node = symbolic_node(term);
  return node && node->loose_level != 0;
}

std::size_t size_of(const Term& term) {
  const SymbolicNode* node = symbolic_node(term);
  return node ? node->size : 1;
}

bool precedes(const Term& left, const Term& right) {
  if (left.hash() != right.hash()) return left.hash() < right.hash();
  const SymbolicNode* first = symbolic_node(left);
  const SymbolicNode* second = symbolic_node(right);
  return second && (!first || first->serial < second->serial);
}

std::vector<Bool> conjuncts_of(const Bool& condition) {
  std::vector<Bool> conjuncts;
  if (condition.is_constant()) return {condition};
  visit_subterms(condition, [&](const Term& part) {
    if (op_of(part) != Op::kAnd) conjuncts.emplace_back(part);
    return op_of(part) == Op::kAnd;
  });
  return conjuncts;
}

std::vector<Bool> disjuncts_of(const Bool& condition) {
  std::vector<Bool> disjuncts = conjuncts_of(!condition);
  for (Bool& disjunct : disjuncts) disjunct = !disjunct;
  return disjuncts;
}

void visit_subterms(std::span<const Term> roots, const std::function<bool(const Term&)>& enter) {
  std::unordered_set<const SymbolicNode*> seen;
  std::vector<std::span<const Term>> pending = {roots};
  while (!pending.empty()) {
    if (pending.back().empty()) {
      pending.pop_back();
      continue;
    }
    const Term& term = pending.back().front();
    pending.back() = pending.back().subspan(1);
    const SymbolicNode* node = symbolic_node(term);
    if (node && seen.insert(node).second && enter(term)) pending.emplace_back(node->operands);
  }
}

std::vector<Symbol> symbols_in(const Term& term) {
  std::vector<Symbol> symbols;
  std::unordered_set<Symbol, SymbolHash> seen;
  visit_subterms(term, [&](const Term& part) {
    if (op_of(part) == Op::kApply && seen.insert(symbol_of(part)).second) {
      symbols.push_back(symbol_of(part));
    }
    return true;
  });
  return symbols;
}

bool occurs_in(const Term& part, const Term& whole) {
  bool found = false;
  visit_subterms(whole, [&](const Term& candidate) {
    found = found || same(candidate, part);
    return !found && (features_of(part) & ~features_of(candidate)) == 0;
  });
  return found;
}

std::string debug_string(const Term& term) {
  std::string text;
  write_debug(term, text);
  return text;
}

}  // namespace everypath
