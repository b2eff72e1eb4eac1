#include "solver/search/enumeration.h"

#include <optional>
#include <vector>

#include "solver/search/survey.h"
#include "term/evaluation/evaluator.h"

namespace everypath {
namespace {

/// Counts through the values of one unknown, like a wheel of an odometer.
struct Wheel {
  Term unknown;
  Int first;
  Int last;
  Int at = first;

  [[nodiscard]] Term value() const {
    if (unknown.sort() == Sort::kBool) return at != 0;
    return at;
  }
};

std::optional<Wheel> wheel_for(const Term& unknown, const Knowledge& knowledge) {
  if (!is_unknown(unknown) || unknown.sort() == Sort::kFloat) return std::nullopt;
  if (unknown.sort() == Sort::kBool) return Wheel{unknown, 0, 1};
  const Interval bounds = knowledge.interval_of(Int(unknown));
  if (!bounds.lower || !bounds.upper) return std::nullopt;
  return Wheel{unknown, *bounds.lower, *bounds.upper};
}

/// Moves to the next combination of values. Returns false after the last.
bool turn(std::vector<Wheel>& wheels, Model& model) {
  for (Wheel& wheel : wheels) {
    const bool carries = same(wheel.at, wheel.last);
    wheel.at = carries ? wheel.first : wheel.at + 1;
    model.assign(wheel.unknown, wheel.value());
    if (!carries) return true;
  }
  return false;
}

/// Nothing if the evaluation gives up. The newest facts are the likeliest to fail.
std::optional<bool> all_hold(std::span<const Bool> facts, const Model& model) {
  Evaluator evaluator(model);
  for (auto fact = facts.rbegin(); fact != facts.rend(); ++fact) {
    const std::optional<Term> value = evaluator.evaluate(*fact);
    if (!value) return std::nullopt;
    if (Bool(*value).is_false()) return false;
  }
  return true;
}

}  // namespace

Answer enumerate(std::span<const Bool> facts, const Knowledge& knowledge, std::size_t work,
                 Budget& budget) {
  if ((features_of_all(facts) & kHasBinder) != 0) return {};
  std::vector<Wheel> wheels;
  Model model;
  Int cost = count_nodes(facts);
  for (const Term& unknown : applications_in(facts)) {
    const std::optional<Wheel> wheel = wheel_for(unknown, knowledge);
    if (!wheel) return {};
    cost = cost * (wheel->last - wheel->first + 1);
    if ((cost > work).is_true()) return {};
    model.assign(unknown, wheel->value());
    wheels.push_back(*wheel);
  }
  do {
    budget.tick();
    const std::optional<bool> holds = all_hold(facts, model);
    if (!holds) return {};
    if (*holds) return {Satisfiability::kSat, model};
  } while (turn(wheels, model));
  return {Satisfiability::kUnsat};
}

}  // namespace everypath
