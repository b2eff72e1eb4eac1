// Choosing among the models of a path, by asking for more and more of what is wished.

#include <cstdint>
#include <optional>
#include <utility>

#include "solver/solver.h"
#include "term/inspect.h"

namespace everypath {
namespace {

/// A path with a model, to which conditions are added for as long as they leave it one.
class Narrowing {
 public:
  Narrowing(Solver& solver, Path path) : solver_(solver), path_(std::move(path)) {
    Answer answer = solver_.check(path_, true);
    model_ = std::move(answer.model);
    if (model_) path_ = path_.with_model(*model_);
    for (const Fact& fact : path_.facts()) {
      if ((features_of(fact.condition) & kHasFloat) != 0) z3_price_ = kFloatPrice;
    }
  }

  [[nodiscard]] const std::optional<Model>& model() const { return model_; }

  /// Adds the condition and returns true, if a model with it is found.
  bool require(const Bool& condition) {
    if (!model_->satisfies(condition)) {
      if (allowance_ <= 0) return false;
      const std::uint64_t z3_queries_before = solver_.statistics().z3_queries;
      Answer answer = solver_.check(path_, condition);
      if (solver_.statistics().z3_queries != z3_queries_before) allowance_ -= z3_price_;
      if (answer.status == Satisfiability::kUnknown) allowance_ -= kUnknownPrice;
      if (!answer.model) return false;
      model_ = std::move(answer.model);
    }
    path_ = path_.with(condition).with_model(*model_);
    return true;
  }

  void bring_near_zero(const Int& objective) {
    if (!model_->evaluate(objective).is_constant()) return;
    const auto magnitude = [&] { return abs(model_->evaluate(objective)); };
    // No magnitude below `least` is possible, and the model's is.
    Int least = abs(Int(solver_.bounds(path_, objective).nearest_to_zero()));
    Int stride = 0;
    for (int round = 0; round < kMaxRounds && (least < magnitude()).is_true(); ++round) {
      const Int limit = least + min(stride, floor_div(magnitude() - least, 2));
      if (!require(-limit <= objective && objective <= limit)) least = limit + 1;
      stride = min(stride * stride + 1, magnitude());
    }
    if (const Int best = magnitude(); !require(objective == best)) require(objective == -best);
  }

 private:
  // What queries cost of the allowance. Those that the cheap deciders answer are free.
  static constexpr int kAllowance = 400;
  static constexpr int kFloatPrice = 100;
  static constexpr int kUnknownPrice = 200;
  static constexpr int kMaxRounds = 160;

  Solver& solver_;
  Path path_;
  std::optional<Model> model_;
  int allowance_ = kAllowance;
  int z3_price_ = 1;
};

}  // namespace

std::optional<Model> Solver::smallest(const Path& path, std::span<const Int> objectives) {
  Narrowing narrowing(*this, path);
  if (!narrowing.model()) return std::nullopt;
  for (const Int& objective : objectives) narrowing.bring_near_zero(objective);
  return narrowing.model();
}

std::optional<Model> Solver::prefer(const Path& path, std::span<const Bool> wishes) {
  Narrowing narrowing(*this, path);
  if (!narrowing.model()) return std::nullopt;
  for (const Bool& wish : wishes) narrowing.require(wish);
  return narrowing.model();
}

}  // namespace everypath
