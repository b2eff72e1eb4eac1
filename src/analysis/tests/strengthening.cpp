#include "analysis/tests/strengthening.h"

#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "analysis/drivers/parsed_texts.h"
#include "analysis/fuzzing/mutator.h"
#include "analysis/fuzzing/shrinker.h"
#include "analysis/subject/failures/wording.h"
#include "analysis/tests/mutants.h"
#include "analysis/tests/variation.h"
#include "unparse/unparser.h"

namespace everypath {
namespace {

// The effort that each way to look for inputs may take, and what a run costs besides its steps.
constexpr std::uint64_t kEffortOfNeighbours = 250'000;
constexpr std::uint64_t kEffortOfTheSolver = 40'000;
constexpr std::uint64_t kEffortOfChance = 120'000;
constexpr std::uint64_t kEffortToSetUpARun = 100;

constexpr std::uint64_t kSpareStepsOfAVariant = 5'000;
constexpr std::size_t kLongestReadableInput = 100;
constexpr Bounds kBoundsOfAMutant{.unroll = 4, .prelude_unroll = 16, .steps = 5'000};
constexpr unsigned kWaysOffAPath = 4;

bool is_readable(const Candidate& test) {
  const auto is_plain = [](const std::string& literal) {
    return std::ranges::none_of(literal, [](unsigned char c) { return c == '\\' || c > '~'; });
  };
  return test.size() <= kLongestReadableInput && std::ranges::all_of(test.literals, is_plain) &&
         !test.trial.any_part([](const Witness& part) {
           return part.constant.is(Kind::kInt) && !part.constant.as_int().small();
         });
}

class Strengthener {
 public:
  Strengthener(Session& session, const Subject& subject, CandidateMaker& maker,
               std::vector<Candidate>& suite)
      : session_(session),
        subject_(subject),
        maker_(maker),
        suite_(suite),
        dice_(session.options.seed) {
    for (const Candidate& test : suite)
      steps_ = std::max(steps_, (2 * test.run->leaf().state.steps) + kSpareStepsOfAVariant);
  }

  void run(const KnownPaths& paths) {
    for (std::size_t at = 0; at < suite_.size(); ++at) {
      const Feats needed = feats_that_need(at);
      polish(suite_[at],
             [&](const Candidate& other) { return std::ranges::includes(other.feats, needed); });
    }
    drop_repeats();
    make_mutants();
    for (Candidate& test : suite_) kill_with(test);
    within(kEffortOfNeighbours, [&] { try_neighbours(); });
    within(kEffortOfTheSolver, [&] { try_solver(paths); });
    within(kEffortOfChance, [&] { try_chance(); });
    drop_the_outdone();
  }

 private:
  using Run = std::shared_ptr<const ConcreteRun>;

  void within(std::uint64_t effort, FunctionRef<void()> search) {
    effort_limit_ = session_.effort() + effort;
    search();
  }
  bool goes_on() { return !survivors_.empty() && session_.effort() < effort_limit_; }
  void charge_for_a_run() { session_.machine.add_work(kEffortToSetUpARun); }

  std::optional<Candidate> candidate_for(const Trial& trial) {
    charge_for_a_run();
    return maker_.make(trial, steps_);
  }

  [[nodiscard]] Feats feats_that_need(std::size_t test) const {
    Feats needed = suite_[test].feats;
    if (suite_[test].source == Candidate::Source::kPath) return needed;
    for (std::size_t other = 0; other < suite_.size(); ++other) {
      if (other != test)
        std::erase_if(needed, [&](const Feat& feat) { return suite_[other].feats.contains(feat); });
    }
    return needed;
  }

  /// Makes the input one that a person would choose, for which `serves` still holds.
  void polish(Candidate& test, FunctionRef<bool(const Candidate&)> serves) {
    const auto adopt = [&](const Trial& trial) {
      std::optional<Candidate> other = candidate_for(trial);
      if (!other || other->mishap != test.mishap || other->bug != test.bug || !serves(*other))
        return false;
      other->source = test.source;
      test = *std::move(other);
      return true;
    };
    if (test.source == Candidate::Source::kChance && (!is_readable(test) || !test.bug.empty()))
      fuzzing::shrink(subject_, test.trial, adopt);
    // The smallest input shows best what a bug is about.
    if (test.bug.empty()) make_distinct(subject_, test.trial, adopt);
  }

  void drop_repeats() {
    std::erase_if(suite_,
                  [&](const Candidate& test) { return !tried_.insert(test.literals).second; });
  }

  /// Among other targets, a callee gets tests of its own.
  void make_mutants() {
    std::vector<const ir::Code*> codes{subject_.code};
    for (const ir::Definition& definition : subject_.code->module->definitions) {
      const auto enters = [&](const Candidate& test) {
        const auto first = test.feats.lower_bound({definition.code});
        return first != test.feats.end() && first->code == definition.code;
      };
      if (!session_.options.shared_by_targets && definition.code != subject_.code &&
          std::ranges::any_of(suite_, enters))
        codes.push_back(definition.code);
    }
    for (const ir::Code* code : codes) {
      dictionary_.add_constants(*code);
      for (Mutant& mutant : mutants_of(*code)) {
        const auto reaches_it = [&](const Candidate& test) { return may_reach(test, mutant); };
        if (std::ranges::any_of(suite_, reaches_it)) survivors_.push_back(std::move(mutant));
      }
    }
  }

  static bool may_reach(const Candidate& test, const Mutant& mutant) {
    const ir::Code& code = *mutant.code;
    return std::ranges::none_of(code.instructions, &ir::Instruction::starts_statement) ||
           test.feats.contains({&code, code.sites[mutant.at].statement, Feat::Kind::kStatement});
  }

  /// All that a test can assert.
  std::string outcome_of(const ConcreteRun& run) {
    const Leaf& leaf = run.leaf();
    if (leaf.ending.is(Ending::Kind::kCut)) return "no end";
    std::string text =
        leaf.ending.is(Ending::Kind::kException) ? "raise " + exception_name(session_, leaf) : "";
    look_at(session_.machine, leaf.state, [&] {
      if (leaf.ending.is(Ending::Kind::kReturn))
        text = literal_of(session_.machine, leaf.ending.value);
      for (const Value& input : Values(leaf.state.anchors).first(subject_.inputs.size())) {
        if (input.is_on_heap()) text += '\n' + literal_of(session_.machine, input);
      }
    });
    return text;
  }

  /// The mutant's run, if the test would fail on it.
  Run run_that_fails(const Candidate& test, const std::string& outcome, const Mutant& mutant) {
    if (!test.bug.empty() || !may_reach(test, mutant)) return nullptr;
    charge_for_a_run();
    const Injection injection(session_.machine, mutant);
    const std::uint64_t steps = (2 * test.run->leaf().state.steps) + kSpareStepsOfAVariant;
    Run run = std::make_shared<const ConcreteRun>(session_, subject_, test.trial,
                                                  RunSettings{.steps = steps});
    // The mutant may spoil the making of the input too.
    const Ending& ending = run->leaf().ending;
    const bool is_known = !ending.is(Ending::Kind::kUnsupported) && !run->has_forked();
    return is_known && (!run->was_called() || outcome_of(*run) != outcome) ? run : nullptr;
  }

  void kill_with(Candidate& test) {
    const std::string outcome = outcome_of(*test.run);
    std::vector<Mutant> left;
    for (const Mutant& mutant : survivors_) {
      if (Run run = run_that_fails(test, outcome, mutant)) {
        test.kills.push_back({mutant, std::move(run)});
      } else {
        left.push_back(mutant);
      }
    }
    survivors_ = std::move(left);
  }

  /// Adds a test of that input if it kills a survivor.
  void consider(const Trial& trial, Candidate::Source source, bool is_polished) {
    std::optional<Candidate> test = candidate_for(trial);
    if (!test || !tried_.insert(test->literals).second) return;
    const std::string outcome = outcome_of(*test->run);
    const auto victim = std::ranges::find_if(survivors_, [&](const Mutant& mutant) {
      return run_that_fails(*test, outcome, mutant) != nullptr;
    });
    if (victim == survivors_.end()) return;
    test->source = source;
    if (!is_polished) {
      polish(*test, [&](const Candidate& other) {
        return run_that_fails(other, outcome_of(*other.run), *victim) != nullptr;
      });
    }
    maker_.goals.cover(test->feats);
    kill_with(suite_.emplace_back(*std::move(test)));
  }

  [[nodiscard]] bool may_reach_a_survivor(const Candidate& test) const {
    return std::ranges::any_of(survivors_,
                               [&](const Mutant& mutant) { return may_reach(test, mutant); });
  }

  /// A test that is added has neighbours in its turn, so a boundary is met from both sides.
  void try_neighbours() {
    for (std::size_t at = 0; at < suite_.size() && goes_on(); ++at) {
      if (!may_reach_a_survivor(suite_[at])) continue;
      for (const Trial& trial : neighbours_of(subject_, suite_[at].trial, dictionary_)) {
        if (goes_on()) consider(trial, Candidate::Source::kSolver, /*is_polished=*/true);
      }
    }
  }

  /// Where a mutant forks on the inputs of one real path, one side is a way that only it takes.
  void try_solver(const KnownPaths& paths) {
    // One query on floats can take all the time there is.
    const auto has_floats = [](const Input& input) {
      return input.type->contains(SymbolicType::Form::kFloat);
    };
    if (session_.machine.solver().statistics().z3_work_in_vain > 0 ||
        std::ranges::any_of(subject_.inputs, has_floats))
      return;
    for (const Path& condition : paths.conditions) {
      for (const Mutant& mutant : std::vector(survivors_)) {
        if (!goes_on() || !mutant.alters_a_decision()) continue;
        for (Trial& trial : ways_off(*paths.harness, condition, mutant)) {
          mend_objects(session_, subject_, trial);
          consider(trial, Candidate::Source::kSolver, /*is_polished=*/false);
        }
      }
    }
  }

  std::vector<Trial> ways_off(const Harness& harness, const Path& condition, const Mutant& mutant) {
    const Injection injection(session_.machine, mutant);
    Search search(session_.machine, harness.script(), {.bounds = kBoundsOfAMutant});
    State start = harness.start();
    start.path = condition;
    search.add(std::move(start));
    std::vector<Trial> found;
    for (unsigned ways = 0; ways < kWaysOffAPath && !search.is_done(); ++ways) {
      const Leaf leaf = search.next();
      if (ways == 0 && search.is_done()) break;
      if (leaf.ending.is(Ending::Kind::kInfeasible) || !harness.was_called(leaf)) continue;
      const std::vector<const SymbolicInput*> unknowns = harness.unknowns(leaf.state);
      if (const auto model = model_to_replay(session_.machine, leaf.state, unknowns))
        found.emplace_back(subject_, unknowns, *model);
    }
    return found;
  }

  void try_chance() {
    const fuzzing::Material material{dice_, dictionary_};
    while (goes_on()) {
      Trial trial = dice_.pick(suite_).trial;
      for (std::size_t left = 1 + dice_.small(3); left > 0; --left)
        fuzzing::mutate(subject_, trial, material);
      if (dice_.one_in(2)) {
        make_distinct(subject_, trial, [&](const Trial& other) {
          trial = other;
          return true;
        });
      }
      charge_for_a_run();
      if (!fuzzing::repeats_a_key(trial))
        consider(trial, Candidate::Source::kChance, /*is_polished=*/false);
    }
  }

  /// A test at a boundary often does all that the one did from which it was made.
  void drop_the_outdone() {
    for (auto test = suite_.begin(); test != suite_.end();) {
      const auto takes_over = [&](Candidate& later) {
        if (later.mishap != test->mishap || later.feats != test->feats) return false;
        const std::string outcome = outcome_of(*later.run);
        std::vector<Candidate::Kill> kills = later.kills;
        for (const Candidate::Kill& kill : test->kills) {
          kills.push_back({kill.mutant, run_that_fails(later, outcome, kill.mutant)});
          if (!kills.back().run) return false;
        }
        later.kills = std::move(kills);
        return true;
      };
      // One that returns shows the usual case, or a path of its own.
      const bool may_go = test->mishap.has_value() || test->source == Candidate::Source::kChance;
      test =
          may_go && std::any_of(test + 1, suite_.end(), takes_over) ? suite_.erase(test) : test + 1;
    }
  }

  Session& session_;
  const Subject& subject_;
  CandidateMaker& maker_;
  std::vector<Candidate>& suite_;
  fuzzing::Dice dice_;
  fuzzing::Dictionary dictionary_;
  std::vector<Mutant> survivors_;
  std::set<std::vector<std::string>> tried_;
  std::uint64_t steps_ = 0;  // for a run
  std::uint64_t effort_limit_ = 0;
};

}  // namespace

void strengthen(Session& session, const Subject& subject, CandidateMaker& maker,
                const KnownPaths& paths, std::vector<Candidate>& suite) {
  Strengthener(session, subject, maker, suite).run(paths);
}

}  // namespace everypath
