// `diff`: an input on which two functions differ, or a proof that there is none.

#include <algorithm>
#include <memory>
#include <set>

#include "analysis/commands.h"
#include "analysis/diff/lockstep.h"
#include "analysis/diff/product_program.h"
#include "analysis/drivers/concrete_run.h"
#include "analysis/drivers/evidence.h"
#include "analysis/saved/saved_inputs.h"
#include "analysis/search/input_search.h"
#include "analysis/snapshots/late_imports.h"
#include "analysis/subject/assumptions.h"
#include "analysis/subject/failures/wording.h"
#include "proof/clauses.h"
#include "support/plural.h"
#include "support/ranges.h"
#include "unparse/unparser.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

constexpr std::uint64_t kStepsOfARandomDuel = 4'000;
/// What is spent on easy differences before loops are abstracted.
constexpr std::uint64_t kEffortBeforeLockstep = 6'000;
constexpr unsigned kLevelBeforeLockstep = 2;
constexpr std::uint64_t kSpareStepsOfADuel = 100'000;

constexpr double kLongestOpening = 10;  // the seconds of the timeout that count for `fuzz_first`

bool holds_text(const Input& input) {
  bool is_found = false;
  input.type->for_each_part([&](const SymbolicType& part) {
    is_found = is_found || part.kind == Kind::kStr || part.kind == Kind::kBytes;
  });
  return input.is_used && is_found;
}

bool has_defaults(const Subject& subject) {
  return std::ranges::any_of(subject.code->parameters, [&](const ir::Parameter& each) {
    return each.has_default && contains(subject.inputs, each.name, &Input::name);
  });
}

/// Their classes may come from two imports.
bool are_alike(const Witness& left, const Witness& right) {
  if (left.parts.empty() && !left.type->is_object() && left.type->notation.pieces.empty())
    return literal_of(left) == literal_of(right);
  return left.type->form == right.type->form &&
         std::ranges::equal(left.parts, right.parts, are_alike);
}

bool overflows_stack(const result::Run& run) { return run.ending.exception == "RecursionError"; }

/// Two generators that raise alike may differ in nothing else.
void mention_yielded_items(Machine& machine, const Leaf& leaf, result::Ending& ending) {
  if (!leaf.ending.is(Ending::Kind::kException)) return;
  look_at(machine, leaf.state, [&] {
    const std::string items = literal_of(machine, yielded_before(machine, leaf.ending.value));
    if (items == "[]") return;
    ending.message += fmt::format("{}after yielding {}", ending.message.empty() ? "" : ", ", items);
  });
}

/// A function whose body is `...` is written elsewhere. Run as it stands, it gives None for any
/// arguments, and makes unlike calls look alike.
class StubRefuser final : public Verifier {
 public:
  std::optional<Value> on_entry(Machine& machine) override {
    const ir::Code& code = machine.frame().code();
    if (has_trusted_contract(code))
      machine.unsupported("comparing calls of {}, whose body is `...`, is not modelled", code.name);
    return std::nullopt;
  }
  void on_loop_head(Machine& /*machine*/, std::size_t /*loop*/) override {}
  [[nodiscard]] bool checks_clauses() const override { return false; }
};

class Comparison {
 public:
  Comparison(Session& session, const FunctionPair& pair, result::Diff& report)
      : session_(session),
        pair_(pair),
        report_(report),
        inputs_(
            session, pair.first,
            [this](std::optional<std::int64_t> longest) {
              return std::make_unique<Problem>(*this, longest);
            },
            kWeightsForVariety,
            {.try_trial = [this](const Trial& trial) { return replay_on_both(trial, pair_.first); },
             .wants_coverage = true}) {}

  void run() {
    try {
      fuzz_first();
      const std::uint64_t until = session_.effort() + kEffortBeforeLockstep;
      while (is_open() && session_.effort() < until &&
             inputs_.all_paths().level() < kLevelBeforeLockstep)
        inputs_.take_turn();
      try_lockstep();
      while (is_open()) inputs_.take_turn();
    } catch (const LimitReached& reached) {
      limit_ = reached.limit();
    }
    conclude();
  }

