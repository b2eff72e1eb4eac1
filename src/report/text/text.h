#pragma once

#include <string>
#include <string_view>

#include "report/context.h"
#include "result/batch.h"
#include "result/diff.h"
#include "result/run.h"
#include "result/selfcheck.h"
#include "result/tree.h"

namespace everypath::report {

/// Reports for a terminal. A batch's `errors` are left to `diagnostic_text`.
std::string to_text(const result::CheckBatch& batch, const Context& context);
std::string to_text(const result::Tree& tree, const Context& context);
std::string to_text(const result::Run& run, const Context& context);
std::string to_text(const result::RunBatch& batch, const Context& context);
std::string to_text(const result::TestsBatch& batch, const Context& context);
std::string to_text(const result::Diff& diff, const Context& context);
std::string to_text(const result::Selfcheck& selfcheck, const Context& context);

/// The tree as one formula, with a disjunct for each way in which a run can end.
std::string to_summary(const result::Tree& tree, const Context& context);

/// One finding, ahead of its report.
std::string finding_text(const result::Check& check, const result::Finding& finding,
                         const Context& context);

/// `FILE:LINE:COLUMN: message`, and the source line with carets.
std::string diagnostic_text(const result::Diagnostic& diagnostic, const Context& context);

}  // namespace everypath::report
