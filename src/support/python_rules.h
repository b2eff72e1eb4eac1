#pragma once

#include "support/python_version.h"

/// Each difference between versions of CPython that the C++ follows. Ask `python().has(rule)` of a
/// `Step` or a `Source`, and compare no version elsewhere.
///
/// The differences that the prelude follows are in `prelude/python/runtime/versions.py`, and the
/// names that later versions add in `support/python_names.h`.
namespace everypath::rules {

// 3.12

inline constexpr PythonRule kNoneHasAFixedHash{12};
inline constexpr PythonRule kTypeParameters{12};
inline constexpr PythonRule kNestedQuotesInFStrings{12};
inline constexpr PythonRule kInlinedComprehensions{12};
inline constexpr PythonRule kSlicesHash{12};

// 3.13

inline constexpr PythonRule kChrRaisesOnlyValueError{13};
inline constexpr PythonRule kTypeParameterDefaults{13};
inline constexpr PythonRule kDocstringsAreDedented{13};
inline constexpr PythonRule kClassmethodWrapsNoDescriptor{13};
inline constexpr PythonRule kClassesKnowFirstLineAndAttributes{13};

// 3.14

inline constexpr PythonRule kOneUnionType{14};  // `typing.Union` is the type of `int | str`
inline constexpr PythonRule kDeferredAnnotations{14};
inline constexpr PythonRule kTemplateStrings{14};
inline constexpr PythonRule kEmptyTextHasNonBoundary{14};
inline constexpr PythonRule kExceptWithoutBrackets{14};
inline constexpr PythonRule kNotImplementedHasNoTruth{14};

// 3.15

inline constexpr PythonRule kTuplesTakeSlots{15};
inline constexpr PythonRule kLazyImports{15};
inline constexpr PythonRule kAnnotationsInSourceOrder{15};
inline constexpr PythonRule kUnpackingInComprehensions{15};

}  // namespace everypath::rules
