#include "analysis/triage/triage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <system_error>
#include <utility>
#include <vector>

#include "analysis/sources/workspace.h"
#include "analysis/subject/subject.h"
#include "analysis/triage/mentions.h"
#include "support/plural.h"
#include "support/ranges.h"

namespace everypath {
namespace {

bool holds_proof(const result::Check& check) { return check.verdict == result::Verdict::kProved; }

/// Whether its proof may have had a stand-in where a real object would run a method of its own.
bool has_had_stand_ins(const result::Check& check) {
  return check.rests_on_guess ||
         std::ranges::any_of(check.assumptions, [](const std::string& assumption) {
           return assumption.starts_with("a collaborator ") || assumption == kWellBehaved;
         });
}

void withdraw_verdict(result::Check& check, std::string why) {
  check.verdict = result::Verdict::kUnknown;
  check.reasons = {result::Reason::kApproximate};
  check.explanation = std::move(why);
  check.findings.clear();
}

class CallerJudge {
 public:
  explicit CallerJudge(std::span<const Triaged> results) {
    std::map<std::filesystem::path, MentionIndex> indices;
    for (const auto& [check, workspace, heeds_callers] : results) {
      std::error_code error;
      const DefinitionPlace place{std::filesystem::canonical(check->subject.file, error),
                                  check->subject.line};
      if (error) continue;
      checks_[place] = check;
      const std::string& name = check->subject.function;
      const bool may_be_private = name.starts_with('_') || name.find("._") != std::string::npos;
      if (!heeds_callers || !may_be_private || name.ends_with('_') || !check->verdict ||
          check->overrides_library || holds_proof(*check))
        continue;
      const std::filesystem::path root = MentionIndex::root_of(place.file);
      MentionIndex& index = indices.try_emplace(root, root, *workspace).first->second;
      if (Uses uses = index.uses_of(place); uses.is_called) called_.emplace(place, std::move(uses));
    }
  }

  void judge() {
    const std::set<DefinitionPlace> covered = covered_by_proofs();
    for (const auto& [place, uses] : called_) {
      result::Check& check = *checks_.at(place);
      const std::set<DefinitionPlace> outermost = outermost_callers(place);
      if (covered.contains(place)) {
        prove_within(check, outermost);
      } else if (check.verdict == result::Verdict::kBug && !(outermost.empty() && !uses.escapes)) {
        leave_to_callers(check, outermost);
      }
    }
  }

 private:
  /// Those whose every call lies within a proof, or within another of them.
  [[nodiscard]] std::set<DefinitionPlace> covered_by_proofs() const {
    std::set<DefinitionPlace> covered;
    const auto may_pass_it_by = [&](const DefinitionPlace& caller) {
      return checks_.contains(caller) && has_had_stand_ins(*checks_.at(caller));
    };
    for (const auto& [place, uses] : called_) {
      const std::set<DefinitionPlace> outermost = outermost_callers(place);
      const bool may_not_have_run =
          uses.is_called_on_others && std::ranges::any_of(outermost, may_pass_it_by);
      if (!uses.escapes && !outermost.empty() && !may_not_have_run) covered.insert(place);
    }
    const auto is_safe = [&](const DefinitionPlace& caller) {
      return covered.contains(caller) ||
             (checks_.contains(caller) && holds_proof(*checks_.at(caller)));
    };
    for (std::size_t before = 0; before != covered.size();) {
      before = covered.size();
      for (const auto& [place, uses] : called_) {
        if (!std::ranges::all_of(uses.callers, is_safe)) covered.erase(place);
      }
    }
    return covered;
  }

  /// The callers, direct or not, that are judged by themselves.
  [[nodiscard]] std::set<DefinitionPlace> outermost_callers(const DefinitionPlace& place) const {
    std::set<DefinitionPlace> seen{place};
    std::set<DefinitionPlace> found;
    for (std::vector<DefinitionPlace> waiting{place}; !waiting.empty();) {
      const Uses& uses = called_.at(waiting.back());
      waiting.pop_back();
      for (const DefinitionPlace& caller : uses.callers) {
        if (!called_.contains(caller)) {
          found.insert(caller);
        } else if (seen.insert(caller).second) {
          waiting.push_back(caller);
        }
      }
    }
    return found;
  }

  void prove_within(result::Check& check, const std::set<DefinitionPlace>& callers) const {
    constexpr std::size_t kMostNamed = 3;
    std::vector<std::string> names;
    check.assumptions = {"it gets only what its callers in the package pass"};
    for (const DefinitionPlace& place : callers) {
      const result::Check& caller = *checks_.at(place);
      names.push_back(caller.subject.function);
      check.rests_on_guess = check.rests_on_guess || caller.rests_on_guess;
      for (const std::string& assumption : caller.assumptions) {
        add_once(check.assumptions, assumption);
      }
    }
    check.verdict = result::Verdict::kProved;
    check.reasons.clear();
    check.findings.clear();
    check.explanation = names.size() > kMostNamed
                            ? "within its " + counted(names.size(), "caller")
                            : fmt::format("within {}", fmt::join(names, ", "));
  }

  void leave_to_callers(result::Check& check, const std::set<DefinitionPlace>& callers) const {
    const auto is_own = [&](const result::Finding& finding) {
      return contains(check.findings, finding.place, &result::Finding::place);
    };
    for (const DefinitionPlace& place : callers) {
      if (!checks_.contains(place) || std::ranges::none_of(checks_.at(place)->findings, is_own))
        continue;
      withdraw_verdict(check, fmt::format("it fails within {}, which reports that",
                                          checks_.at(place)->subject.function));
      return;
    }
    withdraw_verdict(check, fmt::format("line {} fails on some input, but on none that a caller "
                                        "was seen to pass; name it as a target to see which",
                                        check.findings.at(0).place.span.line));
  }

  std::map<DefinitionPlace, result::Check*> checks_;
  std::map<DefinitionPlace, Uses> called_;  // the private ones that are not proved by themselves
};

}  // namespace

void judge_by_callers(std::span<const Triaged> results) { CallerJudge(results).judge(); }

void keep_confident_findings(result::Check& check) {
  const std::size_t hidden = std::erase_if(
      check.findings, [](const result::Finding& each) { return !each.weight.is_high(); });
  if (hidden > 0 && check.findings.empty())
    withdraw_verdict(check,
                     counted(hidden, "finding") + " of low confidence; see --confidence low");
}

}  // namespace everypath
