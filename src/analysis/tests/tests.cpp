// `tests`: runs that cover a function's branches and catch its mutants, with what they gave.

#include <algorithm>
#include <atomic>
#include <memory>
#include <set>

#include "analysis/commands.h"
#include "analysis/drivers/parsed_texts.h"
#include "analysis/inputs/annotations.h"
#include "analysis/search/input_search.h"
#include "analysis/snapshots/late_imports.h"
#include "analysis/subject/failures/wording.h"
#include "analysis/tests/case_writer.h"
#include "analysis/tests/selection.h"
#include "analysis/tests/strengthening.h"
#include "analysis/tree/leaves.h"
#include "machine/importing/recovery.h"

namespace everypath {
namespace {

/// Up to so many paths, each becomes a test.
constexpr std::uint64_t kFewPaths = 16;
/// How long the search goes on without a gain: with every branch covered, and with some left.
constexpr std::uint64_t kPatienceOnceCovered = 3'000;
constexpr std::uint64_t kPatience = 100'000;
constexpr std::uint64_t kPatienceForPaths = 20'000;
/// The fuzzer goes first, since one query can take all the time there is.
constexpr std::uint64_t kOpeningRounds = 100;
/// Beyond these, drafts get a tenth of the effort.
constexpr std::uint64_t kStepsOfFreeDrafts = 5000;
constexpr std::uint64_t kStepsOfAnOpeningRound = 10'000;
/// Of the timeout. Between the two, the tests are made strong.
constexpr double kShareOfTheSearch = 0.8;
constexpr double kShareBeforeWriting = 0.95;
constexpr double kSecondsOfGrace = 0.3;
constexpr std::uint64_t kStepsOfARandomTest = fuzzing::kStepsOfARun;
constexpr std::uint64_t kSpareStepsOfATest = 100'000;

class TestSearch {
 public:
  TestSearch(Session& session, const Subject& subject, result::Tests& report)
      : session_(session),
        subject_(subject),
        report_(report),
        maker_(session, subject),
        novelty_(goals_),
        inputs_(session, subject,
                [this](std::optional<std::int64_t> longest) {
                  return std::make_unique<Problem>(*this, longest);
                },
                kWeightsForVariety,
                {.try_trial =
                     [this](const Trial& trial) {
                       return consider(trial, kStepsOfARandomTest, Candidate::Source::kChance);
                     },
                 .wants_coverage = true,
                 .wants_it_shrunk = !is_for_pytest(),
                 .tells_call_from_preparation = true,
                 .wants_runs_without_inputs = is_for_pytest()}) {}

  void run() {
    limit_ = until(is_for_pytest() ? kShareOfTheSearch : 1, [&] { search(); });
    const bool has_few_paths = inputs_.all_paths().is_done() && report_.stats.paths <= kFewPaths;
    std::vector<Candidate> suite = select_tests(candidates_, has_few_paths);
    if (is_for_pytest())
      until(kShareBeforeWriting, [&] { strengthen(session_, subject_, maker_, paths_, suite); });
    allow(1, kSecondsOfGrace, nullptr);
    CaseWriter writer(session_, subject_, report_);
    for (const Candidate& test : suite) {
      if (const std::optional<std::string> why = writer.add(test)) leave_out({}, *why);
    }
    report_gaps();
    report_overruns();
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
    [[nodiscard]] const std::vector<const SymbolicInput*>& roots() const override {
      return harness_.roots();
    }
    [[nodiscard]] State start() const override { return harness_.start(); }
    [[nodiscard]] Policy policy() override { return {.observer = &owner_.novelty_}; }
    [[nodiscard]] std::vector<const SymbolicInput*> unknowns(const State& state) const override {
      return harness_.unknowns(state);
    }
    void examine(const Leaf& leaf, bool is_of_all_inputs) override {
      owner_.examine(harness_, leaf, is_of_all_inputs);
    }
    void try_input(const std::vector<const SymbolicInput*>& unknowns, const Model& input) override {
      owner_.consider(owner_.trial_for(unknowns, input), kStepsOfARandomTest,
                      Candidate::Source::kChance);
    }

   private:
    TestSearch& owner_;
    Harness harness_;
  };

