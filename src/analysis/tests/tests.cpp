// `tests`: runs that cover a function's branches, with what they gave.

#include <algorithm>
#include <memory>
#include <set>

#include "analysis/commands.h"
#include "analysis/inputs/annotations.h"
#include "analysis/search/input_search.h"
#include "analysis/snapshots/late_imports.h"
#include "analysis/subject/wording.h"
#include "analysis/tests/case_writer.h"
#include "analysis/tests/selection.h"
#include "analysis/tree/leaves.h"
#include "model/sequence.h"
#include "spell/witness.h"

namespace everypath {
namespace {

/// Up to so many paths, each becomes a test.
constexpr std::uint64_t kFewPaths = 16;
/// How long the search goes on without a gain: with every branch covered, and with some left.
constexpr std::uint64_t kPatienceOnceCovered = 3'000;
constexpr std::uint64_t kPatience = 100'000;
constexpr std::uint64_t kStepsOfARandomTest = 10'000;
constexpr std::uint64_t kSpareStepsOfATest = 100'000;

class TestSearch {
 public:
  TestSearch(Session& session, const Subject& subject, result::Tests& report)
      : session_(session),
        subject_(subject),
        report_(report),
        goals_(*subject.code),
        novelty_(goals_),
        inputs_(session, subject,
                [this](std::optional<std::int64_t> longest) {
                  return std::make_unique<Problem>(*this, longest);
                },
                kWeightsForVariety,
                {.try_trial =
                     [this](const Trial& trial) {
                       return consider(trial, kStepsOfARandomTest, /*is_path=*/false);
                     },
                 .wants_coverage = true}) {}

  void run() {
    try {
      while (!is_finished()) inputs_.take_turn();
      if (!is_exhaustive() && !goals_.open().empty()) inputs_.fuzz_while_fruitful(UINT64_MAX);
    } catch (const LimitReached& reached) {
      limit_ = reached.limit();
    }
    session_.grant_grace();
    const bool has_few_paths = inputs_.all_paths().is_done() && report_.stats.paths <= kFewPaths;
    CaseWriter writer(session_, subject_, report_);
    for (const Candidate* test : select_tests(candidates_, has_few_paths)) {
      if (const std::optional<std::string> why = writer.add(*test)) leave_out({}, *why);
    }
    report_gaps();
  }

 private:
  class Problem final : public SearchProblem {
   public:
    Problem(TestSearch& owner, std::optional<std::int64_t> longest)
        : owner_(owner), harness_(owner.session_, owner.subject_) {
      harness_.make_symbolic_inputs(longest);
      harness_.assume_preconditions();
      harness_.call_and_check();
    }

    [[nodiscard]] const Script& script() const override { return harness_.script(); }
    [[nodiscard]] const std::vector<const Origin*>& roots() const override {
      return harness_.roots();
    }
    [[nodiscard]] State start() const override { return harness_.start(); }
    [[nodiscard]] Policy policy() override { return {.observer = &owner_.novelty_}; }
    void examine(const Leaf& leaf, bool is_of_all_inputs) override {
      owner_.examine(harness_, leaf, is_of_all_inputs);
    }
    void try_input(const std::vector<const Origin*>& unknowns, const Model& input) override {
      owner_.consider({owner_.subject_, unknowns, input}, kStepsOfARandomTest, /*is_path=*/false);
    }

   private:
    TestSearch& owner_;
    Harness harness_;
  };

  [[nodiscard]] bool is_exhaustive() const {
    return inputs_.all_paths().is_done() && !has_lost_paths_;
  }

  bool is_finished() {
    if (is_exhaustive() || inputs_.is_over()) return true;
    const bool may_have_few_paths = !inputs_.all_paths().last_cut() &&
                                    !inputs_.all_paths().is_done() &&
                                    report_.stats.paths <= kFewPaths;
    const bool is_content = goals_.open().empty() && !may_have_few_paths;
    return session_.effort() - last_gain_ > (is_content ? kPatienceOnceCovered : kPatience);
  }

  /// Keeps the first reason for which a run became no test.
  void leave_out(const Location& where, std::string_view why) {
    if (!report_.explanation.empty()) return;
    report_.explanation =
        where.code ? with_line(why, where, *subject_.code->module) : std::string(why);
  }

