#include "native/sre/implications.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "model/symbolic/symbolic_type.h"

namespace everypath::sre {
namespace {

/// Up to so many rounds of a repeat are written out one by one.
constexpr std::int64_t kFewRounds = 4;
constexpr std::int64_t kFewLetters = 40;
/// With more the solver would not answer in time, so a larger pattern gets a coarser outline.
constexpr std::int64_t kMostQuantifiers = 6;

Int fresh_within(Step& step, const Extent& extent, std::string_view purpose) {
  if (extent.is_fixed()) return extent.least;
  const Interval range{extent.least,
                       extent.is_bounded() ? std::optional(extent.most) : std::nullopt};
  return step.fresh_value(SymbolicType::integer(range), purpose).as_int();
}

/// That the `size` characters from `start` on are such as `expression` takes.
Bool is_made_of(Step& step, const SymbolicSubject& subject, const Expression& expression,
                const Int& start, const Int& size, const Extent& extent) {
  const auto fits = [&](const Int& at) { return expression.may_consume(subject.letter(at)); };
  if (extent.most <= kFewLetters) {
    return throughout(step, 0, extent.most, [&](const Int& offset) {
      return implies(offset < size, fits(start + offset));
    });
  }
  // A solver that looks into no quantifier still knows the two ends.
  return implies(size > 0, fits(start) && fits(start + size - 1)) &&
         throughout(step, start, start + size, fits);
}

/// How many quantifiers its outline would have, as far as `kMostQuantifiers` cares.
std::int64_t quantifiers_in(const Expression& expression) {
  if (expression.width.most <= kFewLetters) return 0;
  if (expression.is_run()) return 1;
  std::int64_t total = 0;
  for (const Expression& part : expression.parts) total += quantifiers_in(part);
  if (expression.form == Form::kRepeat && expression.rounds.most > 1) total = 2 * total + 1;
  return std::min(total, kMostQuantifiers + 1);
}

bool is_large(const Program& program) { return quantifiers_in(program.root()) > kMostQuantifiers; }

/// Follows one particular way through an expression. If that works, there is a match.
class Attempt {
 public:
  enum class Appetite : std::uint8_t {
    kLeast,   // each repeat takes the fewest rounds. It makes no symbols, so it suits a quantifier
    kGreedy,  // a run takes all that it can, and gives nothing back
  };

  struct Result {
    Bool works;
    Int end;
  };

  Attempt(Step& step, const SymbolicSubject& subject, Appetite appetite)
      : step_(step), subject_(subject), is_greedy_(appetite == Appetite::kGreedy) {}

  Result follow(const Expression& expression, const Int& at) {
    if (--fuel_ < 0) return {false, at};
    switch (expression.form) {
      case Form::kLetter:
        return {subject_.has_one_of(at, *expression.set), at + 1};
      case Form::kAnchor:
        return {anchor_holds(expression, subject_, at), at};
      case Form::kSequence:
      case Form::kGroup: {
        Result all{true, at};
        for (const Expression& part : expression.parts) extend(all, part);
        return all;
      }
      case Form::kChoice: {
        Result first{false, at};
        for (const Expression& part : expression.parts) first = or_else(first, follow(part, at));
        return first;
      }
      case Form::kRepeat:
        return follow_repeat(expression, at);
      case Form::kAtomic:
        if (!is_greedy_ || !expression.body().is_run() || expression.body().is_lazy) break;
        return follow(expression.body(), at);
      case Form::kLook:
        return {follow_look(expression, at), at};
      case Form::kBackreference:
      case Form::kConditional:
        break;
    }
    return {false, at};
  }

 private:
  static Result or_else(const Result& first, const Result& second) {
    return {first.works || second.works, select(first.works, first.end, second.end)};
  }

  void extend(Result& so_far, const Expression& part) {
    if (so_far.works.is_false()) return;
    const Result next = follow(part, so_far.end);
    so_far = {so_far.works && next.works, next.end};
  }

