#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

/// What the functions, methods and types of Python and its library do to objects, by their names.
namespace everypath {

/// What is evident about a value, as a set of bits.
using Traits = std::uint16_t;
namespace trait {
inline constexpr Traits kMutable = 1;    // nothing shows that it is not
inline constexpr Traits kContainer = 2;  // a list, a dict, a set or the like
inline constexpr Traits kRestless = 4;   // to use it may change it, as with an iterator
inline constexpr Traits kAbstract = 8;   // it is only declared a `Sequence` or the like
inline constexpr Traits kQuotient = 16;
inline constexpr Traits kSlice = 32;
inline constexpr Traits kNone = 64;
inline constexpr Traits kCallingClosure = 128;
inline constexpr Traits kWritingClosure = 256;
inline constexpr Traits kClass = 512;  // of some value
inline constexpr Traits kClassName = 1024;
inline constexpr Traits kTuple = 2048;
inline constexpr Traits kHoldsTuples = 4096;
inline constexpr Traits kBytes = 8192;  // or it holds some
}  // namespace trait

/// How a result is related to the arguments, among which the object of a method counts.
enum class Yield : std::uint8_t {
  kScalar,
  kPart,  // it may be one of them, or a part of one
  kCopy,  // it is new, and holds their items
  kOther,
};

/// Whether a method of that name runs as an object is made.
bool is_constructor(std::string_view method);
/// Whether it only runs as a part of something else: making an object, or using an attribute.
bool is_hook(std::string_view method);
/// Users run a special method by an operator, a statement or a built-in.
bool is_public_method(std::string_view name);
bool is_changing_method(std::string_view name);
/// Whether a name of such a method is as common for data, so that only a call tells.
bool may_name_data(std::string_view method);
/// Whether it keeps its last argument in its object.
bool is_storing_method(std::string_view name);
/// Whether a `dict` or a `set` has it, and a `Mapping` or a `Set` need not.
bool is_concrete_method(std::string_view name);
/// The position of the argument that a function changes.
std::optional<std::size_t> argument_changed_by(std::string_view function);
/// Whether it asks a value what attributes it has.
bool is_probing_function(std::string_view name);
bool is_built_in_type(std::string_view name);

Yield yield_of(std::string_view function);
Traits traits_of_result(std::string_view function);
Traits traits_of_annotation(std::string_view text);
/// The names in an annotation.
std::vector<std::string_view> names_in_annotation(std::string_view text);

}  // namespace everypath