 private:
  class Problem final : public SearchProblem {
   public:
    Problem(Comparison& owner, std::optional<std::int64_t> longest)
        : owner_(owner), product_(owner.session_, owner.pair_, longest) {}

    [[nodiscard]] const Script& script() const override { return product_.script(); }
    [[nodiscard]] const std::vector<const SymbolicInput*>& roots() const override {
      return product_.roots();
    }
    [[nodiscard]] State start() const override { return product_.start(); }
    [[nodiscard]] Policy policy() override { return {.verifier = &owner_.refuser_}; }
    void examine(const Leaf& leaf, bool is_of_all_inputs) override {
      const std::optional<Doubt> doubt = owner_.examine(product_, leaf);
      if (doubt && is_of_all_inputs) add_doubt(owner_.doubts_, *doubt);
    }
    void try_input(const std::vector<const SymbolicInput*>& /*unknowns*/,
                   const Model& input) override {
      owner_.replay(product_, input, kStepsOfARandomDuel);
    }

   private:
    Comparison& owner_;
    ProductProgram product_;
  };

  [[nodiscard]] bool is_conclusive() const {
    return runs_in_step_ || (inputs_.all_paths().is_done() && doubts_.empty() && !unsupported_);
  }

  [[nodiscard]] bool is_open() const {
    return !report_.inputs && !is_conclusive() && !inputs_.is_over();
  }

  void try_lockstep() {
    if (report_.inputs || unsupported_ || is_conclusive() ||
        session_.options.loops == Options::Loops::kUnroll)
      return;
    if (std::optional<std::set<std::string>> assumed = prove_in_lockstep(session_, pair_)) {
      runs_in_step_ = true;
      assumptions_ = std::move(*assumed);
    }
  }

  std::optional<Doubt> examine(const ProductProgram& product, const Leaf& leaf) {
    const Ending& ending = leaf.ending;
    if (ending.is(Ending::Kind::kInfeasible)) return std::nullopt;
    const bool is_excluded = ending.is(Ending::Kind::kExcluded);
    const bool matters =
        !is_excluded && (!ProductProgram::is_decided(leaf) || ProductProgram::differs(leaf));
    if (matters && !leaf.state.path.model() && is_ruled_out(session_.machine, leaf))
      return std::nullopt;
    if (!is_excluded) ++report_.stats.paths;
    if (ending.is(Ending::Kind::kCut))
      return Doubt{result::Reason::kBound, "cut " + ending.message, ending.where};
    if (ProductProgram::differs(leaf)) return confirm(product, leaf);
    if (matters && !unsupported_) unsupported_ = NotModelled{obstacle_of(ending), ending.where};
    ProductProgram::add_assumptions(leaf, assumptions_);
    for (const Note& note : leaf.state.notes.all()) {
      if (note.kind == Note::Kind::kUnderApproximation)
        return Doubt{result::Reason::kApproximate, note.text, note.where};
    }
    return std::nullopt;
  }

  static std::string obstacle_of(const Ending& ending) {
    if (ending.is(Ending::Kind::kUnsupported)) return ending.message;
    if (ending.is(Ending::Kind::kViolation))
      return fmt::format("`{}` can fail, which `check` shows", ending.message);
    return "a run ends without a result that could be compared";
  }

  /// Turns a path on which the two differ into a difference, or else into a doubt.
  std::optional<Doubt> confirm(const ProductProgram& product, const Leaf& leaf) {
    const State& state = leaf.state;
    const std::optional<Model> input =
        small_model(session_.machine.solver(), state.path, product.roots());
    if (!input) return Doubt{result::Reason::kSolver, "the solver could not rule out a difference"};
    if (replay(product, *input, 4 * state.steps + kSpareStepsOfADuel)) return std::nullopt;
    for (const Note& note : state.notes.all()) {
      if (note.kind == Note::Kind::kChoice)
        return Doubt{result::Reason::kApproximate, "the outcome depends on chance", note.where};
      if (note.kind == Note::Kind::kOverApproximation)
        return Doubt{result::Reason::kApproximate, note.text, note.where};
    }
    return Doubt{result::Reason::kApproximate, "a difference was neither reproduced nor ruled out"};
  }

