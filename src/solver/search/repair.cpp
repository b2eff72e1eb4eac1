#include "solver/search/repair.h"

#include <cstddef>
#include <optional>

#include "solver/search/survey.h"

namespace everypath {
namespace {

constexpr std::size_t kMaxRepairs = 3;
constexpr std::size_t kMaxApplicationsTried = 16;

/// Where the subject of a comparison would meet its limit if it were linear in `application`.
std::optional<Int> linear_root(const Term& atom, const Int& application, const Model& model) {
  if (op_of(atom) != Op::kAtMost && op_of(atom) != Op::kEqual) return std::nullopt;
  const Int subject(operands_of(atom)[0]);
  const Int present = model.evaluate(application);
  Model stepped = model;
  stepped.assign(application, present + 1);
  const Int value = model.evaluate(subject);
  const Int next = stepped.evaluate(subject);
  if (!value.is_constant() || !next.is_constant()) return std::nullopt;
  return present + floor_div(Int(operands_of(atom)[1]) - value, next - value);
}

std::vector<Int> values_to_try(const Term& atom, const Int& application, const Model& model,
                               const Interval& bounds) {
  const Int centre = linear_root(atom, application, model).value_or(model.evaluate(application));
  std::vector<Int> values = {centre, centre + 1, centre - 1, centre + 2, centre - 2};
  if (bounds.lower) values.emplace_back(*bounds.lower);
  if (bounds.upper) values.emplace_back(*bounds.upper);
  std::erase_if(values, [&](const Int& value) { return !is_within(value, bounds); });
  return values;
}

}  // namespace

std::vector<Bool> repairs_for(const Bool& conjunct, const Model& model, Knowledge& knowledge) {
  std::vector<Bool> repairs;
  std::size_t tried = 0;
  bool is_first_sure = false;  // to move nothing else, which could undo it
  for (const Term& term : applications_in(conjunct)) {
    if (term.sort() != Sort::kInt) continue;
    if ((repairs.size() >= kMaxRepairs && is_first_sure) || tried == kMaxApplicationsTried) break;
    const Int application(term);
    const Interval bounds = knowledge.interval_of(application);
    if (bounds.point() || !model.evaluate(application).is_constant()) continue;
    ++tried;
    Model mended = model;
    for (const Int& value : values_to_try(Literal(conjunct).atom, application, model, bounds)) {
      mended.assign(application, value);
      if (!mended.satisfies(conjunct)) continue;
      const bool goes_first = !is_first_sure && knowledge.has_room(application, value);
      repairs.insert(goes_first ? repairs.begin() : repairs.end(), application == value);
      is_first_sure = is_first_sure || goes_first;
      break;
    }
  }
  if (repairs.size() > kMaxRepairs) repairs.resize(kMaxRepairs);
  return repairs;
}

}  // namespace everypath
