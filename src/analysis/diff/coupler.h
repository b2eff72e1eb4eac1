#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "proof/prover.h"

namespace everypath {

/// Abstracts the loops of a product program in pairs: the first function's n-th loop with the
/// second's. In an arbitrary round of a pair, variables are tied: two ints have changed by the same
/// amount, or two other values are equal. Every tie is tried, and those that break are dropped for
/// good.
class Coupler final : public Prover {
 public:
  /// `first_call` is the stage of the script that runs the first function.
  Coupler(Abstractions abstractions, Signatures signatures, std::size_t first_call)
      : Prover(std::move(abstractions), std::move(signatures)), first_call_(first_call) {}

  /// Whether both functions have just ended a round of the same pair of loops, or neither has.
  [[nodiscard]] bool is_in_step(const State& state) const;
  [[nodiscard]] std::size_t broken_ties() const { return broken_.size(); }

 private:
  /// What happened at the head of a loop. `State::cursor` is a path's last event.
  struct Event {
    enum class Kind : std::uint8_t { kEntry, kRoundBegins, kRoundEnds };

    Kind kind = Kind::kEntry;
    bool is_first = true;     // of the two functions
    std::size_t ordinal = 0;  // how many loops that function had abstracted before this one
    LoopId loop;
    std::uint32_t depth = 0;
    std::vector<Value> values;  // immutable copies of the variables
    std::optional<std::size_t> previous;
  };
  using Tie = std::tuple<LoopId, std::size_t, LoopId, std::size_t>;
  struct Claim {
    Tie tie;
    Bool holds;
  };

  void establish(Machine& machine, const LoopId& loop, Moment moment) override;
  void suppose(Machine& machine, const LoopId& loop) override;

  [[nodiscard]] Event observe(Machine& machine, const LoopId& loop, Event::Kind kind) const;
  void record(Machine& machine, Event event);
  [[nodiscard]] const Event* find_last(const State& state,
                                       FunctionRef<bool(const Event&)> test) const;
  [[nodiscard]] const Event* find(const State& state, Event::Kind kind, bool is_first,
                                  std::size_t ordinal) const;
  /// The unbroken ties between an event of the second function and its like in the first.
  std::vector<Claim> claims_at(Machine& machine, const Event& second) const;
  void drop_broken(Machine& machine, const std::vector<Claim>& claims);

  std::size_t first_call_;
  std::vector<Event> events_;
  std::set<Tie> broken_;
};

}  // namespace everypath
