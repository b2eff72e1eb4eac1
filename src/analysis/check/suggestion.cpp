#include "analysis/check/suggestion.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/check/bug_search.h"
#include "analysis/check/inference.h"
#include "unparse/unparser.h"

namespace everypath {
namespace {

/// For all the bugs of one function. No further step begins once it is spent.
constexpr std::uint64_t kEffortOfSuggestions = 30'000;
constexpr std::uint64_t kEffortToRefuteASuggestion = 1'000;
constexpr std::uint64_t kStepsToRejectAnInput = 2'000;
constexpr std::size_t kLongestSuggestion = 60;
/// A larger one would not be short enough, and takes many queries to write.
constexpr std::size_t kLargestSuggestedTerm = 1'000;

/// The opposite of the last turn that the path took, unless that leaves a single value.
std::optional<std::string> other_way(Session& session, const Subject& subject, const Path& path) {
  const Path::Link* turn = path.last();
  while (turn && turn->fact.role != Role::kBranch) turn = turn->previous.get();
  if (!turn || size_of(turn->fact.condition) > kLargestSuggestedTerm) return std::nullopt;
  Unparser unparser(session.machine.solver());
  for (const Input& input : subject.inputs) unparser.reserve(input.name);
  const std::size_t before = turn->size - 1;
  std::string text = unparser.addition(path.prefix(before).with(!turn->fact.condition), before);
  if (text.empty() || text.size() > kLongestSuggestion || text.starts_with("type(") ||
      text.find(" == ") != std::string::npos) {
    return std::nullopt;
  }
  return text;
}

/// The usual unstated assumptions about the inputs and their fields. Of two that are comparable,
/// the weaker comes first.
std::vector<std::string> usual_assumptions(const Subject& subject) {
  std::vector<std::pair<std::string, const SymbolicType*>> places;
  for (const Input& input : subject.inputs) {
    if (!input.is_used) continue;
    // Any container, or any number, stands for the others of its union.
    const std::vector<SymbolicTypeRef> options = input.type->options();
    const bool is_optional = input.type->admits(Kind::kNone);
    places.emplace_back(input.name,
                        is_optional || options.empty() ? input.type.get() : options[0].get());
    for (std::size_t at = 0; at < input.type->names.size(); ++at) {
      const std::string& field = input.type->names[at];  // empty for a collection's content
      places.emplace_back(field.empty() ? input.name : input.name + "." + field,
                          input.type->parts[at].get());
    }
  }
  std::vector<std::string> texts;
  for (const auto& [name, type] : places) {
    if (type->form == SymbolicType::Form::kUnion) texts.push_back(name + " is not None");
    if (type->form == SymbolicType::Form::kSequence || type->form == SymbolicType::Form::kTable) {
      texts.push_back(fmt::format("len({}) > 0", name));
      texts.push_back(fmt::format("len({}) > 1", name));
    }
    if (type->form == SymbolicType::Form::kInt || type->form == SymbolicType::Form::kFloat) {
      for (const char* test : {" != 0", " >= 0", " > 0"}) texts.push_back(name + test);
    }
  }
  for (const auto& [name, type] : places) {
    for (const auto& [key, key_type] : places) {
      if (type->form == SymbolicType::Form::kSequence &&
          key_type->form == SymbolicType::Form::kInt) {
        texts.push_back(fmt::format("0 <= {} <= len({})", key, name));
        texts.push_back(fmt::format("0 <= {} < len({})", key, name));
      }
      const bool is_container =
          type->form == SymbolicType::Form::kSequence || type->form == SymbolicType::Form::kTable;
      if (is_container && type->parts[0]->describe() == key_type->describe()) {
        texts.push_back(fmt::format("{} in {}", key, name));
      }
    }
  }
  return texts;
}

class Adviser {
 public:
  Adviser(Session& session, const Subject& subject)
      : session_(session), subject_(subject), until_(session.effort() + kEffortOfSuggestions) {
    for (const Input& input : subject.inputs) names_.push_back(input.name);
  }

  std::string advise(const Bug& bug) {
    std::vector<std::string> candidates = usual_assumptions(subject_);
    if (std::optional<std::string> text = other_way(session_, subject_, bug.path)) {
      std::erase(candidates, *text);
      candidates.insert(candidates.begin(), *std::move(text));
    }
    Subject narrowed = subject_;
    narrowed.sole_failure = &bug.failure;
    for (const std::string& text : candidates) {
      if (!has_effort_left()) break;
      narrowed.extra_precondition = &session_.lower(text, *subject_.code->module, names_);
      if (rejects(narrowed, *bug.trial) && is_safe(narrowed)) return text;
    }
    return "";
  }

 private:
  [[nodiscard]] bool has_effort_left() const { return session_.effort() < until_; }

  /// Most candidates fall here, for the price of one evaluation.
  bool rejects(const Subject& narrowed, const Trial& trial) {
    Harness harness(session_, narrowed);
    harness.make_concrete_inputs(trial);
    harness.assume_preconditions();
    Policy policy = harness.policy();
    policy.bounds = {.forks = 0, .steps = kStepsToRejectAnInput};
    Search search(session_.machine, harness.script(), policy);
    search.add(harness.start());
    return search.next().ending.is(Ending::Kind::kExcluded);
  }

  bool is_safe(const Subject& narrowed) {
    Evidence evidence(session_, narrowed);
    BugSearch search(session_, narrowed, evidence);
    search.advance(kEffortToRefuteASuggestion);
    const auto is_plausible = [&] {
      return evidence.bugs.empty() && !evidence.unsupported && evidence.meets_precondition;
    };
    if (!is_plausible()) return false;
    if (search.is_conclusive()) return true;
    // Past a broken claim there is seldom a simple precondition, and a proof is dear.
    const Failure& failure = *narrowed.sole_failure;
    const bool is_claim = failure.exception.empty() || failure.exception == "AssertionError";
    if (is_claim || !session_.options.infer) return false;

    Inference inference(session_, narrowed, evidence);
    while (!inference.is_over() && is_plausible() && has_effort_left()) {
      const std::optional<ProofAttempt> proof = inference.advance();
      // An induction over calls would need the candidate to hold at each of them.
      if (proof) {
        return is_plausible() && !proof->has_used_contracts &&
               std::ranges::none_of(proof->inferred, &result::Invariant::is_summary);
      }
    }
    return false;
  }

  Session& session_;
  const Subject& subject_;
  std::uint64_t until_;
  std::vector<std::string> names_;
};

}  // namespace

void suggest_preconditions(Session& session, const Subject& subject, std::span<Bug> bugs) {
  if (subject.is_top_level() || subject.is_validator() ||
      subject.code->module->language == ir::Module::Language::kSimpl) {
    return;
  }
  Adviser adviser(session, subject);
  for (Bug& bug : bugs) {
    if (bug.failure.exception == "RecursionError" || !bug.trial || bug.finding.needs_reproducer)
      continue;
    bug.finding.suggested_precondition = adviser.advise(bug);
  }
}

}  // namespace everypath
