#include "analysis/subject/assumptions.h"

#include <algorithm>

namespace everypath {
namespace {

std::size_t mutable_places(const SymbolicType& type, std::size_t copies = 1) {
  const bool is_container =
      type.form == SymbolicType::Form::kSequence || type.form == SymbolicType::Form::kTable;
  std::size_t count =
      type.kind >= Kind::kList && type.form != SymbolicType::Form::kConstant ? copies : 0;
  for (const SymbolicTypeRef& part : type.parts) {
    const std::size_t inner = mutable_places(*part, is_container ? 2 : copies);
    count = type.form == SymbolicType::Form::kUnion ? std::max(count, inner) : count + inner;
  }
  return count;
}

/// Whether a caller could pass a lasting object in a value of that type.
bool has_place_for(const SymbolicType& type, const LastingData& data) {
  return (data.kinds_of_objects.contains(type.kind) &&
          type.form != SymbolicType::Form::kConstant) ||
         std::ranges::any_of(
             type.parts, [&](const SymbolicTypeRef& part) { return has_place_for(*part, data); });
}

}  // namespace

std::string guesses_among(const std::set<std::string>& assumptions) {
  std::string guesses;
  for (const std::string& assumption : assumptions) {
    if (!assumption.ends_with(kByAGuess)) continue;
    if (!guesses.empty()) guesses += ", ";
    guesses += assumption.substr(0, assumption.size() - kByAGuess.size());
  }
  return guesses;
}

std::vector<std::string> standing_assumptions(const Subject& subject) {
  std::vector<std::string> assumptions;
  assumptions.emplace_back("no size limit of CPython is hit");
  std::size_t mutable_inputs = 0;
  for (const Input& input : subject.inputs)
    mutable_inputs += input.is_used ? mutable_places(*input.type) : 0;
  if (mutable_inputs > 1) assumptions.emplace_back("the inputs do not alias each other");
  if (subject.lasting_data.exists) assumptions.emplace_back("globals are as the import left them");
  const auto may_be_global = [&](const Input& input) {
    return has_place_for(*input.type, subject.lasting_data);
  };
  if (std::ranges::any_of(subject.inputs, may_be_global))
    assumptions.emplace_back("no input shares an object with a global");
  return assumptions;
}

}  // namespace everypath
