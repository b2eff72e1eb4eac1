#include "analysis/search/stuck_branches.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "ir/flow.h"
#include "model/sequences/sequence.h"
#include "unparse/witnesses/assignment.h"

namespace everypath {
namespace {

constexpr unsigned kMostAttemptsAtAPlace = 2;
constexpr std::uint32_t kMostForksOfARun = 200;
constexpr std::int64_t kLongestInARun = 32;

void assign(Model& model, const Term& unknown, Term constant) {
  if (!unknown.is_constant()) model.assign(unknown, std::move(constant));
}

bool may_be(const Shape& declared, const Witness& witness) {
  const Shape& shape = declared.resolved();
  return &shape == witness.shape.get() ||
         (shape.form == Shape::Form::kUnion &&
          std::ranges::any_of(shape.parts,
                              [&](const ShapeRef& option) { return may_be(*option, witness); }));
}

/// The reverse of `witness_at`. False if it has a table with entries, or is too long.
bool assign_witness(Model& model, const Origin& origin, const std::vector<Int>& indices,
                    const Witness& witness) {
  const Shape& shape = origin.shape();
  if (shape.form == Shape::Form::kUnion) {
    const auto option =
        std::ranges::find_if(shape.parts, [&](const ShapeRef& it) { return may_be(*it, witness); });
    if (option == shape.parts.end()) return false;
    assign(model, origin.option(indices), Int(option - shape.parts.begin()));
    return assign_witness(model,
                          origin.part(static_cast<std::size_t>(option - shape.parts.begin())),
                          indices, witness);
  }
  const Value& constant = witness.constant;
  if (shape.form == Shape::Form::kBool) assign(model, origin.value(indices), constant.as_bool());
  if (shape.form == Shape::Form::kInt) assign(model, origin.value(indices), constant.as_int());
  if (shape.form == Shape::Form::kFloat) assign(model, origin.value(indices), constant.as_float());
  if (shape.form != Shape::Form::kSequence && shape.form != Shape::Form::kTable) {
    for (std::size_t at = 0; at < witness.parts.size(); ++at) {
      if (!assign_witness(model, origin.part(at), indices, witness.parts[at])) return false;
    }
    return true;
  }
  const std::u32string letters = constant.is_bound() ? *constant_text(constant) : U"";
  const auto length = std::ssize(letters) + std::ssize(witness.parts);
  if (length > (shape.form == Shape::Form::kTable ? 0 : kLongestInARun)) return false;
  assign(model, origin.length(indices), Int(length));
  for (std::size_t at = 0; std::cmp_less(at, length); ++at) {
    std::vector<Int> inner = indices;
    inner.emplace_back(static_cast<std::int64_t>(at));
    if (!letters.empty())
      assign(model, origin.part(0).value(inner), Int(std::int64_t{letters[at]}));
    if (letters.empty() && !assign_witness(model, origin.part(0), inner, witness.parts[at]))
      return false;
  }
  return true;
}

}  // namespace

bool StuckBranches::has_work() const {
  return fuzzer_.has_stalled() && fuzzer_.has_unsolved_input();
}

bool StuckBranches::is_worth_solving(const State& other_side) {
  const Frame* frame = other_side.frame.get();
  while (frame && frame->routine->is_model()) frame = frame->caller.get();
  if (!frame ||
      (ir::is_conditional_jump(frame->instruction().opcode) && fuzzer_.has_gone_both_ways(*frame)))
    return false;
  return attempts_[{&frame->code(), frame->at}]++ < kMostAttemptsAtAPlace;
}

void StuckBranches::advance() {
  const Trial trial = fuzzer_.take_unsolved_input();
  if (!problem_) problem_ = setting_.make_problem(kLongestInARun);
  const std::vector<const Origin*>& roots = problem_->roots();
  Model input;
  std::size_t root = 0;
  for (const std::vector<Witness>* trees : {&trial.inputs, &trial.histories}) {
    for (const Witness& tree : *trees) {
      if (!assign_witness(input, *roots[root++], {}, tree)) return;
    }
  }

  Session& session = setting_.session;
  ConcolicGuide guide(session.machine.solver(), roots, input);
  Policy policy = problem_->policy();
  policy.bounds = {.forks = kMostForksOfARun, .steps = fuzzing::kStepsOfARun};
  guide.lead(policy, Options::Nonlinear::kConcretize);
  Search search(session.machine, problem_->script(), policy);
  search.add(problem_->start());
  search.next();
  // The last forks are the deepest that the fuzzer has come to.
  for (auto other = search.waiting().rbegin(); other != search.waiting().rend(); ++other) {
    if (!is_worth_solving(*other)) continue;
    if (const std::optional<Model> found =
            nearest_model(session.machine.solver(), other->path, roots, input))
      fuzzer_.adopt({setting_.subject, roots, *found});
  }
}

}  // namespace everypath
