#include "analysis/subject/failures/misfits.h"

#include <algorithm>
#include <array>
#include <string>

#include "model/type.h"

namespace everypath {
namespace {

bool mentions(std::string_view message, std::string_view phrase) {
  return message.find(phrase) != std::string_view::npos;
}

}  // namespace

bool may_blame_a_guess(std::string_view message, const Trial& trial) {
  const auto is_guessed = [](const Witness& part) {
    return part.basis >= SymbolicType::Basis::kGuessed;
  };
  // A guessed function or object may be the one that is called wrongly.
  if (trial.any_part([&](const Witness& part) {
        return is_guessed(part) && part.type->kind >= Kind::kFunction;
      }))
    return true;
  constexpr std::array<std::string_view, 3> kArity{
      "keyword argument", "required positional argument", " positional arguments but "};
  if (std::ranges::any_of(kArity,
                          [&](std::string_view phrase) { return mentions(message, phrase); }))
    return trial.any_part(
        [&](const Witness& part) { return is_guessed(part) && !part.parts.empty(); });
  // Only these name both operands, so that nothing else can be at fault.
  if (!message.starts_with("can only concatenate") && !message.starts_with("unsupported operand"))
    return true;
  return trial.any_part([&](const Witness& part) {
    const Kind kind = part.constant.is_bound() ? part.constant.kind() : part.type->kind;
    // Arithmetic and `len` make numbers of anything.
    const bool is_number = mentions(message, "int") || mentions(message, "float");
    return is_guessed(part) && (is_number || kind < Kind::kNone || kind > Kind::kDict ||
                                mentions(message, behaviour_of(Value(kind, Ref{0})).name()));
  });
}

}  // namespace everypath
