#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "result/common.h"

namespace everypath::result {

enum class Verdict : std::uint8_t { kBug, kUnproved, kUnsupported, kUnknown, kProved };

/// Why a verdict is `unknown`.
enum class Reason : std::uint8_t {
  kBound,
  kTimeout,
  kMemory,
  kSolver,
  kApproximate,
  kVacuous,
  kInterrupted,
};

enum class FindingKind : std::uint8_t {
  kException,
  kPostcondition,
  kPrecondition,
  kInvariant,
  kMutation,
  kTermination,
};

struct StackEntry {
  std::string file;
  std::uint32_t line = 0;
  std::string function;
};

/// A statement of the project that a concrete run is about to execute.
struct RunStep {
  std::string file;
  std::uint32_t line = 0;
  std::string function;
  std::string statement;
  std::string written_branch;  // the tests that led here from the step before
  Bindings store;              // literals
  std::uint64_t number = 0;    // from 1. The middle of a long run is left out
};

/// How likely a maintainer is to mend a failure, the likeliest first.
enum class Standing : std::uint8_t {
  kBrokenPromise,  // the code itself shows that it should end otherwise
  kSlip,           // an accident on a plain input
  kUnfounded,      // nothing shows that such input is meant to work
  kFarFetched,     // nobody would make that call
};

struct Weight {
  [[nodiscard]] bool is_high() const { return standing <= Standing::kSlip; }

  Standing standing = Standing::kBrokenPromise;
  std::string reason;  // empty for a failed proof
};

/// A failing run, or a proof obligation that does not hold.
struct Finding {
  FindingKind kind = FindingKind::kException;
  std::string exception;  // the name of the class; empty unless `kind` is `kException`
  Place place;
  /// Without the class: "tuple index out of range", "postcondition `_ > 0` fails: returned 0".
  std::string message;
  std::optional<Bindings> inputs;      // a literal for every parameter; absent if no run is known
  std::string call;                    // the inputs as a call to paste into Python, or empty
  std::vector<std::string> choices;    // the literals that `havoc` took
  std::string reproducer;              // a script that fails in the same way, or empty
  bool needs_reproducer = false;       // the call alone does not fail
  Bindings breaking_state;             // of a failed proof: the variables, as literals
  std::string suggested_precondition;  // a verified expression that removes the failure, or empty
  std::vector<StackEntry> trace;       // the outermost call first, with those in libraries
  std::string fingerprint;             // the same after edits elsewhere
  std::string found_by;                // the strategy of the search
  bool is_in_baseline = false;
  Weight weight;
  std::vector<RunStep> steps;  // of the failing run, under `Options::records_runs`
};

/// An inferred loop invariant, or the summary of a recursive function.
struct Invariant {
  std::string file;
  std::uint32_t line = 0;
  std::string expression;
  bool is_summary = false;  // to be pasted as `post:` rather than `# invariant:`
};

/// The result of `check` on one function.
struct Check {
  Subject subject;
  /// Absent for a trusted summary, and after an internal error.
  std::optional<Verdict> verdict;
  std::vector<Reason> reasons;
  /// One line that says why, and what to do next: "for all inputs", "line 40: open() is not
  /// modelled". Reports add the invariants, so it need not repeat them.
  std::string explanation;
  std::vector<std::string> assumptions;
  bool rests_on_guess = false;     // of a proof: it holds for the types that `explanation` names
  bool overrides_library = false;  // so that library may call it, however private its name is
  std::vector<Finding> findings;
  std::vector<Invariant> invariants;
  std::vector<Diagnostic> warnings;
  std::vector<std::uint32_t> coverable_lines;  // of `subject.file`, ascending
  std::vector<std::uint32_t> covered_lines;    // those of them that some path reached
  Stats stats;
  std::string internal_error;  // a fault of everypath itself; empty if there was none
};

std::string_view name_of(Verdict verdict);
std::string_view name_of(Reason reason);
std::string_view name_of(FindingKind kind);

}  // namespace everypath::result
