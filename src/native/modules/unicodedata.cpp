#include <utf8proc.h>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/sequences/sequence.h"
#include "native/arguments.h"
#include "native/modules/modules.h"
#include "support/ucd/ucd.h"
#include "support/utf8.h"

namespace everypath {
namespace {

const ucd::Character& character_in(Step& step, std::string_view version, char32_t code) {
  const ucd::Character* character = ucd::character(version, code);
  if (character == nullptr) step.unsupported("Unicode {} is not modelled", version);
  return *character;
}

Value character_properties(Step& step, Arguments arguments) {
  const auto code = static_cast<char32_t>(machine_int(step, arguments[1]));
  const ucd::Character& found = character_in(step, octets_of(step, arguments[0]), code);
  const auto if_any = [](int digit) { return digit < 0 ? Value::none() : Value(Int(digit)); };
  return make_tuple({make_str(found.category), make_str(found.bidirectional),
                     make_str(found.east_asian_width), Int(found.combining),
                     Int(found.is_mirrored ? 1 : 0), if_any(found.decimal), if_any(found.digit),
                     found.numeric ? Value::of_double(*found.numeric) : Value::none(),
                     Bool(found.is_named)});
}

Value character_name(Step& step, Arguments arguments) {
  return make_str(ucd::name_of(static_cast<char32_t>(machine_int(step, arguments[0]))));
}

Value character_named(Step& step, Arguments arguments) {
  const std::optional<char32_t> code = ucd::code_named(octets_of(step, arguments[0]));
  return code ? Value(Int(*code)) : Value::none();
}

Value text_with_alias(Step& step, Arguments arguments) {
  const std::optional<ucd::Alias> alias = ucd::alias_named(octets_of(step, arguments[0]));
  return alias ? make_tuple({make_str(alias->text), Int(alias->since)}) : Value::none();
}

std::u32string normal_form(std::u32string_view text, utf8proc_option_t options) {
  const std::string utf8 = encode_utf8(text);
  const auto* octets = reinterpret_cast<const utf8proc_uint8_t*>(utf8.data());
  const std::ptrdiff_t room = utf8proc_decompose(octets, std::ssize(utf8), nullptr, 0, options);
  std::vector<utf8proc_int32_t> codes(static_cast<std::size_t>(room));
  utf8proc_decompose(octets, std::ssize(utf8), codes.data(), room, options);
  return {codes.begin(), codes.begin() + utf8proc_normalize_utf32(codes.data(), room, options)};
}

/// It composes with nothing, but utf8proc takes it for a syllable's empty last part.
constexpr char32_t kBeforeFirstTail = 0x11A7;

/// Normalization is stable: all versions that have some characters treat them alike. So utf8proc
/// can do the stretches between those that `version` lacks, which stay as they are.
Value constant_normal_form(Step& step, Arguments arguments) {
  const std::string version = octets_of(step, arguments[0]);
  const std::string form = octets_of(step, arguments[1]);
  const auto options = static_cast<utf8proc_option_t>(
      UTF8PROC_STABLE | (form.ends_with('C') ? UTF8PROC_COMPOSE : UTF8PROC_DECOMPOSE) |
      (form.starts_with("NFK") ? UTF8PROC_COMPAT : 0));
  const std::u32string text = constant_letters(step, arguments[2]).value();
  std::u32string result;
  std::u32string stretch;
  for (const char32_t code : text) {
    const auto number = static_cast<utf8proc_int32_t>(code);
    if (!character_in(step, version, code).is_assigned() || !utf8proc_codepoint_valid(number) ||
        code == kBeforeFirstTail) {
      result += normal_form(stretch, options) + code;
      stretch.clear();
    } else if (utf8proc_category(number) == UTF8PROC_CATEGORY_CN) {
      step.unsupported("normalizing U+{:04X} is not modelled, as it is newer than Unicode {}",
                       number, utf8proc_unicode_version());
    } else {
      stretch += code;
    }
  }
  return make_str(result + normal_form(stretch, options));
}

constexpr std::array kUnicodedataIntrinsics{
    Native{"character_properties", character_properties, 2, 2},
    Native{"character_name", character_name, 1, 1},
    Native{"character_named", character_named, 1, 1},
    Native{"text_with_alias", text_with_alias, 1, 1},
    Native{"constant_normal_form", constant_normal_form, 3, 3},
};

}  // namespace

Natives unicodedata_intrinsics() { return kUnicodedataIntrinsics; }

}  // namespace everypath
