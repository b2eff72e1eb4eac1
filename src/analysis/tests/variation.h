#pragma once

#include <vector>

#include "analysis/fuzzing/dictionary.h"
#include "analysis/subject/trial.h"
#include "support/function_ref.h"

/// Changes to an input that make a test of it tell more.
namespace everypath {

/// Replaces zeros, ones and empty texts, which hide most faults, by distinct values, as far as
/// `is_acceptable` allows. Its last yes is about the best one.
void make_distinct(const Subject& subject, Trial trial,
                   FunctionRef<bool(const Trial&)> is_acceptable);

/// The inputs that differ in one part: a number moves to either side of one of the program's, a
/// part becomes equal to another, or a sequence grows.
std::vector<Trial> neighbours_of(const Subject& subject, const Trial& trial,
                                 const fuzzing::Dictionary& dictionary);

}  // namespace everypath
