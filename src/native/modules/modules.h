#pragma once

#include "model/type.h"

/// The C++ under the prelude's models of C modules. Each file here defines one of these tables.
namespace everypath {

/// The values of complex functions at infinities and NaNs.
Natives cmath_intrinsics();
/// UTF-8 on constant text, which would be slow letter by letter in the prelude.
Natives codecs_intrinsics();
/// The proleptic Gregorian calendar, as linear formulas.
Natives datetime_intrinsics();
/// Message digests, by Nettle.
Natives hashlib_intrinsics();
/// What the models of parsers need to run backwards.
Natives parser_intrinsics();
/// Numbers to and from their digits and bits.
Natives struct_intrinsics();
/// The character database, and normalization by utf8proc.
Natives unicodedata_intrinsics();
/// What the model of the outside world needs: valid text, and the few real files that it may read.
Natives world_intrinsics();
/// Checksums and compression, by zlib.
Natives zlib_intrinsics();

}  // namespace everypath
