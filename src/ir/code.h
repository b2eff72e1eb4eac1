#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ir/instruction.h"
#include "support/parameter_kind.h"
#include "support/provenance.h"
#include "support/python_version.h"
#include "support/span.h"

/// The one form that every language is lowered to.
namespace everypath::ir {

struct None {};
struct Ellipsis {};
struct Integer {
  std::string digits;  // decimal, perhaps signed
};
struct Bytes {
  std::string bytes;
};
using Constant = std::variant<None, Ellipsis, bool, Integer, double, std::u32string, Bytes>;

struct OperandList {
  std::vector<Operand> operands;
  std::vector<std::uint32_t> keywords;  // in `Code::names`, for the last operands
};

/// What is known about an instruction besides its effect.
struct Site {
  Span span;
  std::uint32_t statement = kAbsent;  // in `Code::statements`
  Address handler = kAbsent;          // where an exception raised here goes,
  Register caught = kAbsent;          // and the register that gets it
  /// Holds the exception that a bare `raise` would raise here. If it is absent or unbound, that
  /// is the caller's.
  Register handling = kAbsent;
};

struct Statement {
  Span span;         // of a compound statement, its header
  std::string text;  // on one line
};

struct Code;

/// An expression of a contract or invariant. Its code takes, as parameters, the variables that
/// it mentions (and `_`, `__return__`, `__old__`, `_index`); other names are globals. At the
/// top level, a `for` loop's own variable is a parameter too, though it is a global.
struct Clause {
  std::string text;
  Span span;
  std::shared_ptr<const Code> code;
};

/// `post[a, b]:`, which allows only these arguments to change.
struct MutationClause {
  Span span;
  std::vector<std::string> names;
};

/// A clause that is malformed.
struct Fault {
  Span span;
  std::string message;
};

/// Clauses are split at their outermost `and`, so that a failure can name the conjunct.
struct Contract {
  std::vector<Clause> pre;
  std::vector<Clause> post;
  std::vector<Clause> raises;  // each gives an exception class
  std::vector<Clause> inv;     // of a class body; the object is `self`
  std::optional<MutationClause> mutation;
  bool declares_raises = false;  // else `raises` is what a field of Sphinx documents

  [[nodiscard]] bool empty() const {
    return pre.empty() && post.empty() && inv.empty() && !mutation && !declares_raises;
  }
};

struct Loop {
  Span span;                       // of its header
  Address head = 0;                // its kLoopHead
  Address end = 0;                 // a round, guard included, lies in [head, end)
  Register source = kAbsent;       // of a `for`: what kIterate gave,
  Register taken = kAbsent;        // how many items were taken, which is `_index`,
  std::string variable;            // and its target, if that is a plain name
  std::vector<Clause> invariants;  // split like a contract's clauses
  std::vector<Clause> measures;    // of `# decreases:`, the most significant first
};

struct Variable {
  std::string name;
  Register slot = 0;
  bool in_cell = false;   // the register holds a cell, and the cell the value
  bool captured = false;  // that cell belongs to an enclosing function
};

/// A comprehension that runs in the frame around it.
struct InlinedScope {
  Address begin = 0;
  Address end = 0;
  std::vector<Variable> visible;  // what `locals` shows there
};

struct Parameter {
  using Kind = ParameterKind;
  std::string name;
  Kind kind = Kind::kPositionalOrKeyword;
  bool has_default = false;
  std::string annotation;             // source text, or empty
  std::vector<std::string> examples;  // source text of what the doctests pass for it
};

struct Module;

/// What only the text of its body tells about a code.
struct Body {
  std::optional<std::u32string> docstring;
  std::uint32_t register_count = 0;
  std::vector<Variable> variables;  // those that the program names
  /// Only in a function that calls `locals` or its like: the register of the dict that this gives.
  Register locals = kAbsent;
  std::vector<InlinedScope> inlined_scopes;  // only where such a call is inside; inner ones first

  std::vector<Instruction> instructions;
  std::vector<Site> sites;  // one for each instruction
  std::vector<Constant> constants;
  std::vector<std::string> names;
  std::vector<OperandList> lists;
  std::vector<Statement> statements;
  std::vector<Loop> loops;
  std::vector<std::unique_ptr<Code>> children;
};

/// Lowers the body of a library's function when that is first needed, since most never are.
struct PendingBody {
  std::function<Body()> lower;  // empty once that is done
};

/// A function, a class body, or the top level of a module.
///
/// On entry parameter `i` is in register `i`, the captured cells follow, and the rest is unbound.
struct Code : Body {
  enum class Kind : std::uint8_t {
    kModule,
    kFunction,
    kGenerator,
    kCoroutine,
    kAsyncGenerator,
    kClassBody,
    kSnippet,  // what `compile` gives. Like a class body, it takes the namespace of its names
    kClause,
  };

  /// Nothing of `Body` may be read before this, unless the code is the project's or has run.
  const Code& with_body() const;

  /// Whether a call only makes an object, which runs the body when it is resumed.
  [[nodiscard]] bool is_resumable() const {
    return kind == Kind::kGenerator || kind == Kind::kCoroutine || kind == Kind::kAsyncGenerator;
  }

  Kind kind = Kind::kFunction;
  const Module* module = nullptr;
  std::string name;
  std::string qualified_name;
  Span span;
  std::uint32_t first_line = 1;  // that of its first decorator, if it has one

  std::vector<Parameter> parameters;
  std::string returns;      // the annotation's source text, or empty
  std::string lambda_body;  // the source text of a lambda's expression
  std::uint32_t captured_count = 0;
  std::unique_ptr<PendingBody> pending_body;

  Contract contract;
  bool is_summary = false;          // its body is `...`
  Address leading_asserts_end = 0;  // the asserts that open a function lie before it
};

/// A symbolic input of top-level code.
struct Input {
  std::string name;
  std::string annotation;
};

/// A function or method that a target can name.
struct Definition {
  std::string name;  // `name` or `Class.method`
  const Code* code = nullptr;
  bool has_contract_or_assert = false;
  std::optional<Fault> fault;          // in it or in its class, so that it cannot be analysed
  std::optional<bool> is_switched_on;  // by `# crosshair:`, in it or in its class
};

struct Module {
  enum class Language : std::uint8_t { kPython, kMinipy, kSimpl };

  [[nodiscard]] bool is_project() const { return provenance == Provenance::kProject; }
  [[nodiscard]] bool is_model() const { return provenance == Provenance::kModel; }

  std::string path;
  Language language = Language::kPython;
  PythonVersion python;
  Provenance provenance = Provenance::kProject;
  bool postpones_annotations = false;  // by `from __future__ import annotations`
  Code top_level;
  std::vector<Address> statement_ends;  // in that code, where an import can go on after a failure
  std::vector<std::string> globals;     // every name that any of its code binds as a global
  std::vector<Input> inputs;
  std::vector<Definition> definitions;
  /// What `# everypath: ignore[a, b]` lists, by line. A bare `ignore` lists nothing.
  std::map<std::uint32_t, std::vector<std::string>> ignores;
  std::vector<Fault> other_faults;     // in classes without methods, and the like
  std::optional<bool> is_switched_on;  // by `# crosshair:`
  bool has_top_level_code = false;     // besides definitions, imports, constants and docstrings
};

}  // namespace everypath::ir
