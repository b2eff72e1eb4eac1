#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/subject/failures/failure.h"
#include "machine/policy.h"
#include "result/check.h"

namespace everypath {

/// What stands between a search and the claim that nothing fails.
struct Doubt {
  result::Reason reason = result::Reason::kBound;
  std::string text;
  Location where;
};

/// Keeps one doubt for each reason.
void add_doubt(std::vector<Doubt>& doubts, const Doubt& doubt);

/// Records which lines of one module some path has reached.
class Coverage final : public Observer {
 public:
  explicit Coverage(const ir::Module& module) : module_(&module) {}
  void before_statement(Machine& machine) override;
  void add(std::uint32_t line) {
    if (line >= lines_.size()) lines_.resize(line + 1);
    lines_[line] = 1;
  }
  [[nodiscard]] std::vector<std::uint32_t> lines() const;
  [[nodiscard]] bool covers(std::uint32_t line) const {
    return line < lines_.size() && lines_[line] != 0;
  }

 private:
  const ir::Module* module_;
  std::vector<char> lines_;  // no bits, since it is written at every statement
};

/// All that the searches of one `check` have learned about real runs.
class Evidence {
 public:
  Evidence(Session& session, const Subject& subject)
      : coverage(*subject.code->module), session_(session), subject_(subject) {}

  /// Takes in the end of a path of `harness`. A failure is replayed, and becomes a bug or a doubt.
  std::optional<Doubt> examine(const Harness& harness, const Leaf& leaf);
  /// Replays an input. Gives whether it fails.
  bool try_input(const Trial& trial, std::uint64_t steps);

  std::function<void(const NotModelled&)> on_obstacle;  // if any; it may throw
  std::vector<Bug> bugs;
  std::optional<NotModelled> unsupported;         // the first
  std::optional<NotModelled> obstacle_to_inputs;  // the first that a path met before the call
  std::set<std::string> assumptions;
  Coverage coverage;
  std::uint64_t paths = 0;
  bool meets_precondition = false;  // whether some input is known to

 private:
  std::optional<Doubt> confirm(const Harness& harness, const Leaf& leaf, const Failure& failure);
  [[nodiscard]] bool is_known(const Failure& failure) const;

  Session& session_;
  const Subject& subject_;
  std::map<Failure, unsigned> failed_replays_;
  std::set<Failure> misfits_;  // that a guessed type has led to
};

}  // namespace everypath
