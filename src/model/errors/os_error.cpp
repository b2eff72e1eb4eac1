#include "model/errors/os_error.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "model/classes/hierarchy.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

/// By the numbers of Linux.
constexpr auto kOsErrorSubclasses = std::to_array<std::pair<int, std::string_view>>({
    {1, "PermissionError"},
    {2, "FileNotFoundError"},
    {3, "ProcessLookupError"},
    {4, "InterruptedError"},
    {10, "ChildProcessError"},
    {11, "BlockingIOError"},
    {13, "PermissionError"},
    {17, "FileExistsError"},
    {20, "NotADirectoryError"},
    {21, "IsADirectoryError"},
    {32, "BrokenPipeError"},
    {103, "ConnectionAbortedError"},
    {104, "ConnectionResetError"},
    {108, "BrokenPipeError"},
    {110, "TimeoutError"},
    {111, "ConnectionRefusedError"},
    {114, "BlockingIOError"},
    {115, "BlockingIOError"},
});

constexpr std::size_t kFileNameAt = 2;
constexpr std::size_t kOtherFileNameAt = 4;

bool has_error_number(Values arguments) {
  return arguments.size() >= 2 && arguments.size() <= kOtherFileNameAt + 1;
}

}  // namespace

bool is_os_error_class(Step& step, const Value& type) {
  return is_subclass(step, type, Value(*find_exception_type("OSError")));
}

bool is_os_error_field(Name name) {
  return name == "errno" || name == "strerror" || name == "filename" || name == "filename2";
}

bool is_filled_by_init(Step& step, const Value& type) {
  return find_override(step, type, "__init__").is_bound() &&
         !find_override(step, type, "__new__").is_bound();
}

Value os_error_class(Step& step, const Value& type, Values arguments) {
  if (!has_error_number(arguments) || !is_exactly(type, *find_exception_type("OSError")))
    return type;
  const Value number = payload_of(step, arguments[0]);
  if (!number.is(Kind::kInt) && !number.is(Kind::kBool)) return type;
  const auto* found = std::ranges::find_if(kOsErrorSubclasses, [&](const auto& row) {
    return step.decide(as_index(step, number) == row.first);
  });
  return found == kOsErrorSubclasses.end() ? type
                                           : Value(*find_exception_type(Name(found->second)));
}

void fill_os_error(const Value& type, Values arguments, Attributes& attributes) {
  const auto has = [&](std::size_t at) {
    return at < arguments.size() && !arguments[at].is_none();
  };
  if (has_error_number(arguments)) {
    attributes.set("errno", arguments[0]);
    attributes.set("strerror", arguments[1]);
    if (has(kFileNameAt) && arguments[kFileNameAt].is(Kind::kInt) &&
        is_exactly(type, *find_exception_type("BlockingIOError"))) {
      attributes.set("characters_written", arguments[kFileNameAt]);
    } else if (has(kFileNameAt)) {
      attributes.set("filename", arguments[kFileNameAt]);
      if (has(kOtherFileNameAt)) attributes.set("filename2", arguments[kOtherFileNameAt]);
      arguments = arguments.first(kFileNameAt);
    }
  }
  attributes.set("args", make_tuple({arguments.begin(), arguments.end()}));
}

}  // namespace everypath
