#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/span.h"

/// What the analyses find, as plain strings and numbers.
///
/// A *literal* is Python source for a value. An *expression* is Python source over the names of
/// the inputs. All text is UTF-8 as `encode_utf8` writes it, and is not escaped in any way.
namespace everypath::result {

/// A name with its literal or expression.
struct Binding {
  std::string name;
  std::string text;

  friend bool operator==(const Binding&, const Binding&) = default;
};

/// Inputs come in the order of the parameters, variables in the order of their slots.
using Bindings = std::vector<Binding>;

/// A stretch of a file, with enough of its text to show an excerpt.
struct Place {
  std::string file;
  Span span;                // all zero where the whole file is meant
  std::string source_line;  // the text of `span.line`, without its line end

  friend bool operator==(const Place&, const Place&) = default;
};

/// An error or a warning about the analysed program.
struct Diagnostic {
  Place place;
  std::string message;

  friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

/// The function that a result is about.
struct Subject {
  std::string file;
  std::string function;  // `name`, `Class.method` or `<module>`
  std::uint32_t line = 0;
};

inline constexpr std::string_view kTopLevel = "<module>";

enum class Outcome : std::uint8_t {
  kReturn,
  kNormal,  // top-level code ran to its end
  kException,
  kHalt,
  kCut,
  kUnsupported,
  kInfeasible,
};

/// How a path or a run ends.
struct Ending {
  Outcome outcome = Outcome::kReturn;
  std::string value;      // for `kReturn`: a literal in a run, an expression in a tree
  std::string exception;  // for `kException`: the name of the class
  std::string message;    // the exception's text, or why the path is cut or unsupported
  Place place;            // where it ended, if that is known
};

struct Stats {
  std::uint64_t paths = 0;
  std::uint64_t solver_calls = 0;
  std::uint64_t runs = 0;  // of the fuzzer
  double seconds = 0;
  bool has_timed_out = false;
  bool is_growing = false;  // whether the search was still reaching new code
  /// The effort of each strategy of the search, in steps.
  std::vector<std::pair<std::string, std::uint64_t>> strategies;
};

/// The word for an outcome in every report.
std::string_view name_of(Outcome outcome);

}  // namespace everypath::result
