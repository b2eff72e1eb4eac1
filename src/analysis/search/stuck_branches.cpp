#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/fuzzing/fuzzer.h"
#include "analysis/search/strategies.h"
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

bool may_be(const SymbolicType& declared, const Witness& witness) {
  const SymbolicType& type = declared.resolved();
  return &type == witness.type.get() ||
         (type.form == SymbolicType::Form::kUnion &&
          std::ranges::any_of(
              type.parts, [&](const SymbolicTypeRef& option) { return may_be(*option, witness); }));
}

/// The reverse of `witness_at`. False if it has a table with entries, or is too long.
bool assign_witness(Model& model, const SymbolicInput& place, const std::vector<Int>& indices,
                    const Witness& witness) {
  const SymbolicType& type = place.type();
  if (type.form == SymbolicType::Form::kUnion) {
    const auto option = std::ranges::find_if(
        type.parts, [&](const SymbolicTypeRef& it) { return may_be(*it, witness); });
    if (option == type.parts.end()) return false;
    assign(model, place.option(indices), Int(option - type.parts.begin()));
    return assign_witness(model, place.part(static_cast<std::size_t>(option - type.parts.begin())),
                          indices, witness);
  }
  const Value& constant = witness.constant;
  if (type.form == SymbolicType::Form::kBool)
    assign(model, place.value(indices), constant.as_bool());
  if (type.form == SymbolicType::Form::kInt) assign(model, place.value(indices), constant.as_int());
  if (type.form == SymbolicType::Form::kFloat)
    assign(model, place.value(indices), constant.as_float());
  if (type.form != SymbolicType::Form::kSequence && type.form != SymbolicType::Form::kTable) {
    for (std::size_t at = 0; at < witness.parts.size(); ++at) {
      if (!assign_witness(model, place.part(at), indices, witness.parts[at])) return false;
    }
    return true;
  }
  const std::u32string letters = constant.is_bound() ? *constant_text(constant) : U"";
  const auto length = std::ssize(letters) + std::ssize(witness.parts);
  if (length > (type.form == SymbolicType::Form::kTable ? 0 : kLongestInARun)) return false;
  assign(model, place.length(indices), Int(length));
  for (std::size_t at = 0; std::cmp_less(at, length); ++at) {
    std::vector<Int> inner = indices;
    inner.emplace_back(static_cast<std::int64_t>(at));
    if (!letters.empty()) assign(model, place.part(0).value(inner), Int(std::int64_t{letters[at]}));
    if (letters.empty() && !assign_witness(model, place.part(0), inner, witness.parts[at]))
      return false;
  }
  return true;
}

/// Once the fuzzer has stalled, this follows its runs symbolically, one a turn, and asks the solver
/// for the nearest input that takes a side which no run has taken. The fuzzer goes on from there.
class StuckBranches final : public Strategy {
 public:
  StuckBranches(const SearchSetting& setting, fuzzing::Fuzzer& fuzzer)
      : setting_(setting), fuzzer_(fuzzer) {}

  [[nodiscard]] bool has_work() const override;
  void advance() override;

 private:
  [[nodiscard]] bool is_worth_solving(const State& other_side);

  const SearchSetting& setting_;
  fuzzing::Fuzzer& fuzzer_;
  std::unique_ptr<SearchProblem> problem_;
  std::map<std::pair<const ir::Code*, ir::Address>, unsigned> attempts_;
};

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
  const std::vector<const SymbolicInput*>& roots = problem_->roots();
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

}  // namespace

std::unique_ptr<Strategy> make_stuck_branches(const SearchSetting& setting,
                                              fuzzing::Fuzzer& fuzzer) {
  return std::make_unique<StuckBranches>(setting, fuzzer);
}

}  // namespace everypath
