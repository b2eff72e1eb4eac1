// Past its budget, any `new` may throw. The solver is still asked afterwards, to write the report.

#include <cstddef>
#include <cstdlib>
#include <new>

#include "solver/fixture.h"
#include "support/sanitizer.h"

// A sanitizer brings its own `new`.
#ifndef EVERYPATH_SANITIZED
namespace {
/// Counts down to the allocation that is refused. At zero, none is.
thread_local int allocations_until_refusal = 0;
}  // namespace

void* operator new(std::size_t size) {
  const bool is_refused = allocations_until_refusal == 1;
  if (allocations_until_refusal > 0) --allocations_until_refusal;
  void* block = is_refused ? nullptr : std::malloc(size == 0 ? 1 : size);
  if (!block) throw everypath::LimitReached(everypath::Limit::kMemory);
  return block;
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

namespace everypath {
namespace {

class Refusal : public SolverTest {
 protected:
  /// Stops `query` at each of its allocations in turn, and then asks about the path again.
  template <typename Query>
  void expect_no_trace_of(const Query& query) {
    bool was_refused = true;
    for (int allocation = 1; was_refused && !HasFailure(); ++allocation) {
      SCOPED_TRACE(allocation);
      Solver stopped(store, budget);
      allocations_until_refusal = allocation;
      try {
        query(stopped);
        was_refused = false;
        EXPECT_GT(allocation, 1);
      } catch (const LimitReached&) {
        EXPECT_EQ(allocations_until_refusal, 0);
      }
      allocations_until_refusal = 0;
      expect_right_answers(stopped);
    }
  }

  void expect_right_answers(Solver& stopped) {
    for (const Bool& open : {x > 5, x <= 5, y == 9, y != 9, z - x > 4, z - x <= 4}) {
      EXPECT_EQ(stopped.known(path, open), std::nullopt) << debug_string(open);
      const Answer answer = stopped.check(path, open);
      EXPECT_TRUE(answer.model && answer.model->satisfies(open && x < y && y < z && z < 20))
          << debug_string(open);
    }
    EXPECT_EQ(stopped.check(path, x > 17).status, Satisfiability::kUnsat);
  }

  Path path = path_of({x < y, y < z&& z < 20});
};

TEST_F(Refusal, LeavesNoSuppositionBehind) {
  const Bool extra = x > 5 && (y == 9 || z - x > 4);
  expect_no_trace_of([&](Solver& stopped) { stopped.check(path, extra); });
}

TEST_F(Refusal, LeavesNoTrialConstraintBehind) {
  const Bool condition = z - x > 4;
  expect_no_trace_of([&](Solver& stopped) { stopped.known(path, condition); });
}

}  // namespace
}  // namespace everypath
#endif
