#include "solver/z3/backend.h"

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/search/survey.h"
#include "solver/z3/session.h"
#include "solver/z3/word_encoder.h"

namespace everypath {
namespace {

// Limits in Z3's units of work, of which it does a few million in a second.
constexpr unsigned kBriefWork = 60'000;
constexpr unsigned kUsualWork = 600'000;
constexpr unsigned kLongWork = 3'000'000;

enum class Method : std::uint8_t {
  kIncremental,  ///< the session that is kept; quantifiers are opaque
  kQuantified,   ///< the session that is kept for queries with quantifiers
  kExpansion,    ///< ranges of at most `size` items, spelled out
  kWords,        ///< unknowns as bit-vectors of `size` bits
  kWholeTables,  ///< a new session that knows all of each table
  kTactics,      ///< a new session with Z3's own choice of procedure
};

struct Attempt {
  Method method;
  unsigned work;
  unsigned size = 0;
};

void plan_for_binders(unsigned features, Effort effort, std::vector<Attempt>& plan) {
  const Method general =
      (features & kHasQuantifier) != 0 ? Method::kQuantified : Method::kIncremental;
  // An obligation is expected to hold. Other queries are expected to have a small model.
  if (effort == Effort::kProof) plan.push_back({general, kBriefWork});
  plan.push_back({Method::kExpansion, kBriefWork, 3});
  if (effort != Effort::kProof) plan.push_back({general, kBriefWork});
  plan.push_back({Method::kExpansion, kUsualWork, 12});
  plan.push_back({general, kUsualWork});
  if (effort == Effort::kProof) plan.push_back({Method::kExpansion, kUsualWork, 48});
}

void plan_for_numbers(unsigned features, Effort effort, std::vector<Attempt>& plan) {
  const bool fits_words = (features & WordEncoder::kUnsupported) == 0;
  const unsigned work = effort == Effort::kProof ? kLongWork : kUsualWork;
  if (fits_words && (features & kHasFloat) != 0) {
    plan.push_back({Method::kWords, kLongWork, 66});
    plan.push_back({Method::kIncremental, work});
    return;
  }
  const bool is_nonlinear = (features & kHasNonlinear) != 0;
  plan.push_back({Method::kIncremental, is_nonlinear ? kBriefWork : work});
  if (fits_words && (features & (kHasNonlinear | kHasBitOperator)) != 0) {
    plan.push_back({Method::kWords, kUsualWork, 10});
    if (!is_nonlinear || effort != Effort::kQuantifierFree)
      plan.push_back({Method::kWords, work, is_nonlinear ? 24U : 66U});
  }
}

/// What to try, in order, until one attempt has an answer.
std::vector<Attempt> plan_for(unsigned features, Effort effort) {
  std::vector<Attempt> plan;
  const bool is_quick = effort == Effort::kQuantifierFree;
  if (is_quick && (features & kHasBinder) != 0) {
    plan.push_back({Method::kIncremental, kBriefWork});
    if ((features & kHasQuantifier) == 0) plan.push_back({Method::kExpansion, kBriefWork, 3});
    return plan;
  }
  if ((features & kHasBinder) != 0) {
    plan_for_binders(features, effort, plan);
  } else {
    plan_for_numbers(features, effort, plan);
  }
  if ((features & kHasLookup) != 0) plan.push_back({Method::kWholeTables, kLongWork});
  if (effort == Effort::kProof) plan.push_back({Method::kTactics, kLongWork});
  return plan;
}

}  // namespace

class Z3Backend::Attempts {
 public:
  explicit Attempts(const Budget& budget) : z3_(make_rc<Z3Context>()), runner_(*z3_, budget) {}

  Answer run(const Attempt& attempt, std::span<const Bool> facts, const BoundsOf& bounds) {
    std::optional<Z3Session> single_use;
    switch (attempt.method) {
      case Method::kIncremental:
        return ask(incremental_, {}, facts, attempt.work);
      case Method::kQuantified:
        return ask(quantified_, {.encoding = {Quantifiers::kAll}}, facts, attempt.work);
      case Method::kExpansion:
        return ask(
            single_use,
            {.encoding = {Quantifiers::kAxioms}, .expansion = attempt.size, .bounds = bounds},
            facts, attempt.work);
      case Method::kWholeTables:
        return ask(single_use, {.encoding = {Quantifiers::kAll, true}}, facts, attempt.work);
      case Method::kTactics:
        return ask(single_use, {.encoding = {Quantifiers::kAll}, .uses_tactics = true}, facts,
                   attempt.work);
      case Method::kWords:
        break;
    }
    return ask_in_words(attempt, facts, bounds);
  }

 private:
  Answer ask(std::optional<Z3Session>& session, const SessionOptions& options,
             std::span<const Bool> facts, unsigned work) {
    if (!session || session->is_spoiled()) session.emplace(*z3_, runner_, options);
    return session->decide(facts, work);
  }

  Answer ask_in_words(const Attempt& attempt, std::span<const Bool> facts, const BoundsOf& bounds) {
    WordEncoder encoder(*z3_, bounds, attempt.size);
    const auto solver = z3_->make<Z3Solver>(LIBZ3(mk_solver));
    runner_.limit(solver, attempt.work);
    for (const Bool& fact : facts) z3_->call(LIBZ3(solver_assert), solver, encoder.encode(fact));
    for (const Z3Expr& side : encoder.side_conditions())
      z3_->call(LIBZ3(solver_assert), solver, side);

    const Satisfiability status = runner_.check(solver, attempt.work);
    if (status == Satisfiability::kUnsat && encoder.is_complete()) return {status};
    if (status != Satisfiability::kSat) return {};
    const ModelReader reader(*z3_, solver, [&](const Term& term) { return encoder.encode(term); });
    std::optional<Model> model = reader.confirmed(facts, [](const Term&) { return false; });
    return model ? Answer{status, std::move(model)} : Answer{};
  }

  Rc<Z3Context> z3_;
  Z3Runner runner_;
  std::optional<Z3Session> incremental_;
  std::optional<Z3Session> quantified_;
};

Z3Backend::Z3Backend(const Budget& budget) : budget_(budget) {}
Z3Backend::~Z3Backend() = default;

Answer Z3Backend::decide(std::span<const Bool> facts, Effort effort, const BoundsOf& bounds) {
  if (!attempts_) attempts_ = std::make_unique<Attempts>(budget_);
  for (const Attempt& attempt : plan_for(features_of_all(facts), effort)) {
    try {
      Answer answer = attempts_->run(attempt, facts, bounds);
      if (answer.status != Satisfiability::kUnknown) return answer;
      work_in_vain_ += attempt.work;
    } catch (const Z3Error&) {
      continue;  // a failure is no answer, and the next method may not meet it
    }
  }
  return {};
}

}  // namespace everypath
