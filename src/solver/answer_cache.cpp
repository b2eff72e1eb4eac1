#include "solver/answer_cache.h"

#include <algorithm>
#include <utility>

namespace everypath {

std::size_t AnswerCache::slot_of(std::span<const Bool> facts) {
  std::size_t hash = 0;
  for (const Bool& fact : facts) hash = hash * 31 + fact.hash();
  return hash % kSlots;
}

std::optional<Answer> AnswerCache::find(std::span<const Bool> facts, Effort effort) const {
  if (entries_.empty()) return std::nullopt;
  const Entry& entry = entries_[slot_of(facts)];
  if (!std::ranges::equal(entry.facts, facts, TermSame())) return std::nullopt;
  if (entry.answer.status == Satisfiability::kUnknown && entry.effort < effort) return std::nullopt;
  return entry.answer;
}

void AnswerCache::remember(std::span<const Bool> facts, Effort effort, Answer answer) {
  if (facts.size() > kMaxFacts) return;
  entries_.resize(kSlots);
  entries_[slot_of(facts)] = {{facts.begin(), facts.end()}, effort, std::move(answer)};
}

}  // namespace everypath
