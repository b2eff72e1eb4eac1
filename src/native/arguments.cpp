#include "native/arguments.h"

#include <utility>

#include "model/sequence.h"

namespace everypath {

std::optional<std::string> constant_octets(const Value& text) {
  const std::optional<std::u32string> letters = constant_text(text);
  if (!letters) return std::nullopt;
  return std::string(letters->begin(), letters->end());
}

std::string octets_of(Step& step, const Value& text) {
  std::optional<std::string> octets = constant_octets(text);
  if (!octets) step.unsupported("this operation on symbolic text is not modelled");
  return std::move(*octets);
}

std::int64_t machine_int(Step& step, const Value& number) {
  const std::optional<std::int64_t> small = step.enumerate(number.as_int()).small();
  if (!small) step.raise(Error::kOverflowError, "Python int too large to convert to C long");
  return *small;
}

}  // namespace everypath
