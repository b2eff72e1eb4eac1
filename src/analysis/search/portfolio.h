#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/session.h"

namespace everypath {

/// One way to look for inputs, which goes on where it stopped.
class Strategy {
 public:
  virtual ~Strategy() = default;

  [[nodiscard]] virtual bool has_work() const = 0;
  /// Takes one short turn, such as a path or a run.
  virtual void advance() = 0;
};

/// What a strategy gets of the effort.
struct Share {
  std::string_view name;
  std::uint64_t delay = 0;   // the effort that the others have had before it starts
  std::uint64_t weight = 1;  // its own effort counts so many times
};

/// Gives each turn to the strategy that has had least. Turns are measured in steps and solver
/// queries, never by the clock, which is why results repeat.
class Portfolio {
 public:
  explicit Portfolio(Session& session) : session_(session) {}

  /// Of two that are level, the earlier one goes first.
  void add(Strategy& strategy, const Share& share) { members_.push_back({&strategy, share}); }
  [[nodiscard]] bool is_over() const;
  void take_turn();
  /// A turn that does not count against its share.
  void advance_out_of_turn(Strategy& strategy);

 private:
  struct Member {
    [[nodiscard]] std::uint64_t due() const { return share.delay + (share.weight * spent); }

    Strategy* strategy = nullptr;
    Share share;
    std::uint64_t spent = 0;
  };

  Session& session_;
  std::vector<Member> members_;
};

}  // namespace everypath
