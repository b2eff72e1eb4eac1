#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "support/span.h"
#include "syntax/ast.h"
#include "syntax/source.h"

namespace everypath::transform {

enum class Step : std::uint8_t { kLoopScopes, kCutLoops, kMethodFrames, kContracts };

/// The type of a name from outside the program.
struct Input {
  std::string name;
  std::string annotation;
};

struct Options {
  /// Whether the contract of the top-level function of that name is proved. It is asked at most
  /// once for each. Without it, only functions whose body is `...` are trusted.
  std::function<bool(const std::string&)> contract_is_proved = {};
  /// What the module was parsed as. The result is always minipy.
  syntax::Dialect dialect = syntax::Dialect::kMinipy;
  /// An invariant for the loop at that line, which has no written one; else an empty text.
  std::function<std::string(std::uint32_t)> infer_invariant = {};
  /// Each annotates the parameters of its name, and is declared if top-level code reads it.
  std::vector<Input> inputs = {};
  /// These are only declared, and only if `inputs` does not have them.
  std::vector<Input> free_inputs = {};
};

/// Why a loop or a call was left as it is.
struct Note {
  Span span;  // in the original file
  std::string message;

  friend auto operator<=>(const Note&, const Note&) = default;
};

struct Result {
  ast::Module module;
  std::vector<Note> notes;  // in the order of the file
  std::vector<std::string> unused_inputs = {};
};

/// Applies `steps` in order. Throws `syntax::SyntaxError` at a contract or an annotation that does
/// not parse.
Result apply(const ast::Module& module, const std::vector<Step>& steps,
             const Options& options = {});

}  // namespace everypath::transform
