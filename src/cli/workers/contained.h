#pragma once

#include <functional>

#include "analysis/commands.h"
#include "result/common.h"

/// Runs an analysis so that it has a result even if it must be abandoned at a limit. A crash
/// becomes an exception.
namespace everypath::cli {

template <typename Result>
using Analysis = std::function<Result(const Options&)>;

/// `blank` names the subject, and is filled in if `analyse` does not return.
result::Check contained(result::Check blank, const Analysis<result::Check>& analyse,
                        const Options& options);
result::Tests contained(result::Tests blank, const Analysis<result::Tests>& analyse,
                        const Options& options);
result::Tree contained(result::Tree blank, const Analysis<result::Tree>& analyse,
                       const Options& options);
result::Run contained(result::Run blank, const Analysis<result::Run>& analyse,
                      const Options& options);
result::Diff contained(result::Diff blank, const Analysis<result::Diff>& analyse,
                       const Options& options);
result::Selfcheck contained(result::Selfcheck blank, const Analysis<result::Selfcheck>& analyse,
                            const Options& options);

}  // namespace everypath::cli
