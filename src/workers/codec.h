#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <cstddef>
#include <cstdlib>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

/// The one serialisation, for workers and for the cache. Only the same build can read it.
///
/// A plain struct is written field by field, with no list of them to keep up. One that has a base
/// class, a pointer or a function does not compile.
namespace everypath::workers {

/// Stands for the initialiser of any field.
struct AnyField {
  template <typename T>
  operator T() const&& {  // NOLINT(google-explicit-constructor)
    std::abort();         // it is never called
  }
};

template <typename T>
concept PlainStruct =
    std::is_class_v<T> && std::is_aggregate_v<T> && !requires { std::tuple_size<T>::value; };

template <typename T, typename... Fields>
consteval std::size_t field_count() {
  if constexpr (requires { T{Fields()..., AnyField()}; }) {
    return field_count<T, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

/// Calls `visit` with all the fields.
template <PlainStruct T, typename Visit>
void with_fields(T& value, Visit& visit) {
  constexpr std::size_t kCount = field_count<T>();
  static_assert(kCount >= 1 && kCount <= 40);
#define EVERYPATH_FIELDS(count, ...) \
  if constexpr (kCount == (count)) { \
    auto& [__VA_ARGS__] = value;     \
    visit(__VA_ARGS__);              \
  }
  EVERYPATH_FIELDS(1, a)
  EVERYPATH_FIELDS(2, a, b)
  EVERYPATH_FIELDS(3, a, b, c)
  EVERYPATH_FIELDS(4, a, b, c, d)
  EVERYPATH_FIELDS(5, a, b, c, d, e)
  EVERYPATH_FIELDS(6, a, b, c, d, e, f)
  EVERYPATH_FIELDS(7, a, b, c, d, e, f, g)
  EVERYPATH_FIELDS(8, a, b, c, d, e, f, g, h)
  EVERYPATH_FIELDS(9, a, b, c, d, e, f, g, h, i)
  EVERYPATH_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  EVERYPATH_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  EVERYPATH_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  EVERYPATH_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  EVERYPATH_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  EVERYPATH_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  EVERYPATH_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  EVERYPATH_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  EVERYPATH_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  EVERYPATH_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  EVERYPATH_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  EVERYPATH_FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  EVERYPATH_FIELDS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  EVERYPATH_FIELDS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  EVERYPATH_FIELDS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
  EVERYPATH_FIELDS(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
  EVERYPATH_FIELDS(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
  EVERYPATH_FIELDS(27, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A)
  EVERYPATH_FIELDS(28, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B)
  EVERYPATH_FIELDS(29, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C)
  EVERYPATH_FIELDS(30, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C, D)
  EVERYPATH_FIELDS(31, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C, D, E)
  EVERYPATH_FIELDS(32, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C, D, E, F)
  EVERYPATH_FIELDS(33, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C, D, E, F, G)
  EVERYPATH_FIELDS(34, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C, D, E, F, G, H)
  EVERYPATH_FIELDS(35, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C, D, E, F, G, H, I)
  EVERYPATH_FIELDS(36, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C, D, E, F, G, H, I, J)
  EVERYPATH_FIELDS(37, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C, D, E, F, G, H, I, J, K)
  EVERYPATH_FIELDS(38, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C, D, E, F, G, H, I, J, K, L)
  EVERYPATH_FIELDS(39, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C, D, E, F, G, H, I, J, K, L, M)
  EVERYPATH_FIELDS(40, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   A, B, C, D, E, F, G, H, I, J, K, L, M, N)
#undef EVERYPATH_FIELDS
}

template <typename T>
std::string encode(const T& value) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive archive(bytes);
  archive(value);
  return std::move(bytes).str();
}

/// Throws `std::exception` where the bytes end too soon.
template <typename T>
T decode(std::string_view encoded) {
  std::istringstream bytes{std::string(encoded)};
  cereal::BinaryInputArchive archive(bytes);
  T value{};
  archive(value);
  return value;
}

}  // namespace everypath::workers

namespace cereal {

template <typename Archive, everypath::workers::PlainStruct T>
void serialize(Archive& archive, T& value) {
  everypath::workers::with_fields(value, archive);
}

}  // namespace cereal