  std::optional<Failure> mishap_of(const Leaf& leaf) {
    if (!leaf.ending.is(Ending::Kind::kException)) return failure_of(session_, subject_, leaf);
    return Failure{.exception = exception_name(session_, leaf), .where = leaf.ending.where};
  }

  void examine(const Harness& harness, const Leaf& leaf, bool is_of_all_inputs) {
    if (!is_path_of_an_input(session_, subject_, leaf)) return;
    const Ending& ending = leaf.ending;
    const bool is_stuck = ending.is(Ending::Kind::kUnsupported) || ending.is(Ending::Kind::kCut);
    if (is_of_all_inputs) {
      ++report_.stats.paths;
      has_lost_paths_ =
          has_lost_paths_ || is_stuck || leaf.state.notes.has(Note::Kind::kUnderApproximation);
    }
    if (ending.is(Ending::Kind::kCut)) return leave_out(ending.where, "cut " + ending.message);
    const bool is_path =
        is_of_all_inputs && report_.stats.paths <= kFewPaths && !inputs_.all_paths().last_cut();
    const bool is_early = ++examined_ <= kFewPaths;
    if (!is_path && !is_early && !novelty_.is_novel(leaf.state) &&
        mishaps_.contains(mishap_of(leaf)))
      return;

    const std::optional<Model> input =
        small_model(session_.machine.solver(), leaf.state.path, harness.roots());
    const bool is_tested = input && consider({subject_, harness.roots(), *input},
                                             4 * leaf.state.steps + kSpareStepsOfATest, is_path);
    // Where the path is approximate, its input may have gone another way.
    if (is_of_all_inputs && (!is_tested || novelty_.is_novel(leaf.state))) has_lost_paths_ = true;
  }

  /// Whether CPython is sure to end as the run did, each time. If not, the report says why.
  bool is_repeatable(const ConcreteRun& run, const Trial& trial) {
    const Ending& ending = run.leaf().ending;
    if (ending.is(Ending::Kind::kUnsupported)) {
      leave_out(ending.where, ending.message);
    } else if (!run.was_called() || ending.is(Ending::Kind::kCut) ||
               ending.is(Ending::Kind::kExcluded) || ending.is(Ending::Kind::kHalt)) {
      return false;
    } else if (ending.is(Ending::Kind::kViolation)) {
      leave_out(ending.where, fmt::format("runs that break `{}` are left out", ending.message));
    } else if (const std::optional<NotModelled> doubt = run.inexactness()) {
      leave_out(doubt->where, fmt::format("runs are left out where {}", doubt->what));
    } else if (run.leaf().state.choices_made > 0) {
      leave_out({}, "runs that depend on chance are left out");
    } else {
      const bool overflows = ending.is(Ending::Kind::kException) &&
                             exception_name(session_, run.leaf()) == "RecursionError";
      return !overflows || trial.is_modest();
    }
    return false;
  }

  /// An input of a test is one expression, so no call in its history may raise.
  [[nodiscard]] bool has_refused_step(const ConcreteRun& run) const {
    bool is_found = false;
    look_at(session_.machine, run.entry(), [&] {
      for (std::size_t at = 0; at < subject_.histories.size(); ++at) {
        const Sequence raised =
            items_of(session_.machine, run.entry().anchors[subject_.inputs.size() + at]);
        is_found =
            is_found || !std::ranges::all_of(raised.enumerate(session_.machine), &Value::is_none);
      }
    });
    return is_found;
  }

