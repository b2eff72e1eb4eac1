#include "solver/z3/session.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "solver/lemmas.h"

namespace everypath {
namespace {

constexpr int kMaxTableRefinements = 24;
constexpr std::size_t kMaxComparedSums = 12;
/// A range that is known to be long is expanded as far as it must be, up to this length.
constexpr std::int64_t kMaxForcedExpansion = 256;
constexpr std::size_t kMaxExpandedTerms = 20'000;

std::vector<std::vector<Int>> lookups_by_key(const ScopedMap<Encoder::Translation>& translations) {
  std::vector<std::vector<Int>> groups;
  TermMap<std::size_t> group_of_key;
  for (std::size_t index = 0; index < translations.mark(); ++index) {
    const Term& term = translations.key_of_change(index);
    if (op_of(term) != Op::kLookup || is_under_binder(term)) continue;
    const auto [group, is_new] = group_of_key.try_emplace(operands_of(term)[0], groups.size());
    if (is_new) groups.emplace_back();
    groups[group->second].emplace_back(term);
  }
  return groups;
}

}  // namespace

Z3Session::Z3Session(const Z3Context& z3, Z3Runner& runner, SessionOptions options)
    : z3_(z3),
      runner_(runner),
      options_(std::move(options)),
      encoder_(z3, options_.encoding),
      solver_(
          z3.make<Z3Solver>(options_.uses_tactics ? LIBZ3(mk_solver) : LIBZ3(mk_simple_solver))) {}

Answer Z3Session::decide(std::span<const Bool> facts, unsigned work) {
  is_spoiled_ = true;
  if (work != work_) runner_.limit(solver_, work_ = work);
  keep_only_prefix(facts);
  for (const Bool& fact : facts.subspan(scopes_.size())) push(fact);
  if (options_.expansion == 0) return search(facts);

  push(true);
  expand_binders();
  push(conjunction(length_limits_));
  Answer answer = search(facts);
  if (answer.status == Satisfiability::kUnsat) {
    // It is an answer only if the facts themselves keep the ranges short.
    z3_.call(LIBZ3(solver_pop), solver_, 1U);
    scopes_.pop_back();
    if (check() != Satisfiability::kUnsat) answer.status = Satisfiability::kUnknown;
  }
  return answer;
}

void Z3Session::keep_only_prefix(std::span<const Bool> facts) {
  const auto first_dropped = std::ranges::mismatch(scopes_, facts, TermSame(), &Scope::fact).in1;
  if (first_dropped == scopes_.end()) return;
  z3_.call(LIBZ3(solver_pop), solver_, static_cast<unsigned>(scopes_.end() - first_dropped));
  encoder_.translations().undo_to(first_dropped->translations);
  sums_.resize(first_dropped->sums);
  scopes_.erase(first_dropped, scopes_.end());
}

void Z3Session::push(const Bool& fact) {
  // After a push, Z3 no longer uses its tactics.
  if (!options_.uses_tactics) runner_.push(solver_);
  scopes_.push_back({fact, encoder_.translations().mark(), sums_.size()});
  const bool is_quantified = options_.encoding.quantifiers == Quantifiers::kAll;
  add(is_quantified ? with_plain_indices(fact) : fact, options_.expansion == 0);
}

void Z3Session::add(const Bool& condition, bool unfolds_sums) {
  const std::size_t first_new = encoder_.translations().mark();
  z3_.call(LIBZ3(solver_assert), solver_, encoder_.encode(condition));
  const std::size_t end = encoder_.translations().mark();
  for (std::size_t index = first_new; index < end; ++index) {
    add_lemmas(Term(encoder_.translations().key_of_change(index)), unfolds_sums);
  }
}

void Z3Session::add_lemmas(const Term& term, bool unfolds_sums) {
  const std::size_t first_new = encoder_.translations().mark();
  if (const Z3Expr condition = encoder_.side_condition(term)) {
    z3_.call(LIBZ3(solver_assert), solver_, condition);
  }
  for (std::size_t index = first_new, end = encoder_.translations().mark(); index < end; ++index) {
    add_lemmas(Term(encoder_.translations().key_of_change(index)), unfolds_sums);
  }
  if (is_under_binder(term)) return;

  const Op op = op_of(term);
  if (op == Op::kBitAnd) add(bit_lemma(term), false);
  if (op == Op::kBitOr || op == Op::kBitXor) {
    const Int common = bit_and(Int(operands_of(term)[0]), Int(operands_of(term)[1]));
    if (!encoder_.translations().find(common)) add(bit_lemma(term), false);
  }
  if (op == Op::kSumOver) add_sum_lemmas(term, unfolds_sums);
  if (op == Op::kForAll && options_.encoding.quantifiers == Quantifiers::kNone) {
    add(empty_range_lemma(term), false);
  } else if (op == Op::kForAll && options_.expansion == 0 && !encoder_.is_exact(term)) {
    // Z3 would make a counterexample of its own, but no lemma would speak of that one.
    add(counterexample_lemma(term), unfolds_sums);
  }
}

void Z3Session::add_sum_lemmas(const Term& sum, bool unfolds) {
  if (options_.expansion > 0) return;
  const std::size_t earlier = sums_.size();
  sums_.push_back(sum);
  add(empty_range_lemma(sum), false);
  if (unfolds) add(unfolding_lemma(sum), false);
  if (earlier >= kMaxComparedSums) return;
  for (std::size_t index = 0; index < earlier; ++index) {
    add(equal_items_lemma(sum, sums_[index]), false);
  }
}

// Expanding a binder translates the binders in its body, which this loop then reaches too.
void Z3Session::expand_binders() {
  length_limits_.clear();
  for (std::size_t index = 0; index < encoder_.translations().mark(); ++index) {
    const Term term = encoder_.translations().key_of_change(index);
    if ((op_of(term) != Op::kForAll && op_of(term) != Op::kSumOver) || is_under_binder(term))
      continue;
    if (encoder_.translations().mark() > kMaxExpandedTerms) throw Z3Error("too much to expand");
    const Interval lengths = options_.bounds(length_of_range(term));
    const std::int64_t least = std::min(lengths.lower.value_or(0), kMaxForcedExpansion);
    const std::int64_t length =
        std::min(std::max(options_.expansion, least + 1), lengths.upper.value_or(INT64_MAX));
    length_limits_.push_back(length_of_range(term) <= length);
    add(expansion_lemma(term, length), false);
  }
}

Satisfiability Z3Session::check() {
  is_spoiled_ = true;
  const Satisfiability status = runner_.check(solver_, work_);
  is_spoiled_ = status == Satisfiability::kUnknown;
  return status;
}

Answer Z3Session::search(std::span<const Bool> facts) {
  const auto translate = [&z3 = z3_](const Term& unknown) { return encode_unknown(z3, unknown); };
  const auto is_exact = [&](const Term& fact) { return encoder_.is_exact(fact); };
  for (int round = 0; round <= kMaxTableRefinements; ++round) {
    const Satisfiability status = check();
    if (status != Satisfiability::kSat) return {status};
    const Rc<ModelReader> reader = make_rc<ModelReader>(z3_, solver_, translate);
    if (auto model = reader->confirmed(facts, is_exact)) return {status, std::move(model)};
    is_spoiled_ = true;
    const bool has_refined = refine_tables(*reader, round == 0);
    is_spoiled_ = false;
    if (!has_refined) break;
  }
  return {};
}

bool Z3Session::refine_tables(const ModelReader& model, bool is_first_time) {
  std::vector<Bool> lemmas;
  for (const std::vector<Int>& lookups : lookups_by_key(encoder_.translations())) {
    const std::optional<Term> key =
        model.read(encoder_.encode(operands_of(lookups[0])[0]), Sort::kInt);
    const auto is_wrong = [&](const Int& one) {
      const std::optional<Term> value = model.read(encoder_.encode(one), Sort::kInt);
      return value && !same(*value, lookup(table_of(one), Int(*key)));
    };
    const bool is_any_wrong = key && std::ranges::any_of(lookups, is_wrong);
    if (is_any_wrong) {
      for (const Int& one : lookups) lemmas.push_back(stretch_lemma(one, Int(*key)));
    }
    if (is_first_time && lookups.size() > 1) lemmas.push_back(joint_values_lemma(lookups));
  }
  add(conjunction(lemmas), false);
  return !lemmas.empty();
}

}  // namespace everypath
