#include "solver/search/sampling.h"

#include <array>
#include <cmath>
#include <limits>
#include <random>
#include <utility>
#include <vector>

#include "solver/search/survey.h"
#include "term/evaluation/evaluator.h"

namespace everypath {
namespace {

/// Proposes values. The same facts always get the same proposals.
class Proposals {
 public:
  explicit Proposals(std::span<const Bool> facts) {
    visit_subterms(std::vector<Term>(facts.begin(), facts.end()), [&](const Term& part) {
      for (const Term& operand : operands_of(part)) {
        if (operand.is_constant() && op_of(part) != Op::kApply) constants_.push_back(operand);
      }
      return true;
    });
  }

  template <typename Items>
  const auto& one_of(const Items& items) {
    return items[pick(items.size())];
  }
  std::size_t pick(std::size_t count) { return random_() % count; }

  /// `neighbour` is the present value of some unknown.
  Term value_for(Sort sort, const Term& neighbour) {
    if (sort == Sort::kBool) return Bool(pick(2) == 0);
    const Term& base =
        pick(2) == 0 || neighbour.sort() == Sort::kBool ? one_of(constants_) : neighbour;
    if (sort == Sort::kFloat) {
      const Float real = base.sort() == Sort::kFloat ? Float(base) : to_float(Int(base));
      return Float(float_near(*real.known()));
    }
    return integer_near(base.sort() == Sort::kInt ? Int(base)
                                                  : round_to_int(Float(base), Rounding::kFloor));
  }

 private:
  Int integer_near(const Int& base) {
    const Int small = Int(pick(33)) - 12;
    const Int power = std::int64_t{1} << pick(pick(3) == 0 ? 62 : 12);
    return one_of(std::array{base, base + 1, base - 1, -base, base + small, base * small, small,
                             small, power, power - 1, power + 1, -power, base + power});
  }

  double float_near(double base) {
    using Limits = std::numeric_limits<double>;
    constexpr std::array kExtremes = {-0.0,
                                      1e16,
                                      1e300,
                                      Limits::denorm_min(),
                                      Limits::max(),
                                      Limits::infinity(),
                                      Limits::quiet_NaN()};
    const double small = (static_cast<double>(pick(41)) - 16) / 4;
    const double sign = pick(2) == 0 ? 1 : -1;
    // Plain numbers come first, because they make the better counterexamples.
    if (++floats_ > kPlainFloats && pick(6) == 0) {
      return pick(3) == 0 ? std::nextafter(base, sign * HUGE_VAL) : sign * one_of(kExtremes);
    }
    return one_of(std::array{base, -base, base + sign, base + small, base * small, base / 2, small,
                             std::round(small), small / 10, small * 100});
  }

  static constexpr int kPlainFloats = 40;

  std::vector<Term> constants_ = {Int(0), Int(1)};
  std::minstd_rand random_;  // NOLINT(cert-msc51-cpp): runs must repeat
  int floats_ = 0;
};

std::vector<Bool> violated_by(const Model& model, std::span<const Bool> facts) {
  Evaluator evaluator(model);
  std::vector<Bool> violated;
  for (const Bool& fact : facts) {
    if (!evaluator.satisfies(fact)) violated.push_back(fact);
  }
  return violated;
}

/// Reads a model and notes what it was asked.
class Excerpt : public Valuation {
 public:
  explicit Excerpt(const Model& source) : source_(source) {}

  [[nodiscard]] Term value_of(const Term& unknown) const override {
    Term value = source_.evaluate(unknown);
    read_.assign(unknown, value);
    return value;
  }
  [[nodiscard]] const Model& read() const { return read_; }

 private:
  const Model& source_;
  mutable Model read_;
};

Model restricted_to(const Model& model, std::span<const Bool> facts) {
  const Excerpt excerpt(model);
  Evaluator evaluator(excerpt);
  for (const Bool& fact : facts) evaluator.evaluate(fact);
  return excerpt.read();
}

}  // namespace

std::optional<Model> sample(std::span<const Bool> facts, const Model& start,
                            const Knowledge& knowledge, std::size_t work, Budget& budget) {
  const std::vector<Term> applications = applications_in(facts);
  Proposals proposals(facts);
  Model model = start;
  std::vector<Bool> violated = violated_by(model, facts);
  for (std::size_t steps = work / count_nodes(facts); steps > 0 && !violated.empty(); --steps) {
    budget.tick();
    const Term target = proposals.one_of(applications_in(proposals.one_of(violated)));
    const Term neighbour = model.evaluate(proposals.one_of(applications));
    if (!neighbour.is_constant()) break;
    Term value = proposals.value_for(target.sort(), neighbour);
    if (target.sort() == Sort::kInt && !is_within(value, knowledge.interval_of(Int(target))))
      continue;

    Model next = model;
    next.assign(target, std::move(value));
    std::vector<Bool> still_violated = violated_by(next, facts);
    // Now and then a step back leads out of a dead end.
    const std::size_t tolerance = proposals.pick(16) == 0 ? 1 : 0;
    if (still_violated.size() > violated.size() + tolerance) continue;
    model = std::move(next);
    violated = std::move(still_violated);
  }
  if (!violated.empty()) return std::nullopt;
  return restricted_to(model, facts);
}

}  // namespace everypath
