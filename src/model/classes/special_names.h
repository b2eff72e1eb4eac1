#pragma once

#include <array>
#include <cstddef>

#include "model/name.h"
#include "support/operators.h"

/// The special methods of the operators, in the order of their enumerations.
namespace everypath {

struct OperatorNames {
  Name plain;
  Name reflected;
  Name in_place;
};

inline constexpr std::array<OperatorNames, 13> kBinaryNames{{
    {"__add__", "__radd__", "__iadd__"},
    {"__sub__", "__rsub__", "__isub__"},
    {"__mul__", "__rmul__", "__imul__"},
    {"__matmul__", "__rmatmul__", "__imatmul__"},
    {"__truediv__", "__rtruediv__", "__itruediv__"},
    {"__floordiv__", "__rfloordiv__", "__ifloordiv__"},
    {"__mod__", "__rmod__", "__imod__"},
    {"__pow__", "__rpow__", "__ipow__"},
    {"__lshift__", "__rlshift__", "__ilshift__"},
    {"__rshift__", "__rrshift__", "__irshift__"},
    {"__or__", "__ror__", "__ior__"},
    {"__xor__", "__rxor__", "__ixor__"},
    {"__and__", "__rand__", "__iand__"},
}};

inline constexpr std::array<OperatorNames, 6> kComparisonNames{{
    {"__eq__", "__eq__"},
    {"__ne__", "__ne__"},
    {"__lt__", "__gt__"},
    {"__le__", "__ge__"},
    {"__gt__", "__lt__"},
    {"__ge__", "__le__"},
}};

inline constexpr std::array<Name, 3> kUnaryNames{"__neg__", "__pos__", "__invert__"};

constexpr const OperatorNames& names_of(BinaryOp op) {
  return kBinaryNames.at(static_cast<std::size_t>(op));
}
constexpr const OperatorNames& names_of(CompareOp op) {
  return kComparisonNames.at(static_cast<std::size_t>(op));
}
constexpr Name name_of(UnaryOp op) { return kUnaryNames.at(static_cast<std::size_t>(op)); }

}  // namespace everypath
