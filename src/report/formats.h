#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/context.h"
#include "result/batch.h"
#include "result/diff.h"
#include "result/review.h"
#include "result/run.h"
#include "result/selfcheck.h"
#include "result/tree.h"

namespace everypath::report {

/// One way to write a `Result`.
template <typename Result>
struct Format {
  std::string_view name;    // for `--format`
  std::string_view suffix;  // of an output file that asks for it
  std::string (*write)(const Result&, const Context&);
  bool draws_trees = false;  // whether it needs `CheckBatch::trees`
};

/// The formats of each command's result; the first is the default. To add one, list its writer in
/// formats.cpp.
template <typename Result>
std::span<const Format<Result>> formats_of();

template <>
std::span<const Format<result::CheckBatch>> formats_of();
template <>
std::span<const Format<result::Tree>> formats_of();
template <>
std::span<const Format<result::Run>> formats_of();
template <>
std::span<const Format<result::RunBatch>> formats_of();
template <>
std::span<const Format<result::TestsBatch>> formats_of();
template <>
std::span<const Format<result::Diff>> formats_of();
template <>
std::span<const Format<result::Review>> formats_of();
template <>
std::span<const Format<result::Selfcheck>> formats_of();

}  // namespace everypath::report
