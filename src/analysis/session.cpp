#include "analysis/session.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/snapshots/overrun.h"
#include "lower/lower.h"
#include "machine/formulas/summary.h"
#include "model/objects.h"

namespace everypath {
namespace {

constexpr double kGraceSeconds = 0.25;
constexpr double kImportSeconds = 30;
/// A query that reaches Z3 costs about as much time as so many steps.
constexpr std::uint64_t kEffortPerZ3Query = 500;

SolverOptions solver_options(const Options::Deciders& deciders) {
  return {.last_model = deciders.model,
          .bounds = deciders.bounds,
          .differences = deciders.differences,
          .repair = deciders.model,
          .enumeration = deciders.bounds,
          .slices = deciders.slices,
          .cache = deciders.cache};
}

}  // namespace

Session::Session(const Workspace& files, const Options& flags)
    : workspace(files),
      options(flags),
      snapshots(files.snapshots()),
      budget(flags.timeout, flags.memory_bytes, flags.interrupt),
      machine(files, snapshots->library, budget, solver_options(flags.deciders)) {}

Session::~Session() {
  for (const auto& [key, clause] : expressions_) snapshots->library.linker.unlink(*clause.code);
  for (const auto& module : statements_) snapshots->library.linker.unlink(module->top_level);
}

const ir::Clause& Session::lower(std::string_view text, const ir::Module& module,
                                 std::span<const std::string> variables) {
  const std::string key =
      fmt::format("{}\n{}\n{}", fmt::ptr(&module), fmt::join(variables, ","), text);
  auto found = expressions_.find(key);
  if (found == expressions_.end()) {
    found =
        expressions_.emplace(key, lower_expression(text, {1, 1, 1, 1}, module, variables)).first;
  }
  return found->second;
}

const ir::Code* Session::lower_statements(const std::string& text, const ir::Module& like) {
  try {
    const syntax::Source source(like.path, text, like.python);
    return &statements_.emplace_back(lower_module(source, like.provenance))->top_level;
  } catch (const syntax::SyntaxError&) {
    return nullptr;
  }
}

Value Session::evaluate(std::string_view text, const Value& module,
                        std::span<const NamedValue> variables) {
  const ir::Module& code = *machine.read<Module>(module).top_level->code->module;
  std::vector<std::string> names;
  for (const NamedValue& variable : variables) names.emplace_back(variable.name);
  try {
    return call_clause(machine, lower(text, code, names), module, variables);
  } catch (const syntax::SyntaxError& error) {
    machine.unsupported("`{}` cannot be read: {}", text, error.message());
  }
}

void Session::run_import(FunctionRef<void()> import) {
  using enum Enforcement::Phase;
  run_apart(late_imports.empty() ? kImport : kLateImport, import);
}

void Session::run_once_for_all(FunctionRef<void()> work) {
  if (is_importing_ || has_reserve_) return work();
  run_apart(Enforcement::Phase::kLateImport, work);
}

void Session::run_apart(Enforcement::Phase phase, FunctionRef<void()> work) {
  const auto start = std::chrono::steady_clock::now();
  const std::uint64_t work_before = machine.work();
  const std::chrono::duration<double> spent = start - started_;
  const auto within = [&](std::optional<double> seconds) {
    return Budget(seconds, options.memory_bytes, options.interrupt);
  };
  budget = within(options.timeout ? std::optional(std::max(*options.timeout, kImportSeconds))
                                  : std::nullopt);
  const Override importing(is_importing_, true);
  const Enforcement enforcement({&budget, phase});
  try {
    work();
  } catch (const LimitReached& reached) {
    throw ImportOverrun(reached.limit());
  }
  budget = within(options.timeout ? std::optional(*options.timeout - spent.count()) : std::nullopt);
  started_ += std::chrono::steady_clock::now() - start;
  machine.set_work(work_before);
}

void Session::charge(double seconds) {
  started_ -= std::chrono::duration_cast<std::chrono::steady_clock::duration>(
      std::chrono::duration<double>(seconds));
}

bool Session::run_with_reserve(double share, FunctionRef<void()> first) {
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started_;
  std::optional<double> seconds = options.timeout;
  if (seconds) seconds = ((1 - share) * *seconds) - spent.count();
  const Budget whole = budget;
  const Override reserving(has_reserve_, true);
  const Enforcement enforcement({.budget = &whole});
  const Override shortened(budget, Budget(seconds, options.memory_bytes, options.interrupt));
  try {
    first();
    return true;
  } catch (const LimitReached& reached) {
    if (reached.limit() != Limit::kTime) throw;
    return false;
  }
}

void Session::grant_grace() { budget = Budget(kGraceSeconds, SIZE_MAX, nullptr); }

std::uint64_t Session::attribute_to(std::string_view strategy, FunctionRef<void()> turn) {
  const Override current(strategy_, strategy);
  const std::uint64_t start = effort();
  turn();
  effort_of_strategies_[strategy] += effort() - start;
  return effort() - start;
}

std::uint64_t Session::effort() {
  return machine.work() + kEffortPerZ3Query * machine.solver().statistics().z3_queries;
}

result::Stats Session::stats(std::uint64_t paths) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started_;
  return {.paths = paths,
          .solver_calls = machine.solver().statistics().z3_queries,
          .seconds = elapsed.count(),
          .strategies = {effort_of_strategies_.begin(), effort_of_strategies_.end()}};
}

}  // namespace everypath
