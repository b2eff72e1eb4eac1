#include "native/arguments.h"

#include <utility>

#include "model/sequences/sequence.h"

namespace everypath {

std::optional<std::u32string> constant_letters(Step& step, const Value& text) {
  if (std::optional<std::u32string> listed = constant_text(text)) return listed;
  // The likes of `bytes(range(9))` are not listed.
  const Sequence items = items_of(step, text);
  const std::optional<std::int64_t> size = items.size().small();
  if (!size) return std::nullopt;
  std::u32string letters;
  for (std::int64_t at = 0; at < *size; ++at) {
    step.budget().tick();
    const std::optional<std::int64_t> code = items.at(step, at).as_int().small();
    if (!code) return std::nullopt;
    letters += static_cast<char32_t>(*code);
  }
  return letters;
}

std::optional<std::string> constant_octets(Step& step, const Value& text) {
  const std::optional<std::u32string> letters = constant_letters(step, text);
  if (!letters) return std::nullopt;
  return std::string(letters->begin(), letters->end());
}

std::string octets_of(Step& step, const Value& text) {
  std::optional<std::string> octets = constant_octets(step, text);
  if (!octets) step.unsupported("this operation on symbolic text is not modelled");
  return std::move(*octets);
}

std::int64_t machine_int(Step& step, const Value& number) {
  const std::optional<std::int64_t> small = step.enumerate(number.as_int()).small();
  if (!small) step.raise(Error::kOverflowError, "Python int too large to convert to C long");
  return *small;
}

}  // namespace everypath
