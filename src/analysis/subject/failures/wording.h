#pragma once

#include <string>

#include "analysis/session.h"
#include "explore/search.h"
#include "result/check.h"
#include "result/common.h"

/// States and endings, put into words.
namespace everypath {

/// Whether a store shows the value: it is no function, class or module.
bool is_data(const Value& value);

/// The class of the exception that ended a path.
std::string exception_name(Session& session, const Leaf& leaf);

/// How a path ended, without the value that it returned.
result::Ending describe(Session& session, const Leaf& leaf);

/// The variables of the innermost frame that the user wrote, each as `spell` writes it. At the
/// top level they are the globals, without functions, classes and modules.
result::Bindings unparse_store(Machine& machine, const Frame* frame,
                               FunctionRef<std::string(const Value&)> spell);

/// Completes "cut ...": "at the time limit".
std::string words_for(Limit limit);
/// The same, and whether an import was running.
std::string words_for(const LimitReached& reached);

result::Reason reason_for(Limit limit);

/// "line 4", or "shop.py:4" for a place outside `home`.
std::string line_of(const Location& place, const ir::Module& home);
/// "line 4: text".
std::string with_line(std::string_view text, const Location& place, const ir::Module& home);

/// The lines on which statements of `code` begin, ascending.
std::vector<std::uint32_t> statement_lines(const ir::Code& code);

}  // namespace everypath
