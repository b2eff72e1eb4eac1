// Any docstring is refused with a syntax error that has a place, or gives clauses that have one.

#include "syntax/comments/contracts.h"

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "support/utf8.h"
#include "syntax/source.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace everypath;
  const Span start{1, 1, 1, 1};
  const ast::Expr docstring(start, ast::Str{decode_utf8(std::string(data, data + size))});
  const ast::Block body{{start, ast::ExprStmt{docstring}}};
  syntax::doctest_calls(body);
  try {
    const syntax::Contract contract = syntax::read_contract(body);
    for (const auto* clauses : {&contract.pre, &contract.post, &contract.raises, &contract.inv}) {
      for (const ast::Clause& clause : *clauses) {
        if (clause.text.empty() || clause.span.line == 0) std::abort();
      }
    }
  } catch (const syntax::SyntaxError& error) {
    if (error.span().line == 0) std::abort();
  }
  return 0;
}
