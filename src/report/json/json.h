#pragma once

#include <string>

#include "report/context.h"
#include "result/batch.h"
#include "result/diff.h"
#include "result/review.h"
#include "result/run.h"
#include "result/selfcheck.h"
#include "result/tree.h"

namespace everypath::report {

/// One JSON object, as docs/json.md describes it.
std::string to_json(const result::CheckBatch& batch, const Context& context);
std::string to_json(const result::Tree& tree, const Context& context);
std::string to_json(const result::Run& run, const Context& context);
std::string to_json(const result::RunBatch& batch, const Context& context);
std::string to_json(const result::TestsBatch& batch, const Context& context);
std::string to_json(const result::Diff& diff, const Context& context);
std::string to_json(const result::Review& review, const Context& context);
std::string to_json(const result::Selfcheck& selfcheck, const Context& context);

}  // namespace everypath::report
