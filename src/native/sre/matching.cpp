#include "native/sre/matching.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "native/sre/backtracker.h"
#include "native/sre/implications.h"
#include "native/sre/unrolling.h"

namespace everypath::sre {
namespace {

/// A text is unrolled if its length varies by no more than this.
constexpr std::int64_t kWidestVariation = 32;
constexpr std::int64_t kLongestUnrolled = 2000;
/// How far ahead a pattern may look, to be unrolled in a text of any length.
constexpr std::int64_t kWidestWindow = 64;
constexpr std::int64_t kWidestMovingWindow = 16;

std::int64_t reach_of(const Expression& root) {
  std::int64_t reach = root.width.most;
  root.for_each_node([&](const Expression& node) {
    if (node.form != Form::kLook) return;
    reach = std::min(reach + node.body().width.most, Extent::kUnbounded);
  });
  return reach;
}

class SymbolicMatcher {
 public:
  SymbolicMatcher(Step& step, const Program& program, const SymbolicSubject& subject,
                  const Request& request)
      : step_(step), program_(program), subject_(subject), request_(request) {}

  std::optional<Slots> find() {
    const std::optional<std::int64_t> longest = known_bound();
    if (can_unroll(program_)) {
      const std::optional<Outcome> exact =
          longest ? unroll(program_, subject_, request_, *longest, step_.budget())
                  : unroll_window();
      if (exact) return step_.decide(exact->matches) ? std::optional(exact->slots) : std::nullopt;
    } else if (longest) {
      request_.from = step_.enumerate(request_.from);
      return backtrack(program_, ForkingSubject(step_, subject_), request_, step_.budget());
    }
    return outline_match(step_, program_, subject_, request_);
  }

 private:
  std::optional<std::int64_t> known_bound() {
    const Interval range = step_.bounds(subject_.end());
    const bool is_narrow = range.is_at_most(range.lower.value_or(0) + kWidestVariation);
    return is_narrow && range.is_at_most(kLongestUnrolled) ? range.upper : std::nullopt;
  }

  std::optional<Outcome> unroll_window() {
    const auto at = [&](const Int& start) {
      return unroll_at(program_, subject_, request_, start, step_.budget());
    };
    const bool moves_on = request_.mode == Mode::kSearch && !program_.is_anchored();
    if (reach_of(program_.root()) > (moves_on ? kWidestMovingWindow : kWidestWindow)) {
      return std::nullopt;
    }
    if (!moves_on) return at(request_.from);
    bool is_too_large = false;
    const Int start = first_where(step_, request_.from, subject_.end() + 1, [&](const Int& place) {
      const std::optional<Outcome> outcome = at(place);
      is_too_large = is_too_large || !outcome;
      return outcome ? outcome->matches : Bool(false);
    });
    std::optional<Outcome> first = is_too_large ? std::nullopt : at(start);
    if (first) first->matches = start <= subject_.end();
    return first;
  }

  Step& step_;
  const Program& program_;
  const SymbolicSubject& subject_;
  Request request_;
};

}  // namespace

std::optional<Slots> find_slots(Step& step, const Program& program, const Text& text,
                                const Int& end, const Request& request) {
  if (!step.decide(request.from <= end)) {
    if (request.mode != Mode::kMatch || program.root().width.least > 0) return std::nullopt;
    step.unsupported("an empty match from a pos beyond endpos is not modelled");
  }
  if (const auto* letters = text.letters().packed();
      letters && request.from.is_immediate() && end.is_immediate()) {
    const ConstantSubject subject(std::u32string_view(*letters).substr(0, end.immediate()));
    return backtrack(program, subject, request, step.budget());
  }
  return SymbolicMatcher(step, program, SymbolicSubject(text, end), request).find();
}

std::optional<Value> text_of_group(Step& step, const Program& program, const Text& text,
                                   std::uint32_t group, const Int& start, const Int& end) {
  if (start.is_constant() && end.is_constant()) {
    if ((end < 0).is_true()) return std::nullopt;
    if (text.letters().packed()) return text.part(start, end);
  }
  if (!program.always_captures(group) && !step.decide(end >= 0)) return std::nullopt;
  // The match implies all this, but said of the group itself it spares the solver much work.
  const Extent width = program.groups()[group].width.value_or(Extent());
  const Int size = width.is_fixed() ? Int(width.least) : end - start;
  step.define(start >= 0 && width.admits(size) && start + size <= text.size());
  const Text captured(step, text.part(start, start + size));
  step.define(captured.all([&](const Int& letter) { return program.may_capture(group, letter); }));
  return captured.value();
}

}  // namespace everypath::sre
