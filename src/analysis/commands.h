#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "analysis/options.h"
#include "result/check.h"
#include "result/common.h"
#include "result/diff.h"
#include "result/run.h"
#include "result/selfcheck.h"
#include "result/tests.h"
#include "result/tree.h"

/// All that the command line asks of the engine.
///
/// Every function here needs the stack of `workers/large_stack.h`. A limit or an interrupt is part
/// of the result, never an exception. They throw `UsageError` or `SourceError`; any other exception
/// is an internal error.
namespace everypath {

namespace environment {
struct Interpreter;
}

/// The request makes no sense: an `--arg` that is missing, signatures that do not match.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file cannot be read or parsed, or a clause in it is malformed.
class SourceError : public std::runtime_error {
 public:
  explicit SourceError(result::Diagnostic diagnostic)
      : std::runtime_error(diagnostic.message), diagnostic_(std::move(diagnostic)) {}
  [[nodiscard]] const result::Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  result::Diagnostic diagnostic_;
};

/// One function of one file.
struct Target {
  std::string path;  // results repeat it as it is given here
  std::string name;  // as `list_functions` gives it
};

/// The files that have been parsed and lowered so far. Each is read once.
class Workspace;

/// Bytes that stand for the file at `path`, which need not exist.
struct SuppliedFile {
  std::string path;
  std::string bytes;
};

/// Without an interpreter, the rules are those of Python 3.11 and the only libraries are the
/// models.
std::shared_ptr<const Workspace> make_workspace(
    std::vector<SuppliedFile> supplied = {},
    std::shared_ptr<const environment::Interpreter> python = nullptr);

/// The paths of the project's files that the workspace has read, imported ones too.
std::vector<std::string> files_read(const Workspace& workspace);

/// The text of a file that a result names, if it can be read.
std::optional<result::Source> source_of(const Workspace& workspace, const std::string& path);

/// The packages that the analysed code has imported, and that are not installed.
std::vector<std::string> missing_packages(const Workspace& workspace);

struct FunctionEntry {
  std::string name;  // `name`, `Class.method` or `result::kTopLevel`
  std::uint32_t line = 0;
  bool has_contract_or_assert = false;  // a loop invariant counts too
  bool is_switched_on = true;           // no `# crosshair: off` covers it
  std::uint32_t last_line = 0;
};

struct FileListing {
  /// What `check` takes from the bare file, in the order of the source: every function and method,
  /// in minipy also the top-level code if there is any, and in SIMPL only that.
  std::vector<FunctionEntry> checked;
  /// What can only be named: `<module>` wherever `checked` lacks it, and SIMPL's functions.
  std::vector<FunctionEntry> others;
  bool has_top_level_code = false;         // besides definitions, imports, constants and docstrings
  std::vector<result::Diagnostic> errors;  // with any, both lists may be empty
  std::vector<result::Diagnostic> faults;  // malformed clauses that no function will report
  result::Bindings inputs;                 // of minipy's top-level code, with their annotations
};

/// Reads and parses a file. It reports a `SourceError` in `errors` instead of throwing it.
FileListing list_functions(const Workspace& workspace, const std::string& path);

result::Check check(const Workspace& workspace, const Target& target, const Options& options);
result::Tree explore(const Workspace& workspace, const Target& target, const Options& options);
result::Run run(const Workspace& workspace, const Target& target, const Options& options);
result::Tests tests(const Workspace& workspace, const Target& target, const Options& options);
result::Selfcheck selfcheck(const Workspace& workspace, const Target& target,
                            const Options& options);
result::Diff diff(const Workspace& workspace, const Target& first, const Target& second,
                  const Options& options);

}  // namespace everypath