  Result follow_repeat(const Expression& repeat, const Int& at) {
    const Extent& rounds = repeat.rounds;
    if (rounds.least > kFewLetters) return {false, at};
    Result all{true, at};
    for (std::int64_t round = 0; round < rounds.least; ++round) extend(all, repeat.body());
    if (!is_greedy_ || rounds.is_fixed() || all.works.is_false()) return all;
    if (!repeat.is_run()) {
      return {all.works, or_else(follow(repeat.body(), all.end), {true, all.end}).end};
    }
    const auto stops = [&](const Int& place) {
      return !subject_.has_one_of(place, *repeat.body().set);
    };
    if (rounds.most - rounds.least <= kFewRounds) {
      Int end = at + rounds.most;
      for (std::int64_t length = rounds.most - 1; length >= rounds.least; --length) {
        end = select(stops(at + length), at + length, end);
      }
      return {all.works, end};
    }
    const Int end = first_where(step_, min(all.end, subject_.end()), subject_.end(), stops);
    return {all.works, rounds.is_bounded() ? min(end, at + rounds.most) : end};
  }

  Bool follow_look(const Expression& look, const Int& at) {
    const Int start = at - (look.is_behind ? look.body().width.least : 0);
    if (!look.is_negated) return start >= 0 && follow(look.body(), start).works;
    // One way that fails says nothing of the others, unless there are none.
    const bool has_other_ways = look.body().has_node([](const Expression& node) {
      return node.form != Form::kLetter && node.form != Form::kAnchor &&
             node.form != Form::kSequence && node.form != Form::kGroup;
    });
    if (has_other_ways) return false;
    const Bool is_there = start >= 0 && follow(look.body(), start).works;
    return fuel_ < 0 ? Bool(false) : !is_there;
  }

  Step& step_;
  const SymbolicSubject& subject_;
  bool is_greedy_;
  int fuel_ = 200;  // nodes that may still be followed
};

/// Cuts a match into the stretches that the parts of the pattern take, with a symbol for each
/// length and each choice.
class Decomposition {
 public:
  struct Place {
    Int at;
    Bool is_reached;
    /// Whether nothing that follows can fail, so that the first way through is the one taken.
    bool is_last = false;
  };

  Decomposition(Step& step, const Program& program, const SymbolicSubject& subject)
      : step_(step),
        program_(program),
        subject_(subject),
        slots_(program.last_group_slot() + 1, -1) {}

  [[nodiscard]] Bool facts() const { return conjunction(facts_); }
  [[nodiscard]] const Slots& slots() const { return slots_; }

  /// Gives where the expression ends.
  Int follow(const Expression& expression, const Place& place) {
    step_.budget().tick();
    const Int& at = place.at;
    const bool is_detail =
        is_coarse_ && quantifiers_in(expression) > 0 && !expression.has_node(Form::kGroup);
    if ((--fuel_ < 0 || is_detail) && expression.has_node(Form::kRepeat) && !expression.is_run()) {
      return skip(expression, expression.width, place);
    }
    switch (expression.form) {
      case Form::kLetter:
        learn(place, subject_.has_one_of(at, *expression.set));
        return at + 1;
      case Form::kAnchor:
        learn(place, anchor_holds(expression, subject_, at));
        return at;
      case Form::kSequence:
        return follow_sequence(expression, place);
      case Form::kChoice:
        return follow_choice(expression, place);
      case Form::kGroup:
        return follow_group(expression, place);
      case Form::kRepeat:
        return expression.is_run() ? follow_run(expression, place)
                                   : follow_repeat(expression, place);
      case Form::kAtomic:
        return follow(expression.body(), {at, place.is_reached, true});
      case Form::kLook:
        follow_look(expression, place);
        return at;
      case Form::kBackreference:
        return follow_backreference(expression, place);
      case Form::kConditional: {
        const Bool is_set = has_taken_part(expression.group);
        const Int if_set = follow(expression.parts[0], {at, place.is_reached && is_set});
        return select(is_set, if_set,
                      follow(expression.parts[1], {at, place.is_reached && !is_set}));
      }
    }
    return at;
  }

 private:
  void learn(const Place& place, const Bool& fact) {
    facts_.push_back(implies(place.is_reached, fact));
  }

  void write(const Bool& is_written, std::size_t slot, const Int& value) {
    slots_[slot] = select(is_written, value, slots_[slot]);
  }

