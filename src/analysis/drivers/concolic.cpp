#include "analysis/drivers/concolic.h"

#include <algorithm>
#include <random>
#include <utility>

#include "analysis/inputs/given_input.h"
#include "support/ranges.h"
#include "unparse/witnesses/assignment.h"
#include "unparse/witnesses/sampling.h"

namespace everypath {
namespace {

constexpr unsigned kSizeOfFirstInput = 3;

}  // namespace

ConcolicGuide::ConcolicGuide(Session& session, const Subject& subject,
                             std::vector<const SymbolicInput*> roots, std::uint64_t seed)
    : solver_(session.machine.solver()), roots_(std::move(roots)) {
  std::mt19937_64 random(seed);
  std::vector<const SymbolicInput*> left_out = roots_;
  std::erase_if(left_out, [&](const SymbolicInput* root) {
    return contains(session.options.arguments, root->root().name, &result::Binding::name);
  });
  input_ = given_input(session, subject, roots_, session.options.arguments,
                       random_model(left_out, random, kSizeOfFirstInput));
}

void ConcolicGuide::lead(Policy& policy, Options::Nonlinear nonlinear) {
  policy.guide = this;
  policy.pins_operands = nonlinear == Options::Nonlinear::kConcretize;
}

const Model* ConcolicGuide::input_on(const Path& path) {
  if (unsolved_ && path.shared_size(*unsolved_) == unsolved_->size()) return nullptr;
  const auto holds = [&](const Fact& fact) { return input_.satisfies(fact.condition); };
  if (!std::ranges::all_of(path.facts(path.shared_size(satisfied_)), holds)) {
    const std::optional<Model> nearest = nearest_model(solver_, path, roots_, input_);
    if (!nearest) {
      unsolved_ = path;
      return nullptr;
    }
    input_ = *nearest;
  }
  satisfied_ = path;
  return &input_;
}

}  // namespace everypath
