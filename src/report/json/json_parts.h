#pragma once

#include "report/json/json_value.h"
#include "result/batch.h"
#include "result/tree.h"

/// The objects of json.cpp that the explorer reads too.
namespace everypath::report {

Json as_json(const result::CheckBatch& batch);
Json as_json(const result::Tree& tree);
Json as_json(const result::RunStep& step);

}  // namespace everypath::report
