#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

/// Small edits of Python source, in the style of `ruff format`.
namespace everypath::report {

inline constexpr std::size_t kPythonColumns = 88;

using Renaming = std::map<std::string, std::string, std::less<>>;

/// An expression with its free names renamed, and its strings in double quotes where that needs
/// no more escapes.
std::string respelled(std::string_view expression, const Renaming& renaming);

/// The names in an expression, other than attributes and keywords of calls.
std::vector<std::string> free_names(std::string_view expression);

/// `Decimal(42)` for `Decimal("42")`, as linters want it.
std::string with_whole_decimals(std::string source);

/// A literal for `text`.
std::string python_string(std::string_view text);

/// Whether `name` can stand in an `import` statement.
bool is_identifier(std::string_view name);

/// "BankAccount.deposit" becomes "bank_account_deposit".
std::string snake_case(std::string_view name);

/// `before`, an expression and `after`, with a newline. If that is too long for a line, the
/// expression's brackets are opened up.
std::string laid_out(std::string_view before, std::string_view expression, std::string_view after,
                     std::size_t indent);

/// Items between brackets: on one line if they fit, else one to a line. Each line is indented.
std::string bracketed(std::string_view open, const std::vector<std::string>& items,
                      std::string_view close, std::size_t indent, bool may_join = true);

}  // namespace everypath::report