  /// Reports the input if both functions end on it, differently, and rest on nothing approximate.
  bool replay(const ProductProgram& symbolic, const Model& input, std::uint64_t steps) {
    return replay({pair_.first, symbolic.roots(), input}, {pair_.second, symbolic.twins(), input},
                  steps);
  }

  /// `trial` is an input of `owner`. Each function gets objects of its own classes.
  bool replay_on_both(const Trial& trial, const Subject& owner) {
    const bool is_of_first = &owner == &pair_.first;
    const std::optional<Trial> twin =
        same_input_for(is_of_first ? pair_.second : pair_.first, trial);
    return !report_.inputs && twin && trial.histories.empty() &&
           replay(is_of_first ? trial : *twin, is_of_first ? *twin : trial, kStepsOfARandomDuel);
  }

  /// One query on text can take all the time there is. Each function gets a fuzzer, since a branch
  /// that only one has is where they are likely to differ.
  void fuzz_first() {
    const Options& options = session_.options;
    if (std::ranges::none_of(pair_.first.inputs, holds_text) || options.unroll ||
        options.max_forks || options.mode == Options::Mode::kConcolic)
      return;
    const double steps = std::min(options.timeout.value_or(kLongestOpening), kLongestOpening) *
                         kFuzzingPace.opening_per_second / 2;
    fuzzing::Fuzzer of_second(
        session_, pair_.second,
        {.try_trial = [this](const Trial& trial) { return replay_on_both(trial, pair_.second); },
         .wants_coverage = true});
    Machine& machine = session_.machine;
    const std::uint64_t start = machine.work();
    while (!report_.inputs && !of_second.has_stalled() &&
           static_cast<double>(machine.work() - start) < steps)
      of_second.advance();
    machine.set_work(start);  // the rest is timed by it
    if (!report_.inputs) inputs_.fuzz_while_fruitful(static_cast<std::uint64_t>(steps));
  }

  bool replay(Trial trial, Trial twin, std::uint64_t steps) {
    mend_objects(session_, pair_.first, trial);
    mend_objects(session_, pair_.second, twin);
    if (!std::ranges::equal(trial.inputs, twin.inputs, are_alike)) return false;
    const ProductProgram product(session_, pair_, trial, twin);
    Search search(
        session_.machine, product.script(),
        {.bounds = {.forks = 0, .steps = steps}, .verifier = &refuser_, .choices = GivenChoices()});
    search.add(product.start());
    const Leaf leaf = search.next();
    if (!ProductProgram::differs(leaf) || !search.is_done() || leaf.state.choices_made > 0)
      return false;

    result::Run first = report_.first;
    result::Run second = report_.second;
    for (const auto& [subject, run] :
         {std::pair(&pair_.first, &first), std::pair(&pair_.second, &second)}) {
      const ConcreteRun alone(session_, *subject, run == &first ? trial : twin, {.steps = steps});
      if (alone.inexactness()) return false;
      alone.describe_in(*run);
      mention_yielded_items(session_.machine, alone.leaf(), run->ending);
    }
    if ((overflows_stack(first) || overflows_stack(second)) && !trial.is_modest()) return false;
    consult_writers(session_, pair_.first, trial);
    report_.first = std::move(first);
    report_.second = std::move(second);
    report_.inputs.emplace();
    for (std::size_t at = 0; at < trial.inputs.size(); ++at) {
      report_.inputs->push_back({pair_.first.inputs[at].name, literal_of(trial.inputs[at])});
    }
    return true;
  }

  [[nodiscard]] std::string at(const Location& where, std::string_view text) const {
    if (!where.code) return std::string(text);
    return fmt::format("{}:{}: {}", where.code->module->path, where.span.line, text);
  }

