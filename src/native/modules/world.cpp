#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "environment/files.h"
#include "environment/shipped_files.h"
#include "model/builtins.h"
#include "model/sequences/sequence.h"
#include "model/text/text.h"
#include "native/modules/modules.h"
#include "support/utf8.h"

namespace everypath {
namespace {

using environment::Shipment;

std::filesystem::path host_path(const Value& text) {
  return encode_utf8(constant_text(text).value_or(U""));
}

Value condition_is_certain(Step& step, Arguments arguments) {
  return Bool(step.entails(arguments[0].as_bool()));
}

Value scrub_text(Step& step, Arguments arguments) {
  const Int highest = arguments[1].as_int();
  const std::u32string excluded = constant_text(arguments[2]).value_or(U"");
  return Text(step, arguments[0]).mapped([&](const Int& letter) {
    Bool is_valid = letter <= highest && (letter < 0xD800 || letter > 0xDFFF);
    for (const char32_t each : excluded) is_valid = is_valid && letter != std::int64_t{each};
    return select(is_valid, letter, Int('?'));
  });
}

Value describe_shipped(Step& /*step*/, Arguments arguments) {
  const std::filesystem::path path = host_path(arguments[0]);
  const Shipment shipment = environment::shipment_of(path);
  if (shipment == Shipment::kNone) return Value::none();
  const std::string_view kind = environment::is_file(path)     ? "file"
                                : environment::is_folder(path) ? "folder"
                                                               : "missing";
  return make_tuple({make_str(kind), Bool(shipment == Shipment::kReference)});
}

Value read_shipped(Step& step, Arguments arguments) {
  const std::filesystem::path path = host_path(arguments[0]);
  if (environment::shipment_of(path) == Shipment::kNone)
    step.unsupported("{} cannot be read", path.string());
  const std::optional<std::string> content = environment::bytes_of(path);
  if (!content)
    step.unsupported("{} cannot be read, or is over the limit of 16 MiB", path.string());
  return make_bytes(*content);
}

Value list_shipped(Step& /*step*/, Arguments arguments) {
  const std::filesystem::path folder = host_path(arguments[0]);
  std::vector<Value> names;
  for (const std::string& name :
       environment::names_in(folder, "", host_path(arguments[1]).native())) {
    if (name != "__pycache__" && environment::shipment_of(folder / name) != Shipment::kNone)
      names.push_back(make_str(name));
  }
  return make_tuple(std::move(names));
}

constexpr std::array kWorldIntrinsics{
    Native{"is_certain", condition_is_certain, 1, 1}, Native{"scrub", scrub_text, 3, 3},
    Native{"shipped_kind", describe_shipped, 1, 1},   Native{"shipped_content", read_shipped, 1, 1},
    Native{"shipped_names", list_shipped, 2, 2},
};

}  // namespace

Natives world_intrinsics() { return kWorldIntrinsics; }

}  // namespace everypath
