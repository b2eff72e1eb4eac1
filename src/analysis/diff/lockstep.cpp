#include "analysis/diff/lockstep.h"

#include <utility>

#include "analysis/diff/coupler.h"
#include "analysis/diff/product_program.h"
#include "analysis/drivers/proof_attempt.h"

namespace everypath {
namespace {

constexpr std::uint32_t kUnrollInLockstep = 8;
constexpr std::uint64_t kStepsInLockstep = 20'000;
constexpr std::uint64_t kEffortOfLockstep = 200'000;

void add_loops(const ir::Code& code, Abstractions& abstractions) {
  // A generator's loop is entered anew after each item, so it has no rounds to pair.
  if (!code.is_resumable()) {
    for (std::size_t index = 0; index < code.loops.size(); ++index)
      abstractions.loops[{&code, index}];
  }
  for (const std::unique_ptr<ir::Code>& child : code.children) add_loops(*child, abstractions);
}

Abstractions all_loops_of(const FunctionPair& pair) {
  Abstractions abstractions;
  add_loops(pair.first.code->module->top_level, abstractions);
  add_loops(pair.second.code->module->top_level, abstractions);
  return abstractions;
}

class Lockstep {
 public:
  Lockstep(Session& session, const FunctionPair& pair)
      : session_(session),
        product_(session, pair, std::nullopt),
        coupler_(all_loops_of(pair), signatures_in(session, pair.first), product_.first_call()),
        until_(session.effort() + kEffortOfLockstep) {}

  /// A pass in which a tie breaks has assumed too much, so only the first without counts.
  std::optional<std::set<std::string>> prove() {
    for (;;) {
      const std::size_t broken = coupler_.broken_ties();
      if (!follow_all_paths()) return std::nullopt;
      if (coupler_.broken_ties() == broken)
        return has_compared_ ? std::optional(assumptions_) : std::nullopt;
    }
  }

 private:
  bool follow_all_paths() {
    const Policy policy{.bounds = {.unroll = kUnrollInLockstep,
                                   .prelude_unroll = kUnrollInLockstep,
                                   .steps = kStepsInLockstep},
                        .effort = Effort::kQuantifierFree,
                        .verifier = &coupler_,
                        .collects_garbage = false};
    Search search(session_.machine, product_.script(), policy);
    search.add(product_.start());
    while (!search.is_done()) {
      Leaf leaf = search.next();
      if (leaf.stage() == product_.first_call() && ends_a_round(leaf)) {
        search.add(ProductProgram::without_first_outcome(std::move(leaf.state)));
      } else if (!closes(leaf) || session_.effort() > until_) {
        return false;
      }
    }
    return true;
  }

  static bool ends_a_round(const Leaf& leaf) {
    return leaf.ending.is(Ending::Kind::kHalt) && leaf.state.frame &&
           Prover::start_of_round(*leaf.state.frame);
  }

  bool closes(const Leaf& leaf) {
    const State& state = leaf.state;
    if (leaf.ending.is(Ending::Kind::kInfeasible)) return true;
    ProductProgram::add_assumptions(leaf, assumptions_);
    const bool agrees = ProductProgram::is_decided(leaf) && !ProductProgram::differs(leaf);
    has_compared_ =
        has_compared_ || (agrees && session_.machine.solver().check(state.path, true).status !=
                                        Satisfiability::kUnsat);
    const bool is_fine = leaf.ending.is(Ending::Kind::kExcluded) ||
                         ((agrees || ends_a_round(leaf)) && coupler_.is_in_step(state));
    return (is_fine && !is_left_open(leaf)) || is_ruled_out(session_.machine, leaf);
  }

  Session& session_;
  ProductProgram product_;
  Coupler coupler_;
  std::uint64_t until_;
  std::set<std::string> assumptions_;
  bool has_compared_ = false;
};

}  // namespace

std::optional<std::set<std::string>> prove_in_lockstep(Session& session, const FunctionPair& pair) {
  return Lockstep(session, pair).prove();
}

}  // namespace everypath
