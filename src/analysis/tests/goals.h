#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "machine/machine.h"

namespace everypath {

/// Something that a run can do, and that a test is worth keeping for.
struct Feat {
  enum class Kind : std::uint8_t {
    kStatement,
    kSkip,  // an `if`, a loop or a `case` does not enter its body
    kJump,
    kNoJump,
    kSecondRound,  // of a loop
  };

  const ir::Code* code = nullptr;
  std::uint32_t at = 0;  // a statement's index; for a jump, its address
  Kind kind = Kind::kStatement;

  friend auto operator<=>(const Feat&, const Feat&) = default;
};
using Feats = std::set<Feat>;

/// What branch coverage asks of one module: each statement runs, and each header both enters and
/// skips its body. A function's goals count from the moment that a path enters it.
class Goals {
 public:
  explicit Goals(const ir::Code& subject) : module_(subject.module) { enter(subject); }

  /// Adds the feats of an event in the machine's top frame, if that belongs to the module.
  void on_statement(const Frame& frame, FunctionRef<void(const Feat&)> add);
  void on_jump(const Frame& frame, bool is_taken, FunctionRef<void(const Feat&)> add);

  void cover(const Feats& feats);
  [[nodiscard]] bool is_covered(const Feat& feat) const { return covered_.contains(feat); }
  [[nodiscard]] const Feats& open() const { return open_; }

 private:
  /// The addresses of the jumps by which a header skips its body.
  const std::set<ir::Address>& enter(const ir::Code& code);

  const ir::Module* module_;
  std::map<const ir::Code*, std::set<ir::Address>> skips_;
  Feats open_;
  Feats covered_;
};

/// Collects the feats of one concrete run.
class FeatRecorder final : public Observer {
 public:
  explicit FeatRecorder(Goals& goals) : goals_(goals) {}

  void before_statement(Machine& machine) override;
  void on_jump(Machine& machine, bool is_taken) override;

  Feats feats;

 private:
  Goals& goals_;
};

/// Remembers, for each symbolic path, the feats that no test had when the path did them.
class NoveltyTracker final : public Observer {
 public:
  explicit NoveltyTracker(Goals& goals) : goals_(goals) {}

  void before_statement(Machine& machine) override;
  void on_jump(Machine& machine, bool is_taken) override;
  /// Whether the path has a feat that no test has yet.
  [[nodiscard]] bool is_novel(const State& state) const;

 private:
  struct Link {
    Feat feat;
    std::optional<std::size_t> previous;
  };

  void add(State& state, const Feat& feat);

  Goals& goals_;
  std::vector<Link> links_;  // `State::cursor` is a path's last
};

}  // namespace everypath
