#include "cli/cache/key.h"

#include <filesystem>
#include <functional>
#include <type_traits>

#include "cli/io/files.h"
#include "environment/digest.h"
#include "environment/interpreter.h"
#include "workers/codec.h"

namespace cereal {

template <typename Archive>
void save(Archive& archive, const std::filesystem::path& path) {
  archive(path.native());
}

}  // namespace cereal

namespace everypath::cli {
namespace {

template <typename Field>
constexpr bool kIsHook = std::is_pointer_v<Field>;
template <typename Signature>
constexpr bool kIsHook<std::function<Signature>> = true;

template <typename Field>
std::string encode_unless_hook(const Field& field) {
  if constexpr (kIsHook<Field>) {
    return "";
  } else {
    return workers::encode(field);
  }
}

}  // namespace

std::string key_of(const Target& target, Options options, const environment::Interpreter* python) {
  options.jobs = 1;
  if (options.inputs.empty() && options.arguments.empty()) options.shared_by_targets = false;
  // Results hold paths from the working directory.
  std::string bytes = workers::encode(target) + workers::encode(absolute_path("."));
  const auto add = [&](const auto&... fields) { ((bytes += encode_unless_hook(fields)), ...); };
  workers::with_fields(options, add);  // so that a new option cannot be forgotten
  if (python) bytes += workers::encode(*python);
  return environment::digest_of(bytes);
}

}  // namespace everypath::cli
