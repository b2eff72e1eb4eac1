#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/options.h"
#include "analysis/sources/workspace.h"
#include "machine/formulas/summary.h"
#include "machine/machine.h"
#include "result/common.h"
#include "support/budget.h"
#include "support/enforcement.h"

namespace everypath {

/// One analysis of one function: its limits, and the machine that it runs on.
class Session {
 public:
  Session(const Workspace& files, const Options& flags);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Lowers an expression on the globals of `module`. Throws `syntax::SyntaxError`.
  const ir::Clause& lower(std::string_view text, const ir::Module& module,
                          std::span<const std::string> variables = {});
  /// Lowers statements for the top level of a module like that one. Null if they are malformed.
  const ir::Code* lower_statements(const std::string& text, const ir::Module& like);
  /// An action that evaluates an expression in a module. A malformed one is not modelled.
  Value evaluate(std::string_view text, const Value& module,
                 std::span<const NamedValue> variables = {});

  /// Runs an import under a limit of its own. Its time and its work are not the analysis's.
  void run_import(FunctionRef<void()> import);
  /// The same for other work that is kept with a snapshot, and so serves all of its functions.
  void run_once_for_all(FunctionRef<void()> work);
  /// Counts time that an earlier attempt has taken, from the next import on.
  void charge(double seconds);
  [[nodiscard]] bool is_importing() const { return is_importing_; }
  /// Runs `first`, but keeps that share of the timeout from it. Gives whether it has ended.
  bool run_with_reserve(double share, FunctionRef<void()> first);
  /// Allows a moment more once a limit is reached, to put into words what was found.
  void grant_grace();
  /// Runs one turn of a strategy, and gives the effort that it took.
  std::uint64_t attribute_to(std::string_view strategy, FunctionRef<void()> turn);
  /// The one whose turn it is.
  [[nodiscard]] std::string_view strategy() const { return strategy_; }
  /// Work so far, in a unit that is the same in every run.
  [[nodiscard]] std::uint64_t effort();
  [[nodiscard]] result::Stats stats(std::uint64_t paths);

  const Workspace& workspace;
  const Options& options;
  SnapshotPool::Lease snapshots;
  Budget budget;
  /// The libraries that the analysis would import on its paths, which its snapshot has instead.
  std::vector<std::string> late_imports;
  /// The obstacle for which its snapshot is that of a usual import; empty if it is not.
  std::string cause_of_usual_import;
  bool is_reading_annotations = false;

 private:
  void run_apart(Enforcement::Phase phase, FunctionRef<void()> work);

  bool has_reserve_ = false;
  bool is_importing_ = false;
  std::string_view strategy_ = "proof";
  std::map<std::string_view, std::uint64_t> effort_of_strategies_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::map<std::string, ir::Clause> expressions_;  // the machine's routines point into these
  std::vector<std::unique_ptr<ir::Module>> statements_;

 public:
  Machine machine;

 private:
  Enforcement enforcement_{{.budget = &budget}};
};

}  // namespace everypath
