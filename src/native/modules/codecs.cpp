#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "model/sequences/sequence.h"
#include "native/arguments.h"
#include "native/modules/modules.h"
#include "support/utf8.h"

namespace everypath {
namespace {

Value is_constant_text(Step& step, Arguments arguments) {
  return Bool(packed_text(arguments[0]) || constant_letters(step, arguments[0]));
}

Value constant_to_utf8(Step& step, Arguments arguments) {
  const std::optional<std::u32string> text = constant_letters(step, arguments[0]);
  const auto is_valid = [](char32_t code) {
    return utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(code));
  };
  if (!text || !std::ranges::all_of(*text, is_valid)) return Value::none();
  return make_bytes(encode_utf8(*text));
}

Value constant_from_utf8(Step& step, Arguments arguments) {
  const std::string data = constant_octets(step, arguments[0]).value_or("");
  const auto* octets = reinterpret_cast<const utf8proc_uint8_t*>(data.data());
  std::u32string text;
  std::ptrdiff_t at = 0;
  while (at < std::ssize(data)) {
    utf8proc_int32_t code = 0;
    const std::ptrdiff_t length = utf8proc_iterate(octets + at, std::ssize(data) - at, &code);
    if (length < 0) break;
    text += static_cast<char32_t>(code);
    at += length;
  }
  return make_tuple({make_str(text), Int(at)});
}

constexpr std::array kCodecsIntrinsics{
    Native{"is_constant_text", is_constant_text, 1, 1},
    Native{"constant_to_utf8", constant_to_utf8, 1, 1},
    Native{"constant_from_utf8", constant_from_utf8, 1, 1},
};

}  // namespace

Natives codecs_intrinsics() { return kCodecsIntrinsics; }

}  // namespace everypath
