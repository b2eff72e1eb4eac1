#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "syntax/ast.h"
#include "syntax/parsers/expression_parser.h"
#include "syntax/source.h"
#include "syntax/tokens/lexer.h"
#include "syntax/tokens/token_stream.h"

namespace everypath::syntax {

/// The statements of Python and minipy.
class StatementParser {
 public:
  StatementParser(const TokenList& list, Dialect dialect);

  ast::Block file();
  /// A `def` without decorators, which may be indented.
  ast::Stmt lone_function();

 private:
  // statement_parser.cpp: compound statements
  void statement(ast::Block& block);
  Span end_header(Span start);
  ast::Block suite();
  ast::Block optional_suite(Symbol keyword);
  ast::Expr condition();
  ast::Stmt if_chain();
  ast::Stmt while_loop();
  ast::Stmt for_loop();
  ast::Stmt try_statement();
  void handler(ast::Try& owner);
  ast::Expr exception_types(ast::Expr first);
  ast::Stmt with_statement();
  [[nodiscard]] bool at_parenthesized_with_items() const;
  [[nodiscard]] bool at_match() const;
  ast::Stmt match_statement();
  ast::Stmt definition();
  ast::Stmt function(std::vector<ast::Expr> decorators);
  ast::Stmt class_definition(std::vector<ast::Expr> decorators);
  std::vector<ast::TypeParameter> type_parameters();
  [[nodiscard]] bool at_minipy_block(std::string_view first, std::string_view second) const;
  Span begin_minipy_block(std::string_view keyword);
  ast::Stmt method_frame();
  ast::Stmt loop_scope();

  // simple_statement_parser.cpp
  void simple_statements(ast::Block& block);
  ast::Stmt simple_statement();
  ast::Stmt keyword_statement();
  ast::Stmt assignment_or_expression();
  ast::Return return_statement();
  ast::Raise raise_statement();
  ast::Assert assert_statement();
  ast::Delete delete_statement();
  ast::Import import_statement();
  ast::ImportFrom import_from();
  ast::Stmt lazy_import();
  ast::ImportedName imported_name(bool may_be_dotted);
  std::string dotted_name();
  std::vector<std::string> names();
  ast::TypeAlias type_alias();
  ast::Havoc havoc();
  [[nodiscard]] bool at_assume() const;
  void require_minipy(std::string_view construct) const;
  ast::Expr name();

  template <typename Node>
  ast::Stmt finish(Span start, Node node) const {
    return {tokens_.span_from(start), std::move(node)};
  }

  TokenStream tokens_;
  ExpressionParser expressions_;
  Dialect dialect_;
  bool defines_assume_ = false;  // then `assume(x)` calls the program's own function
};

}  // namespace everypath::syntax