  /// Runs an input, and gives whether it is a candidate now.
  bool consider(Trial trial, std::uint64_t steps, bool is_path) {
    mend_objects(session_, subject_, trial);
    consult_writers(session_, subject_, trial);
    const std::vector<std::string> literals = trial.literals(subject_);
    const auto known = std::ranges::find(candidates_, literals, &Candidate::inputs);
    if (known != candidates_.end()) {
      known->is_path = known->is_path || is_path;
      return true;
    }
    FeatRecorder recorder(goals_);
    ConcreteRun run(session_, subject_, trial, {.steps = steps, .observer = &recorder});
    if (!is_repeatable(run, trial) || has_refused_step(run)) return false;

    std::optional<Failure> mishap = mishap_of(run.leaf());
    std::string bug;
    if (const std::optional<Bug> found = replay(session_, subject_, trial, steps)) {
      if (found->stems_from_a_guess) {
        leave_out(found->failure.where,
                  fmt::format("a guessed type leads to {}; pass --input NAME:TYPE",
                              found->failure.exception));
        return false;
      }
      mishap = found->failure;
      const result::Finding& finding = found->finding;
      bug = finding.exception.empty() ? finding.message
                                      : fmt::format("{} at {}", finding.exception,
                                                    line_of(mishap->where, *subject_.code->module));
    }
    const auto is_covered = [&](const Feat& feat) { return goals_.is_covered(feat); };
    if (mishaps_.insert(mishap).second || !std::ranges::all_of(recorder.feats, is_covered)) {
      last_gain_ = session_.effort();
    } else if (!is_path && examined_ > kFewPaths) {
      return true;
    }
    goals_.cover(recorder.feats);
    candidates_.push_back({literals, std::move(trial), std::move(run), std::move(recorder.feats),
                           mishap, std::move(bug), is_path});
    return true;
  }

  [[nodiscard]] bool lies_in_subject(const ir::Code& code) const {
    return &code == subject_.code ||
           code.qualified_name.starts_with(subject_.code->qualified_name + ".<locals>");
  }

  /// Whether the statement before is not reached either, so that one report does for both.
  [[nodiscard]] bool continues_a_gap(const Feat& goal) const {
    const std::uint32_t earlier = goal.kind == Feat::Kind::kSkip ? goal.at : goal.at - 1;
    return goals_.open().contains({goal.code, earlier, Feat::Kind::kStatement});
  }

  void report_gaps() {
    if (limit_ && (!goals_.open().empty() || candidates_.empty()))
      leave_out({}, "stopped " + words_for(*limit_));
    if (candidates_.empty())
      return leave_out(
          {}, is_exhaustive() ? "no input meets the precondition" : "no run came to an end");
    const std::string_view who =
        is_exhaustive() && !limit_ ? "no input" : "no input that was tried";
    for (const Feat& goal : goals_.open()) {
      // Among other targets, a callee gets tests of its own.
      if (continues_a_gap(goal) ||
          (session_.options.shared_by_targets && !lies_in_subject(*goal.code)))
        continue;
      const ir::Statement& statement = goal.code->statements[goal.at];
      const std::string_view verb =
          goal.kind == Feat::Kind::kStatement ? "reaches"
          : statement.text.starts_with("for ") || statement.text.starts_with("while ")
              ? "runs to the end of"
              : "skips the body of";
      report_.unreached.push_back({session_.workspace.place_of({goal.code, statement.span}),
                                   fmt::format("{} {} `{}`", who, verb, statement.text)});
    }
    std::ranges::stable_sort(report_.unreached, {},
                             [](const result::Diagnostic& gap) { return gap.place.span; });
  }

  Session& session_;
  const Subject& subject_;
  result::Tests& report_;
  Goals goals_;
  NoveltyTracker novelty_;
  std::vector<Candidate> candidates_;
  std::set<std::optional<Failure>> mishaps_;  // of the candidates
  std::uint64_t examined_ = 0;
  std::uint64_t last_gain_ = session_.effort();
  bool has_lost_paths_ = false;
  std::optional<Limit> limit_;
  InputSearch inputs_;
};

}  // namespace

result::Tests tests(const Workspace& workspace, const Target& target, const Options& options) {
  const ir::Code& code = code_of(workspace, target);
  result::Tests report{.subject = describe(target, code)};
  if (code.is_summary) {
    report.explanation = "its body is `...`";
    return report;
  }
  const result::Tests blank = report;
  in_session(workspace, options, [&](Session& session) {
    report = blank;
    try {
      Subject subject = load_subject(session, target);
      declare_inputs(session, subject,
                     {.heirs = false, .histories = true});  // a test calls the class by its name
      TestSearch(session, subject, report).run();
    } catch (const NotModelled& refusal) {
      report.explanation = with_line(refusal.what, refusal.where, *code.module);
    } catch (const LimitReached& reached) {
      report.explanation = "stopped " + words_for(reached.limit());
    }
    report.stats = session.stats(report.stats.paths);
  });
  return report;
}

}  // namespace everypath