  /// Other programs get a table of their paths, with the smallest inputs.
  [[nodiscard]] bool is_for_pytest() const {
    return subject_.code->module->language == ir::Module::Language::kPython &&
           !subject_.is_top_level();
  }

  /// Lets the analysis go on until that share of the timeout has passed, and for `grace` more.
  void allow(double share, double grace, const std::atomic<bool>* interrupt) {
    const Options& options = session_.options;
    std::optional<double> left = options.timeout;
    if (left) left = std::max((share * *left) - session_.stats(0).seconds, 0.0) + grace;
    session_.budget = Budget(left, grace > 0 ? SIZE_MAX : options.memory_bytes, interrupt);
  }

  /// Gives the limit that has ended the work, if one has.
  std::optional<Limit> until(double share, FunctionRef<void()> work) {
    allow(share, 0, session_.options.interrupt);
    try {
      work();
    } catch (const LimitReached& reached) {
      return reached.limit();
    }
    return std::nullopt;
  }

  void search() {
    const std::uint64_t rounds = is_for_pytest() ? kOpeningRounds : 0;
    for (std::uint64_t round = 0; round < rounds && !goals_.open().empty(); ++round)
      inputs_.fuzz_while_fruitful(kStepsOfAnOpeningRound);
    send_draft();
    while (!is_finished()) {
      inputs_.take_turn();
      send_draft();
    }
    if (!is_exhaustive() && !goals_.open().empty()) inputs_.fuzz_while_fruitful(UINT64_MAX);
  }

  /// The solver does not always stop in time, and then the process is ended.
  void send_draft() {
    if (!session_.options.on_draft || candidates_.size() == drafted_ || is_finished() ||
        steps_of_drafts_ > kStepsOfFreeDrafts + (session_.effort() / 10))
      return;
    drafted_ = candidates_.size();
    const std::uint64_t work = session_.machine.work();
    result::Tests draft{.subject = report_.subject};
    CaseWriter writer(session_, subject_, draft);
    for (const Candidate& test : select_tests(candidates_, /*keeps_paths=*/false)) writer.add(test);
    session_.options.on_draft(draft);
    steps_of_drafts_ += session_.machine.work() - work;
    session_.machine.set_work(work);
  }

  [[nodiscard]] bool is_exhaustive() const {
    return inputs_.all_paths().is_done() && !has_lost_paths_;
  }

  bool is_finished() {
    if (is_exhaustive() || inputs_.is_over()) return true;
    const bool may_have_few_paths = subject_.histories.empty() && !inputs_.all_paths().last_cut() &&
                                    !inputs_.all_paths().is_done() &&
                                    report_.stats.paths <= kFewPaths;
    const std::uint64_t patience =
        !goals_.open().empty() || (!is_for_pytest() && may_have_few_paths) ? kPatience
        : may_have_few_paths                                               ? kPatienceForPaths
                                                                           : kPatienceOnceCovered;
    return session_.effort() > last_gain_ + patience;
  }

  /// Keeps the first reason for which a run became no test.
  void leave_out(const Location& where, std::string_view why) {
    if (!report_.explanation.empty()) return;
    report_.explanation =
        where.code ? with_line(why, where, *subject_.code->module) : std::string(why);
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
    if (is_of_all_inputs && !is_stuck && paths_.conditions.size() < kFewPaths) {
      paths_.harness = &harness;
      paths_.conditions.push_back(leaf.state.path);
    }
    const bool is_early = ++examined_ <= kFewPaths;
    if (!is_path && !is_early && !novelty_.is_novel(leaf.state) &&
        mishaps_.contains(mishap_of(session_, subject_, leaf)))
      return;

    const std::vector<const SymbolicInput*> unknowns = harness.unknowns(leaf.state);
    const std::optional<Model> input = model_to_replay(session_.machine, leaf.state, unknowns);
    const bool is_tested =
        input && consider(trial_for(unknowns, *input), 4 * leaf.state.steps + kSpareStepsOfATest,
                          is_path ? Candidate::Source::kPath : Candidate::Source::kSolver);
    // Where the path is approximate, its input may have gone another way.
    if (is_of_all_inputs && (!is_tested || novelty_.is_novel(leaf.state))) has_lost_paths_ = true;
    if (!inputs_.all_paths().is_done()) send_draft();
  }