  Bool fresh_choice() { return Bool(step_.fresh(Sort::kBool, "a choice inside a match")); }

  Bool surely_matches(const Expression& expression, const Int& at) {
    return Attempt(step_, subject_, Attempt::Appetite::kLeast).follow(expression, at).works;
  }

  [[nodiscard]] Bool has_taken_part(std::uint32_t group) const {
    return slots_[start_slot(group)] >= 0 && slots_[end_slot(group)] >= slots_[start_slot(group)];
  }

  Int follow_sequence(const Expression& sequence, const Place& place) {
    const std::vector<Expression>& parts = sequence.parts;
    const auto safe_tail =
        std::find_if_not(parts.rbegin(), parts.rend(), std::mem_fn(&Expression::never_fails))
            .base();
    Int at = place.at;
    for (auto part = parts.begin(); part != parts.end(); ++part) {
      at = follow(*part, {at, place.is_reached, place.is_last && part + 1 >= safe_tail});
    }
    return at;
  }

  Int follow_choice(const Expression& choice, Place place) {
    Int end = place.at;
    for (const Expression& option : choice.parts) {
      const bool is_final = &option == &choice.parts.back();
      const Bool is_taken = is_final ? place.is_reached : place.is_reached && fresh_choice();
      const Int after = follow(option, {place.at, is_taken, place.is_last});
      end = &option == &choice.parts.front() ? after : select(is_taken, after, end);
      place.is_reached = place.is_reached && !is_taken;
      if (place.is_last && !is_final) learn(place, !surely_matches(option, place.at));
    }
    return end;
  }

  Int follow_group(const Expression& group, const Place& place) {
    write(place.is_reached, start_slot(group.group), place.at);
    const Int end = follow(group.body(), place);
    write(place.is_reached, end_slot(group.group), end);
    write(place.is_reached, program_.last_group_slot(), group.group);
    return end;
  }

  Int follow_run(const Expression& run, const Place& place) {
    const Extent rounds =
        run.is_lazy && place.is_last ? Extent{run.rounds.least, run.rounds.least} : run.rounds;
    const Int end = skip(run, rounds, place);
    if (place.is_last && !run.is_lazy) {
      const Bool is_full = rounds.is_bounded() ? end == place.at + rounds.most : Bool(false);
      learn(place, is_full || !subject_.has_one_of(end, *run.body().set));
    }
    return end;
  }

  Int follow_round(const Expression& body, const Place& place, const Bool& is_taken) {
    return select(is_taken, follow(body, {place.at, place.is_reached && is_taken, place.is_last}),
                  place.at);
  }

  Int follow_repeat(const Expression& repeat, const Place& place) {
    const Expression& body = repeat.body();
    const Int rounds = fresh_within(step_, repeat.rounds, "the rounds of a repeat");
    const bool prefers_a_round = place.is_last && !repeat.is_lazy && repeat.rounds.most > 0;
    if (prefers_a_round) learn(place, rounds > 0 || !surely_matches(body, place.at));
    Place next{place.at, place.is_reached, place.is_last && repeat.rounds.most == 1};
    if (repeat.rounds.most <= kFewRounds) {
      for (std::int64_t round = 0; round < repeat.rounds.most; ++round) {
        next.at = follow_round(body, next, rounds > round);
      }
      return next.at;
    }
    // The first round and the last are followed, and those between them are skipped.
    next.at = follow_round(body, next, rounds >= 1);
    const Place middle{next.at, place.is_reached && rounds >= 3};
    const Int after = skip(body, {0, repeat.width.most}, middle);
    const Int size = after - middle.at;
    learn(middle, size >= (rounds - 2) * body.width.least);
    if (body.width.is_bounded()) learn(middle, size <= (rounds - 2) * body.width.most);
    next.at = select(rounds >= 3, after, next.at);
    return follow_round(body, next, rounds >= 2);
  }

  void follow_look(const Expression& look, const Place& place) {
    const Int start = place.at - (look.is_behind ? look.body().width.least : 0);
    if (look.is_negated) return learn(place, start < 0 || !surely_matches(look.body(), start));
    learn(place, start >= 0);
    follow(look.body(), {start, place.is_reached, true});
  }

