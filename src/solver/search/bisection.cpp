#include "solver/search/bisection.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

/// How often it may go over as many terms as the fact has.
constexpr std::size_t kPassesOfBisection = 48;
constexpr std::size_t kLargestBisectedFact = 200'000;

bool compares_an_unknown(const Term& term) {
  return (op_of(term) == Op::kAtMost || op_of(term) == Op::kEqual) &&
         is_unknown(operands_of(term)[0]) && Int(operands_of(term)[1]).is_immediate();
}

std::int64_t limit_of(const Term& comparison) {
  return Int(operands_of(comparison)[1]).immediate();
}

/// The fact, given that `unknown` lies within `range`.
Bool restricted(const Bool& fact, const Int& unknown, const Interval& range) {
  const auto settle = [&](const Term& part) -> std::optional<Term> {
    if (!compares_an_unknown(part)) return std::nullopt;
    if (!same(operands_of(part)[0], unknown)) return part;
    const std::int64_t limit = limit_of(part);
    if (range.is_at_least(limit + 1)) return Bool(false);
    if (op_of(part) == Op::kAtMost) return range.is_at_most(limit) ? Bool(true) : part;
    if (range.is_at_most(limit - 1)) return Bool(false);
    return range.point() ? Bool(true) : part;
  };
  return Bool(rewrite(fact, {.before = settle}));
}

class Bisection {
 public:
  Bisection(const Knowledge& knowledge, Budget& budget) : knowledge_(knowledge), budget_(budget) {}

  std::optional<Cases> run(const Bool& fact) && {
    visit(fact);
    return has_failed_ && found_.conditions.empty() ? std::nullopt
                                                    : std::optional(std::move(found_));
  }

 private:
  struct Side {
    Int unknown;
    Interval range;
  };

  /// Those in the fact, from the left. None if it speaks of an unknown in any other way.
  std::vector<Term> comparisons_in(const Bool& fact) {
    std::vector<Term> comparisons;
    std::size_t terms = 0;
    bool is_fit = true;
    visit_subterms(fact, [&](const Term& part) {
      is_fit = is_fit && ++terms <= kLargestBisectedFact && op_of(part) != Op::kApply &&
               op_of(part) != Op::kVariable;
      if (!compares_an_unknown(part)) return is_fit;
      comparisons.push_back(part);
      return false;
    });
    if (allowed_ == 0) allowed_ = kPassesOfBisection * terms;
    spent_ += terms;
    return is_fit && spent_ <= allowed_ ? comparisons : std::vector<Term>();
  }

  [[nodiscard]] Interval range_of_unknown(const Int& unknown) const {
    const auto latest = std::find_if(box_.rbegin(), box_.rend(),
                                     [&](const Side& side) { return same(side.unknown, unknown); });
    return latest == box_.rend() ? knowledge_.interval_of(unknown) : latest->range;
  }

  void visit(const Bool& fact) {
    if (fact.is_false() || !found_.are_exhaustive) return;
    if (fact.is_true()) return add_box();
    budget_.tick();
    const std::vector<Term> comparisons = comparisons_in(fact);
    if (comparisons.empty()) {
      has_failed_ = true;
      found_.are_exhaustive = false;
      return;
    }
    const Int unknown(operands_of(comparisons[0])[0]);
    std::vector<std::int64_t> limits;
    for (const Term& each : comparisons) {
      if (same(operands_of(each)[0], unknown)) limits.push_back(limit_of(each));
    }
    const auto median = limits.begin() + (std::ssize(limits) / 2);
    std::ranges::nth_element(limits, median);
    const Interval whole = range_of_unknown(unknown);
    for (const Interval& part : {Interval{*median, *median}, Interval{std::nullopt, *median - 1},
                                 Interval{*median + 1, std::nullopt}}) {
      const Interval range = intersection(whole, part);
      if (range.is_empty() || !found_.are_exhaustive) continue;
      box_.push_back({unknown, range});
      visit(restricted(fact, unknown, range));
      box_.pop_back();
    }
  }

  void add_box() {
    if (found_.conditions.size() == Cases::kMost) {
      found_.are_exhaustive = false;
      return;
    }
    std::vector<Bool> bounds;
    for (const auto& [unknown, range] : box_) {
      if (range.lower) bounds.push_back(unknown >= *range.lower);
      if (range.upper) bounds.push_back(unknown <= *range.upper);
    }
    found_.conditions.push_back(conjunction(bounds));
  }

  const Knowledge& knowledge_;
  Budget& budget_;
  std::vector<Side> box_;  // a later side of one unknown lies inside an earlier one
  Cases found_;
  std::size_t allowed_ = 0;
  std::size_t spent_ = 0;
  bool has_failed_ = false;
};

}  // namespace

std::optional<Cases> cases_by_bisection(const Bool& fact, const Knowledge& knowledge,
                                        Budget& budget) {
  return Bisection(knowledge, budget).run(fact);
}

}  // namespace everypath