  Trial trial_for(const std::vector<const SymbolicInput*>& unknowns, const Model& model) {
    Trial trial(subject_, unknowns, model);
    mend_objects(session_, subject_, trial);
    return trial;
  }

  /// Runs an input, and gives whether it could be a test.
  bool consider(Trial trial, std::uint64_t steps, Candidate::Source source) {
    std::optional<NotModelled> objection;
    std::optional<Candidate> made = maker_.make(std::move(trial), steps, &objection);
    if (objection) leave_out(objection->where, objection->what);
    if (!made) return false;
    const auto known = std::ranges::find(candidates_, made->literals, &Candidate::literals);
    if (known != candidates_.end()) {
      known->source = std::max(known->source, source);
      return true;
    }
    const auto is_covered = [&](const Feat& feat) { return goals_.is_covered(feat); };
    if (mishaps_.insert(made->mishap).second || !std::ranges::all_of(made->feats, is_covered)) {
      last_gain_ = session_.effort();
    } else if (source == Candidate::Source::kChance ||
               (source == Candidate::Source::kSolver && examined_ > kFewPaths)) {
      return true;
    }
    goals_.cover(made->feats);
    made->source = source;
    candidates_.push_back(*std::move(made));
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
    const bool has_tried_all =
        is_exhaustive() && !limit_ && std::ranges::none_of(subject_.inputs, &Input::is_guessed);
    for (const Feat& goal : goals_.open()) {
      // Among other targets, a callee gets tests of its own.
      if (continues_a_gap(goal) ||
          (session_.options.shared_by_targets && !lies_in_subject(*goal.code)))
        continue;
      const ir::Statement& statement = goal.code->statements[goal.at];
      // Other callers may get further in a callee.
      const std::string who = !has_tried_all                ? "no input that was tried"
                              : lies_in_subject(*goal.code) ? "no input"
                                                            : "no call of " + subject_.name;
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

  /// Under pytest the skipped statement runs, and may raise or never end.
  void report_overruns() {
    if (report_.cases.empty()) return;
    for (const std::string& assumption : overrun_assumptions(subject_.state)) {
      if (!report_.explanation.empty()) report_.explanation += "; ";
      report_.explanation += "its tests assume that " + assumption;
    }
  }

  Session& session_;
  const Subject& subject_;
  result::Tests& report_;
  CandidateMaker maker_;
  Goals& goals_ = maker_.goals;
  NoveltyTracker novelty_;
  std::vector<Candidate> candidates_;
  KnownPaths paths_;
  std::set<std::optional<Failure>> mishaps_;  // of the candidates
  std::uint64_t examined_ = 0;
  std::size_t drafted_ = 0;  // candidates, when the last draft was sent
  std::uint64_t steps_of_drafts_ = 0;
  std::uint64_t last_gain_ = session_.effort();
  bool has_lost_paths_ = false;
  std::optional<Limit> limit_;
  InputSearch inputs_;
};

bool is_a_stub(const ir::Code& code) {
  const auto is_docstring = [](const ir::Statement& statement) {
    return statement.text.starts_with("\"\"\"");
  };
  return code.is_summary || (code.docstring && code.kind != ir::Code::Kind::kModule &&
                             std::ranges::all_of(code.statements, is_docstring));
}

}  // namespace

result::Tests tests(const Workspace& workspace, const Target& target, const Options& options) {
  const ir::Code& code = code_of(workspace, target);
  result::Tests report{.subject = describe(target, code)};
  if (is_a_stub(code)) {
    report.explanation = code.is_summary ? "its body is `...`" : "it has no body";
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
      report.explanation = "stopped " + words_for(reached);
    }
    report.stats = session.stats(report.stats.paths);
  });
  return report;
}

}  // namespace everypath
