#include "analysis/inputs/effects/library_effects.h"

#include <algorithm>

#include "support/word_list.h"
#include "syntax/tokens/characters.h"

namespace everypath {
namespace {

constexpr std::string_view kContainers =
    " bytearray ChainMap Counter defaultdict DefaultDict deque Deque dict Dict list List"
    " MutableMapping MutableSequence MutableSet OrderedDict set Set sorted ";
constexpr std::string_view kRestless =
    " accumulate BinaryIO BytesIO chain count cycle enumerate Event filter Generator IO islice iter"
    " Iterable Iterator LifoQueue map open partial PriorityQueue Queue Random reversed SimpleQueue"
    " StringIO TextIO zip ";

}  // namespace

bool is_constructor(std::string_view method) {
  return is_listed(" __attrs_post_init__ __init__ __new__ __post_init__ __setstate__ ", method);
}

bool is_hook(std::string_view method) {
  return method.ends_with("attr__") || is_constructor(method) ||
         is_listed(" __del__ __getattribute__ __set_name__ ", method);
}

bool is_public_method(std::string_view name) {
  return !name.starts_with('_') || (name.ends_with("__") && !is_hook(name));
}

bool is_changing_method(std::string_view name) {
  return is_listed(
      " add append appendleft clear close difference_update discard extend extendleft feed "
      "get_nowait"
      " insert intersection_update move_to_end pop popitem popleft put put_nowait read readinto"
      " readline readlines remove reverse rotate seek send set setdefault sort subtract"
      " symmetric_difference_update truncate update write writelines __delattr__ __delitem__"
      " __iadd__ __iand__ __imul__ __ior__ __isub__ __ixor__ __next__ __setattr__ __setitem__ ",
      name);
}

bool may_name_data(std::string_view method) {
  return is_listed(" close feed read reverse rotate set sort truncate update write ", method);
}

bool is_storing_method(std::string_view name) {
  return is_listed(" add append appendleft extend extendleft insert put setdefault update ", name);
}

bool is_concrete_method(std::string_view name) {
  return is_listed(" copy difference intersection issubset issuperset symmetric_difference union ",
                   name);
}

std::optional<std::size_t> argument_changed_by(std::string_view function) {
  if (is_listed(" copyfileobj dump pack_into ", function)) return 1;
  const bool changes_the_first = is_listed(
      " anext delattr delitem heapify heappop heappush heappushpop heapreplace iadd iand iconcat"
      " imul insort insort_left insort_right ior isub ixor next readinto setattr setitem shuffle"
      " __delattr__ __setattr__ ",
      function);
  return changes_the_first ? std::optional<std::size_t>(0) : std::nullopt;
}

bool is_probing_function(std::string_view name) {
  return is_listed(
      " callable getattr hasattr is_dataclass isawaitable isclass iscoroutine iscoroutinefunction"
      " isfunction isgenerator ismethod ismodule ",
      name);
}

bool is_built_in_type(std::string_view name) {
  return name.ends_with("Error") ||
         is_listed(
             " BaseException bytearray bytes complex dict Exception frozenset list memoryview str"
             " object range set slice tuple type ",
             name);
}

Yield yield_of(std::string_view function) {
  if (is_listed(
          " cast choice closing get getattr getitem heappop max min next nullcontext pop popitem"
          " popleft reduce setdefault __enter__ __getitem__ __next__ ",
          function))
    return Yield::kPart;
  if (is_listed(
          " chain copy deque dict enumerate filter frozenset islice items iter keys list reversed"
          " set sorted tuple values zip ",
          function))
    return Yield::kCopy;
  const bool is_scalar = is_listed(
      " abs all any bool bytes chr decode encode endswith find float format hasattr hash id index"
      " int isinstance issubclass join len lower lstrip ord range repr round rstrip startswith str"
      " strip sum title upper ",
      function);
  return is_scalar ? Yield::kScalar : Yield::kOther;
}

Traits traits_of_result(std::string_view function) {
  if (yield_of(function) == Yield::kScalar) return 0;
  return trait::kMutable | (is_listed(kContainers, function) ? trait::kContainer : 0) |
         (is_listed(kRestless, function) ? trait::kRestless : 0);
}

Traits traits_of_annotation(std::string_view text) {
  Traits traits = text.empty() ? trait::kMutable : 0;
  for (const std::string_view name : names_in_annotation(text)) {
    if (!is_listed(" bool bytes date datetime Decimal float int None Optional str timedelta Union ",
                   name))
      traits |= trait::kMutable;
    if (is_listed(kContainers, name)) traits |= trait::kContainer;
    if (is_listed(kRestless, name)) traits |= trait::kRestless;
    if (name.ends_with("Sequence") || name.ends_with("Mapping") || name.ends_with("Set"))
      traits |= trait::kAbstract;
  }
  return traits;
}

std::vector<std::string_view> names_in_annotation(std::string_view text) {
  std::vector<std::string_view> names;
  for (auto at = text.begin(); at != text.end();) {
    const auto end = std::find_if_not(at, text.end(), syntax::is_name_byte);
    if (at != end) names.emplace_back(at, end);
    at = std::find_if(end, text.end(), syntax::is_name_byte);
  }
  return names;
}

}  // namespace everypath