  Int follow_backreference(const Expression& reference, const Place& place) {
    const Int start = slots_[start_slot(reference.group)];
    const Int size = slots_[end_slot(reference.group)] - start;
    learn(place, has_taken_part(reference.group) && place.at + size <= subject_.end());
    if (!reference.ignores_case) {
      learn(place, throughout(step_, 0, size, [&](const Int& offset) {
              return subject_.letter(start + offset) == subject_.letter(place.at + offset);
            }));
    }
    return place.at + size;
  }

  /// Passes over any number of matches of `expression`. It keeps only their length in all, and
  /// which characters they hold.
  Int skip(const Expression& expression, const Extent& width, const Place& place) {
    const Int size = fresh_within(step_, width, "the length of a part of a match");
    learn(place, place.at + size <= subject_.end() &&
                     is_made_of(step_, subject_, expression, place.at, size, width));
    forget_groups(expression, place);
    return place.at + size;
  }

  void forget_groups(const Expression& expression, const Place& place) {
    for (const Expression& part : expression.parts) forget_groups(part, place);
    if (expression.form != Form::kGroup) return;
    const Place inside{fresh_within(step_, {0, Extent::kUnbounded}, "the start of a group"),
                       place.is_reached && fresh_choice()};
    const Int size = fresh_within(step_, expression.width, "the length of a group");
    learn(inside, inside.at + size <= subject_.end() &&
                      is_made_of(step_, subject_, expression, inside.at, size, expression.width));
    write(inside.is_reached, start_slot(expression.group), inside.at);
    write(inside.is_reached, end_slot(expression.group), inside.at + size);
    write(inside.is_reached && fresh_choice(), program_.last_group_slot(), expression.group);
  }

  Step& step_;
  const Program& program_;
  const SymbolicSubject& subject_;
  Slots slots_;
  std::vector<Bool> facts_;
  bool is_coarse_ = is_large(program_);  // it goes no deeper than the groups
  int fuel_ = 400;                       // nodes that may be followed before repeats are skipped
};

}  // namespace

std::optional<Slots> outline_match(Step& step, const Program& program,
                                   const SymbolicSubject& subject, const Request& request) {
  step.approximate(Approximation::kOver, "a match in a long text is known only in outline");
  const Expression& root = program.root();
  const bool moves_on = request.mode == Mode::kSearch && !program.is_anchored();
  const auto counts = [&](const Int& end) {
    return (request.mode == Mode::kFullMatch ? end == subject.end() : end <= subject.end()) &&
           (request.must_advance ? end > request.from : Bool(true));
  };
  const auto works = [&](Attempt::Appetite appetite, const Int& start) {
    const Attempt::Result result = Attempt(step, subject, appetite).follow(root, start);
    return result.works && counts(result.end);
  };
  const auto none_starts_before = [&](const Int& limit) {
    return throughout(step, request.from, limit,
                      [&](const Int& at) { return !works(Attempt::Appetite::kLeast, at); });
  };

  const Int start = request.from + fresh_within(step, {0, moves_on ? Extent::kUnbounded : 0},
                                                "where a match starts");
  Decomposition parts(step, program, subject);
  const bool accepts_any_end = request.mode != Mode::kFullMatch && !request.must_advance;
  const Int end = parts.follow(root, {start, true, accepts_any_end});
  const Bool fits =
      parts.facts() && counts(end) && root.width.admits(end - start) && none_starts_before(start);

  // Each side gets its own facts, and as plain conjuncts, which the cheap deciders can use.
  const bool cannot_fail = accepts_any_end && root.never_fails();
  const Bool matches =
      cannot_fail ? Bool(true) : Bool(step.fresh(Sort::kBool, "whether it matches"));
  if (cannot_fail) {
    step.define(fits);
  } else if (!step.decide(matches && fits)) {
    step.define(!matches && none_starts_before(moves_on ? subject.end() + 1 : request.from + 1));
    if (!is_large(program)) step.define(!works(Attempt::Appetite::kGreedy, request.from));
    return std::nullopt;
  }
  Slots slots = parts.slots();
  slots[start_slot(0)] = start;
  slots[end_slot(0)] = end;
  return slots;
}

}  // namespace everypath::sre
