#include "analysis/selfcheck/snapshot.h"

#include <algorithm>

#include "analysis/subject/failures/wording.h"
#include "unparse/unparser.h"

namespace everypath {

Snapshot::Snapshot(Session& session, const Leaf& leaf, const Model& model)
    : session_(session), leaf_(leaf) {
  const Ending& ending = leaf.ending;
  outcome_ = ending.is(Ending::Kind::kException)   ? "raises " + exception_name(session, leaf)
             : ending.is(Ending::Kind::kViolation) ? fmt::format("breaks `{}`", ending.message)
             : ending.is(Ending::Kind::kReturn)    ? "returns"
             : ending.is(Ending::Kind::kNormal)    ? "runs to its end"
                                                   : "halts";
  Machine& machine = session.machine;
  look_at(machine, leaf.state, [&] {
    const result::Bindings store =
        unparse_store(machine, leaf.state.frame.get(), [&](const Value& value) {
          return entries_.emplace_back(Entry{"", value, literal_of(machine, value, model)}).literal;
        });
    for (std::size_t at = 0; at < store.size(); ++at) entries_[at].name = store[at].name;
    if (ending.is(Ending::Kind::kReturn)) {
      entries_.insert(entries_.begin(),
                      {"the result", ending.value, literal_of(machine, ending.value, model)});
    }
  });
}

const Snapshot::Entry* Snapshot::find(const std::string& name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found == entries_.end() ? nullptr : &*found;
}

std::optional<std::string> Snapshot::mismatch(const Snapshot& actual) const {
  if (outcome_ != actual.outcome_)
    return fmt::format("{}, but the plain run {}", outcome_, actual.outcome_);
  for (const Entry& entry : entries_) {
    // A proof forgets the variables that are no longer read.
    const Entry* other = actual.find(entry.name);
    if (other && other->literal != entry.literal) {
      return fmt::format("has {} for {}, but the plain run has {}", entry.literal, entry.name,
                         other->literal);
    }
  }
  return std::nullopt;
}

std::optional<Bool> Snapshot::matching(const Subject& subject, const Snapshot& actual) const {
  Machine& machine = session_.machine;
  Bool matches = outcome_ == actual.outcome_;
  for (const Entry& entry : entries_) {
    const Entry* other = actual.find(entry.name);
    if (!other || matches.is_false()) continue;
    State state = leaf_.state;
    const Ending made =
        perform(machine, state, [&] { return session_.evaluate(other->literal, subject.module); });
    if (!made.is(Ending::Kind::kReturn)) {
      if (entry.literal == other->literal) continue;
      return std::nullopt;
    }
    bool is_expressible = false;
    perform(machine, state, [&] {
      const Summary alike(machine, [&] {
        return machine.hand_over("runtime.likeness.alike", {made.value, entry.value});
      });
      is_expressible = !alike.obstacle() && alike.axioms().is_true();
      if (is_expressible) matches = matches && alike.returns(true);
      return Value::none();
    });
    if (!is_expressible && entry.literal != other->literal) return std::nullopt;
  }
  return matches;
}

}  // namespace everypath
