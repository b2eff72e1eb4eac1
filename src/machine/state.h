#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "machine/frame.h"
#include "machine/routine.h"
#include "model/memory/heap.h"
#include "model/value.h"
#include "solver/path.h"
#include "support/rc.h"

namespace everypath {

/// Something that a report on a path must mention.
struct Note {
  enum class Kind : std::uint8_t {
    kUnderApproximation,
    kOverApproximation,
    kAbstraction,  // an invariant or a contract has stood for code
    kUndecidedBranch,
    kAssumption,
    kChoice,
  };

  Kind kind = Kind::kAssumption;
  std::string text;
  Location where;
  const SymbolicInput* choice = nullptr;
  bool is_written = false;  // of an abstraction: whether the user wrote its clauses
};

/// The notes of a path. Paths share those of their common part.
class Notes {
 public:
  /// Adds a note, unless it repeats an earlier one.
  void add(Note note);
  /// Oldest first.
  [[nodiscard]] std::vector<Note> all() const;
  [[nodiscard]] std::vector<Note> of_kind(Note::Kind kind) const;
  [[nodiscard]] bool has(Note::Kind kind) const;
  friend bool operator==(const Notes&, const Notes&) = default;

 private:
  struct Link : Counted {
    Link(Note added, Rc<const Link> before) : note(std::move(added)), previous(std::move(before)) {}
    Note note;
    Rc<const Link> previous;
  };

  Rc<const Link> last_;
};

/// The answer that one `decide` or `enumerate` gave.
struct Decision {
  Term question;
  Term answer;
  Path after;
};

/// How a state that split off in the middle of an instruction gets back to that point: it runs
/// the instruction again from the path `start`, and is given the same answers.
struct Replay : Counted {
  Path start;
  std::vector<Decision> decisions;
  /// If it split off inside `enumerate`: how many values were taken by other states.
  std::uint32_t rejected_values = 0;
  /// The path that it leads to may define the roots below this.
  std::uint32_t unused_serial = 0;
};

/// A path condition, a store and a program counter. It is cheap to copy.
struct State {
  /// A state with nothing in it but the empty table below.
  State();

  /// The object that holds what the path remembers, `sys.modules` among it.
  static Value module_table() { return {Kind::kModule, Ref{0}}; }
  /// Calls `visit` on each value from which all the state's objects can be reached.
  void for_each_root(ValueVisitor visit) const;

  Rc<Frame> frame;  // null until the action that starts a run has called something
  Heap heap;
  Path path;
  Notes notes;
  std::vector<Value> anchors;  // values that an analysis wants kept, such as the arguments
  std::vector<Int> binders;    // the variables of the quantifiers that are being built
  Rc<const Replay> replay;
  Value builtins;  // that module once it is imported, since a program may then change it

  bool has_symbols = false;
  bool may_owe_cleanup = false;  // some generator has waited inside `try` or `with`
  std::uint32_t forks = 0;
  std::uint32_t next_serial = 0;  // for the next root that this path makes
  std::uint32_t choices_made = 0;
  std::uint64_t steps = 0;            // rounds of loops, and calls
  std::optional<std::size_t> cursor;  // the `Observer`'s own
};

}  // namespace everypath
