// The values that C99 prescribes for complex functions at infinities and NaNs.

#include <algorithm>
#include <array>
#include <complex>
#include <string_view>

#include "model/sequences/sequence.h"
#include "native/modules/modules.h"

namespace everypath {
namespace {

using Complex = std::complex<double>;

struct ComplexFunction {
  std::u32string_view name;
  Complex (*compute)(const Complex&);
};

constexpr auto kComplexFunctions = std::to_array<ComplexFunction>({
    {U"acos", [](const Complex& z) { return std::acos(z); }},
    {U"acosh", [](const Complex& z) { return std::acosh(z); }},
    {U"asinh", [](const Complex& z) { return std::asinh(z); }},
    {U"atanh", [](const Complex& z) { return std::atanh(z); }},
    {U"cosh", [](const Complex& z) { return std::cosh(z); }},
    {U"exp", [](const Complex& z) { return std::exp(z); }},
    {U"log", [](const Complex& z) { return std::log(z); }},
    {U"sinh", [](const Complex& z) { return std::sinh(z); }},
    {U"sqrt", [](const Complex& z) { return std::sqrt(z); }},
    {U"tanh", [](const Complex& z) { return std::tanh(z); }},
});

Value special_complex_value(Step& /*step*/, Arguments arguments) {
  const auto* function = std::ranges::find(kComplexFunctions, constant_text(arguments[0]).value(),
                                           &ComplexFunction::name);
  const Complex result =
      function->compute({arguments[1].as_double().value(), arguments[2].as_double().value()});
  return make_tuple({Value::of_double(result.real()), Value::of_double(result.imag())});
}

constexpr std::array kCmathIntrinsics{
    Native{"special_complex_value", special_complex_value, 3, 3},
};

}  // namespace

Natives cmath_intrinsics() { return kCmathIntrinsics; }

}  // namespace everypath
