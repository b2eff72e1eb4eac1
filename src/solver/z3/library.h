#pragma once

// Most runs never ask Z3, and linking to it would slow each start by a quarter. So its library is
// loaded at the first call.

#include <z3.h>

#include <algorithm>
#include <array>
#include <cstddef>

namespace everypath {

/// The address of a function of Z3. Throws `std::runtime_error` if it cannot be loaded.
void* find_in_libz3(const char* name);

template <std::size_t kSize>
struct Z3Name {
  // NOLINTNEXTLINE(*-avoid-c-arrays): the type of a string literal
  constexpr explicit Z3Name(const char (&literal)[kSize]) {
    std::copy_n(literal, kSize, text.data());
  }

  std::array<char, kSize> text{};
};

template <Z3Name kName, typename Signature>
struct Z3Import;

template <Z3Name kName, typename Result, typename... Parameters>
struct Z3Import<kName, Result(Parameters...)> {
  static Result call(Parameters... arguments) {
    static const auto kFunction =
        reinterpret_cast<Result (*)(Parameters...)>(find_in_libz3(kName.text.data()));
    return kFunction(arguments...);
  }
};

}  // namespace everypath

/// `LIBZ3(mk_add)` stands for the function `Z3_mk_add`.
#define LIBZ3(name) (&Z3Import<Z3Name("Z3_" #name), decltype(Z3_##name)>::call)