  void conclude() {
    report_.assumptions = pair_.first.assumptions;
    const auto is_of_a_collaborator = [](const std::string& text) {
      return text.starts_with("a collaborator ");
    };
    if (std::ranges::any_of(assumptions_, is_of_a_collaborator)) {
      // Both get the same answers, whatever they ask.
      runs_in_step_ = false;
      add_doubt(doubts_,
                {result::Reason::kApproximate, "the calls of a collaborator are not compared"});
    }
    if (report_.inputs) {
      report_.verdict = result::DiffVerdict::kDifferent;
    } else if (unsupported_) {
      report_.verdict = result::DiffVerdict::kUnsupported;
      report_.explanation = at(unsupported_->where, unsupported_->what);
    } else if (limit_ || !is_conclusive()) {
      report_doubts();
    } else if (report_.stats.paths == 0 && !runs_in_step_) {
      report_.reasons = {result::Reason::kVacuous};
      report_.explanation = "no input meets both preconditions";
    } else {
      report_equivalence();
    }
  }

  void report_doubts() {
    if (limit_) report_.reasons.push_back(reason_for(*limit_));
    for (const Doubt& doubt : doubts_) report_.reasons.push_back(doubt.reason);
    const Ending* cut = limit_ == Limit::kTime ? inputs_.all_paths().last_cut() : nullptr;
    const std::string why = !doubts_.empty() ? at(doubts_[0].where, doubts_[0].text)
                            : cut            ? at(cut->where, "cut " + cut->message)
                                             : "stopped " + words_for(*limit_);
    const std::uint64_t paths = report_.stats.paths;
    report_.explanation = fmt::format("no difference in {}; {}", counted(paths, "path"), why);
  }

  void report_equivalence() {
    report_.verdict = result::DiffVerdict::kEquivalent;
    report_.explanation = runs_in_step_ && inputs_.all_paths().last_cut()
                              ? "for all inputs; their loops run in step"
                              : "for all inputs";
    std::set<std::string> all = assumptions_;
    for (const Subject* side : {&pair_.first, &pair_.second})
      all.insert(side->assumptions.begin(), side->assumptions.end());
    if (const std::string guessed = guesses_among(all); !guessed.empty())
      report_.explanation.replace(0, std::string_view("for all inputs").size(), "for " + guessed);
    const Subject& first = pair_.first;
    const Subject& second = pair_.second;
    const auto has_precondition = [](const WrittenContract& each) { return !each->pre.empty(); };
    if (std::ranges::any_of(first.contracts, has_precondition) ||
        std::ranges::any_of(second.contracts, has_precondition))
      assumptions_.emplace(kBothPreconditions);
    std::vector<std::string>& assumptions = report_.assumptions;
    assumptions.insert(assumptions.end(), assumptions_.begin(), assumptions_.end());
    if (has_defaults(first) || has_defaults(second))
      assumptions.emplace_back("no argument is left to its default");
    for (std::string& assumption : standing_assumptions(first))
      assumptions.push_back(std::move(assumption));
  }

  Session& session_;
  const FunctionPair& pair_;
  result::Diff& report_;
  std::vector<Doubt> doubts_;  // one for each reason
  std::optional<NotModelled> unsupported_;
  std::set<std::string> assumptions_;
  bool runs_in_step_ = false;
  std::optional<Limit> limit_;
  StubRefuser refuser_;
  InputSearch inputs_;
};

}  // namespace

result::Diff diff(const Workspace& workspace, const Target& first, const Target& second,
                  const Options& options) {
  result::Diff report{.first = {.subject = describe(first, code_of(workspace, first))},
                      .second = {.subject = describe(second, code_of(workspace, second))}};
  Options shared = options;
  shared.shared_by_targets = true;  // the second function may name its parameters otherwise
  const result::Diff blank = report;
  in_session(workspace, shared, [&](Session& session) {
    report = blank;
    try {
      const FunctionPair pair = load_pair(session, first, second);
      Comparison(session, pair, report).run();
    } catch (const NotModelled& refusal) {
      report.verdict = result::DiffVerdict::kUnsupported;
      const result::Place place = workspace.place_of(refusal.where);
      report.explanation = fmt::format("{}:{}: {}", place.file, place.span.line, refusal.what);
    } catch (const LimitReached& reached) {
      report.reasons = {reason_for(reached.limit())};
      report.explanation = "an import was stopped " + words_for(reached.limit());
    }
    report.stats = session.stats(report.stats.paths);
  });
  return report;
}

}  // namespace everypath
