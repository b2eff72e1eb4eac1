#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/sources/workspace.h"
#include "machine/frame.h"

namespace everypath {

/// How the tests of the program have come out since its last statement began.
class TestsPassed {
 public:
  /// Such as "revenue >= cost and not done".
  [[nodiscard]] std::string text() const;

 private:
  friend class WrittenTests;

  std::vector<std::string> outcomes_;
  Span failed_;  // of the last test, if that did not hold
};

/// Words conditional jumps as the source wrote them.
class WrittenTests {
 public:
  explicit WrittenTests(const Workspace& workspace) : workspace_(workspace) {}

  /// Adds the jump that `frame` is at. Gives false for one that the source did not spell out, as
  /// in a `for` or a pattern.
  bool add_jump(const Frame& frame, bool is_taken, TestsPassed& passed);

 private:
  struct Wording {
    std::string when_true;  // of the jump's operand; both are empty if it is no written test
    std::string when_false;
    bool is_inverted = false;  // the operand is `a is b` where the source says `a is not b`
  };

  [[nodiscard]] Wording wording_at(const ir::Code& code, ir::Address jump) const;

  const Workspace& workspace_;
  std::map<const ir::Instruction*, Wording> known_;
};

}  // namespace everypath
