#include "analysis/drivers/run_record.h"

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "analysis/drivers/concrete_run.h"
#include "analysis/drivers/written_tests.h"
#include "analysis/subject/failures/failure.h"
#include "analysis/subject/failures/wording.h"
#include "machine/importing/imports.h"
#include "model/sequences/sequence.h"
#include "support/utf8.h"
#include "unparse/unparser.h"

namespace everypath {
namespace {

constexpr std::size_t kFirstStepsRecorded = 100;
constexpr std::size_t kLastStepsRecorded = 150;
constexpr std::size_t kLongestShownText = 400;
constexpr std::uint64_t kStepsToShowAValue = 2'000;
constexpr std::uint64_t kWorkToShowAllValues = 100'000;

/// The state in which a statement was about to run.
struct Moment {
  State state;
  TestsPassed tests;
  std::uint64_t number = 0;
};

/// Keeps the first moments of a run, and its last.
class MomentRecorder final : public Observer {
 public:
  explicit MomentRecorder(const Workspace& workspace) : tests_(workspace) {}

  void before_statement(Machine& machine) override {
    if (is_importing(machine.frame())) return;
    std::deque<Moment>& kept = first.size() < kFirstStepsRecorded ? first : last;
    kept.push_back({machine.snapshot(), std::exchange(passed_, {}), ++count_});
    if (last.size() > kLastStepsRecorded) last.pop_front();
  }

  void on_jump(Machine& machine, bool is_taken) override {
    if (!is_importing(machine.frame())) tests_.add_jump(machine.frame(), is_taken, passed_);
  }

  std::deque<Moment> first;
  std::deque<Moment> last;

 private:
  WrittenTests tests_;
  TestsPassed passed_;
  std::uint64_t count_ = 0;
};

std::string shortened(std::string text) {
  if (text.size() <= kLongestShownText) return text;
  std::size_t end = kLongestShownText;
  while ((static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
  return text.substr(0, end) + "…";
}

/// Writes values as the program itself would, since a literal shows the insides of a model.
class Inspector {
 public:
  explicit Inspector(Machine& machine)
      : machine_(machine), until_(machine.work() + kWorkToShowAllValues) {}

  result::RunStep step_at(const Moment& moment) {
    const Frame& frame = *moment.state.frame;
    const ir::Statement& statement = frame.code().statements[frame.site().statement];
    result::RunStep step{.file = frame.code().module->path,
                         .line = statement.span.line,
                         .function = frame.code().qualified_name,
                         .statement = statement.text,
                         .written_branch = moment.tests.text(),
                         .number = moment.number};
    std::vector<Value> values;
    look_at(machine_, moment.state, [&] {
      step.store = unparse_store(machine_, &frame, [&](const Value& value) {
        values.push_back(value);
        return literal_of(machine_, value);
      });
    });
    for (std::size_t at = 0; at < values.size(); ++at) {
      std::string& text = step.store[at].text;
      const auto [known, is_new] = by_literal_.try_emplace(text);
      // Only the literal of an object has a keyword in it.
      const bool may_hold_object = text.find('=') != std::string::npos;
      if (is_new) {
        known->second =
            shortened(may_hold_object ? shown(moment.state, values[at]).value_or(text) : text);
      }
      text = known->second;
    }
    return step;
  }

 private:
  std::optional<std::string> shown(State state, const Value& value) {
    if (machine_.work() > until_) return std::nullopt;
    state.frame = {};
    state.replay = {};
    state.steps = 0;
    const Policy policy{.bounds = {.forks = state.forks, .steps = kStepsToShowAValue},
                        .choices = GivenChoices()};
    std::vector<State> siblings;
    const Ending ending = machine_.run(state, policy, siblings, [&] {
      return machine_.hand_over("runtime.inspection.shown", {value});
    });
    if (!ending.is(Ending::Kind::kReturn) || !ending.value.is(Kind::kStr)) return std::nullopt;
    const std::optional<std::u32string> text = constant_text(ending.value);
    return text ? std::optional(encode_utf8(*text)) : std::nullopt;
  }

  Machine& machine_;
  std::uint64_t until_;
  std::map<std::string, std::string> by_literal_;
};

}  // namespace

std::vector<result::RunStep> record_run(Session& session, const Subject& subject,
                                        const Trial& trial, std::uint64_t steps) {
  const std::uint64_t work = session.machine.work();
  MomentRecorder recorder(session.workspace);
  ReplayChecker checker(session, subject);
  const ConcreteRun run(session, subject, trial,
                        {.steps = steps, .observer = &recorder, .verifier = &checker});
  Inspector inspector(session.machine);
  std::vector<result::RunStep> recorded;
  for (const std::deque<Moment>* moments : {&recorder.first, &recorder.last}) {
    for (const Moment& moment : *moments) recorded.push_back(inspector.step_at(moment));
  }
  session.machine.set_work(work);
  return recorded;
}

}  // namespace everypath
