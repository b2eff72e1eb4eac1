#include "syntax/printers/expression_printer.h"

#include <fmt/format.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <variant>

#include "support/utf8.h"
#include "syntax/printers/printer.h"
#include "syntax/tokens/characters.h"
#include "syntax/tokens/literals.h"

namespace everypath::syntax {
namespace {

Precedence precedence_of(const ast::Expr& expression) {
  using enum Precedence;
  if (const auto* binary = expression.as<ast::Binary>()) return operator_of(binary->op).precedence;
  if (const auto* unary = expression.as<ast::Unary>()) {
    return unary->op == ast::UnaryOp::kNot ? kNot : kSign;
  }
  if (const auto* logical = expression.as<ast::Logical>()) {
    return logical->op == ast::LogicalOp::kOr ? kOr : kAnd;
  }
  if (expression.is<ast::Compare>()) return kCompare;
  if (expression.is<ast::Conditional>() || expression.is<ast::Lambda>()) return kConditional;
  if (expression.is<ast::Walrus>()) return kWalrus;
  if (expression.is<ast::Await>()) return kAwait;
  if (expression.is<ast::Yield>() || expression.is<ast::YieldFrom>()) return kYield;
  return kAtom;
}

void append_escaped(std::string& out, char32_t c, char quote) {
  const auto number = static_cast<std::uint32_t>(c);
  if (c == '\\' || c == static_cast<char32_t>(quote)) {
    out += '\\';
    out += static_cast<char>(c);
  } else if (is_printable(c)) {
    append_utf8(out, c);
  } else if (c == '\n' || c == '\r' || c == '\t') {
    out += c == '\n' ? "\\n" : (c == '\r' ? "\\r" : "\\t");
  } else if (c <= 0xFF) {
    out += fmt::format("\\x{:02x}", number);
  } else {
    out += c <= 0xFFFF ? fmt::format("\\u{:04x}", number) : fmt::format("\\U{:08x}", number);
  }
}

char other_quote(char quote) { return quote == '"' ? '\'' : '"'; }

std::string shortest_digits(double value) {
  return std::isinf(value) ? "1e999" : fmt::format("{}", value);
}

}  // namespace

void ExpressionPrinter::print(const ast::Expr& expression, Precedence weakest) {
  const bool needs_parentheses = precedence_of(expression) < weakest;
  if (needs_parentheses) out_ += '(';
  std::visit([this](const auto& node) { write(node); }, expression.node);
  if (needs_parentheses) out_ += ')';
}

void ExpressionPrinter::print_optional(std::string_view prefix,
                                       const ast::Box<ast::Expr>& expression) {
  if (!expression) return;
  out_ += prefix;
  print(*expression);
}

void ExpressionPrinter::print_bare(const ast::Expr& expression, Precedence weakest) {
  const auto* tuple = expression.as<ast::Tuple>();
  if (tuple && tuple->items.size() > 1) return print_list(tuple->items);
  print(expression, expression.is<ast::Walrus>() ? Precedence::kConditional : weakest);
}

void ExpressionPrinter::print_list(const std::vector<ast::Expr>& items) {
  Separator comma;
  for (const ast::Expr& item : items) {
    out_ += comma();
    print(item);
  }
}

void ExpressionPrinter::print_arguments(const std::vector<ast::Expr>& positional,
                                        const std::vector<ast::Keyword>& keywords) {
  out_ += '(';
  print_list(positional);
  Separator comma;
  if (!positional.empty()) comma();
  for (const ast::Keyword& keyword : keywords) {
    out_ += comma();
    print_optional(keyword.name.empty() ? "**" : keyword.name + "=", keyword.value);
  }
  out_ += ')';
}

void ExpressionPrinter::print_parameters(const std::vector<ast::Parameter>& parameters) {
  using Kind = ast::Parameter::Kind;
  Separator comma;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const ast::Parameter& parameter = parameters[i];
    out_ += comma();
    if (parameter.kind == Kind::kKeywordOnly &&
        (i == 0 || parameters[i - 1].kind < Kind::kVarPositional)) {
      out_ += "*, ";
    }
    if (parameter.kind == Kind::kVarPositional) out_ += "*";
    if (parameter.kind == Kind::kVarKeyword) out_ += "**";
    out_ += parameter.name;
    print_optional(": ", parameter.annotation);
    print_optional(parameter.annotation ? " = " : "=", parameter.default_value);
    if (parameter.kind == Kind::kPositionalOnly &&
        (i + 1 == parameters.size() || parameters[i + 1].kind != Kind::kPositionalOnly)) {
      out_ += ", /";
    }
  }
}

void ExpressionPrinter::print_docstring(const ast::Str& text) {
  out_ += R"(""")";
  for (std::size_t i = 0; i < text.value.size(); ++i) {
    const char32_t c = text.value[i];
    const bool could_close = i + 1 == text.value.size() || text.value[i + 1] == '"';
    if (c == '\n' || (c == '"' && !could_close)) {
      out_ += static_cast<char>(c);
    } else {
      append_escaped(out_, c, '"');
    }
  }
  out_ += R"(""")";
}

void ExpressionPrinter::write(const ast::None& /*node*/) { out_ += "None"; }
void ExpressionPrinter::write(const ast::Ellipsis& /*node*/) { out_ += "..."; }
void ExpressionPrinter::write(const ast::Bool& node) { out_ += node.value ? "True" : "False"; }
void ExpressionPrinter::write(const ast::Int& node) { out_ += integer_literal_text(node); }
void ExpressionPrinter::write(const ast::Name& node) { out_ += node.id; }

void ExpressionPrinter::write(const ast::Float& node) {
  const std::string digits = shortest_digits(node.value);
  out_ += digits;
  if (digits.find_first_of(".e") == std::string::npos) out_ += ".0";
}

void ExpressionPrinter::write(const ast::Imaginary& node) {
  out_ += shortest_digits(node.value) + "j";
}

void ExpressionPrinter::write(const ast::Bytes& node) {
  out_ += {'b', quote_};
  for (const char byte : node.value) {
    if (is_ascii(byte)) {
      append_escaped(out_, static_cast<char32_t>(byte), quote_);
    } else {
      out_ += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
  }
  out_ += quote_;
}

void ExpressionPrinter::write(const ast::Str& node) {
  const auto holds = [&](char quote) {
    return node.value.find(static_cast<char32_t>(quote)) != std::u32string::npos;
  };
  const char quote = holds(quote_) && !holds(other_quote(quote_)) ? other_quote(quote_) : quote_;
  out_ += quote;
  for (const char32_t c : node.value) append_escaped(out_, c, quote);
  out_ += quote;
}

void ExpressionPrinter::write(const ast::NamedCharacter& node) { out_ += "\\N{" + node.name + "}"; }

void ExpressionPrinter::write(const ast::Interpolation& node) {
  std::string value;
  // A lambda's colon would start the format, so anything that may end in one gets parentheses.
  ExpressionPrinter(value, other_quote(quote_)).print(*node.value, Precedence::kOr);
  out_ += value.starts_with('{') ? "{ " : "{";
  out_ += value;
  if (node.conversion) out_ += {'!', node.conversion};
  if (node.format) {
    out_ += ':';
    write_parts(*node.format->as<ast::JoinedStr>(), /*is_format=*/true);
  }
  out_ += '}';
}

void ExpressionPrinter::write(const ast::JoinedStr& node) {
  if (node.is_f_string) out_ += node.is_template ? 't' : 'f';
  out_ += quote_;
  write_parts(node, /*is_format=*/false);
  out_ += quote_;
}

void ExpressionPrinter::write_parts(const ast::JoinedStr& node, bool is_format) {
  for (const ast::Expr& part : node.parts) {
    const auto* text = part.as<ast::Str>();
    if (!text) {
      print(part);
      continue;
    }
    for (const char32_t c : text->value) {
      if (!node.is_f_string || (c != '{' && c != '}')) {
        append_escaped(out_, c, quote_);
      } else if (is_format) {
        out_ += c == '{' ? "\\x7b" : "\\x7d";  // a format has no doubled braces
      } else {
        out_.append(2, static_cast<char>(c));
      }
    }
  }
}

void ExpressionPrinter::write(const ast::Tuple& node) {
  out_ += '(';
  print_list(node.items);
  out_ += node.items.size() == 1 ? ",)" : ")";
}

void ExpressionPrinter::write(const ast::List& node) {
  out_ += '[';
  print_list(node.items);
  out_ += ']';
}

void ExpressionPrinter::write(const ast::Set& node) {
  out_ += '{';
  print_list(node.items);
  out_ += '}';
}

void ExpressionPrinter::write(const ast::Dict& node) {
  out_ += '{';
  Separator comma;
  for (const ast::DictItem& item : node.items) {
    out_ += comma();
    print_optional("", item.key);
    out_ += item.key ? ": " : "**";
    print(*item.value, item.key ? Precedence::kConditional : Precedence::kBitOr);
  }
  out_ += '}';
}

void ExpressionPrinter::write(const ast::Starred& node) {
  out_ += '*';
  print(*node.value, Precedence::kBitOr);
}

void ExpressionPrinter::write(const ast::Comprehension& node) {
  using Kind = ast::Comprehension::Kind;
  const std::string_view brackets =
      node.kind == Kind::kList ? "[]" : (node.kind == Kind::kGenerator ? "()" : "{}");
  out_ += brackets.front();
  write_comprehension_inside(node);
  out_ += brackets.back();
}

void ExpressionPrinter::write_comprehension_inside(const ast::Comprehension& node) {
  if (node.kind == ast::Comprehension::Kind::kDict && !node.value) {
    out_ += "**";
    print(*node.element, Precedence::kBitOr);
  } else {
    print(*node.element);
  }
  print_optional(": ", node.value);
  for (const ast::ForClause& clause : node.clauses) {
    out_ += clause.is_async ? " async for " : " for ";
    print_bare(*clause.target);
    out_ += " in ";
    print(*clause.iterable, Precedence::kOr);
    for (const ast::Expr& condition : clause.conditions) {
      out_ += " if ";
      print(condition, Precedence::kOr);
    }
  }
}

void ExpressionPrinter::write(const ast::Unary& node) {
  const bool is_not = node.op == ast::UnaryOp::kNot;
  out_ += spelling(node.op);
  if (is_not) out_ += ' ';
  print(*node.operand, is_not ? Precedence::kNot : Precedence::kSign);
}

void ExpressionPrinter::write(const ast::Binary& node) {
  const BinaryOperator& binary = operator_of(node.op);
  print(*node.left, binary.left());
  out_.append(" ").append(symbol_of(node.op)).append(" ");
  print(*node.right, binary.right());
}

void ExpressionPrinter::write(const ast::Logical& node) {
  const bool is_or = node.op == ast::LogicalOp::kOr;
  Separator keyword(is_or ? " or " : " and ");
  for (const ast::Expr& operand : node.operands) {
    out_ += keyword();
    print(operand, is_or ? Precedence::kAnd : Precedence::kNot);
  }
}

void ExpressionPrinter::write(const ast::Compare& node) {
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    if (i > 0) out_.append(" ").append(spelling(node.ops[i - 1])).append(" ");
    print(node.operands[i], Precedence::kBitOr);
  }
}

void ExpressionPrinter::write(const ast::Conditional& node) {
  print(*node.then, Precedence::kOr);
  out_ += " if ";
  print(*node.condition, Precedence::kOr);
  print_optional(" else ", node.otherwise);
}

void ExpressionPrinter::write(const ast::Walrus& node) {
  print(*node.target);
  print_optional(" := ", node.value);
}

void ExpressionPrinter::write(const ast::Attribute& node) {
  const bool is_integer = node.object->is<ast::Int>();  // the dot would make it a float
  if (is_integer) out_ += '(';
  print(*node.object, Precedence::kAtom);
  out_.append(is_integer ? ")." : ".").append(node.name);
}

void ExpressionPrinter::write(const ast::Subscript& node) {
  print(*node.object, Precedence::kAtom);
  out_ += '[';
  if (const auto* tuple = node.index->as<ast::Tuple>(); tuple && !tuple->items.empty()) {
    print_list(tuple->items);
    if (tuple->items.size() == 1) out_ += ',';
  } else {
    print(*node.index);
  }
  out_ += ']';
}

void ExpressionPrinter::write(const ast::Slice& node) {
  print_optional("", node.lower);
  out_ += ':';
  print_optional("", node.upper);
  print_optional(":", node.step);
}

void ExpressionPrinter::write(const ast::Call& node) {
  print(*node.callee, Precedence::kAtom);
  const auto* only = node.arguments.size() == 1 && node.keywords.empty()
                         ? node.arguments.front().as<ast::Comprehension>()
                         : nullptr;
  if (only && only->kind == ast::Comprehension::Kind::kGenerator) return write(*only);
  print_arguments(node.arguments, node.keywords);
}

void ExpressionPrinter::write(const ast::Lambda& node) {
  out_ += node.parameters.empty() ? "lambda" : "lambda ";
  print_parameters(node.parameters);
  print_optional(": ", node.body);
}

void ExpressionPrinter::write(const ast::Await& node) {
  out_ += "await ";
  print(*node.value, Precedence::kAtom);
}

void ExpressionPrinter::write(const ast::Yield& node) {
  out_ += "yield";
  print_optional(" ", node.value);
}

void ExpressionPrinter::write(const ast::YieldFrom& node) {
  print_optional("yield from ", node.value);
}

}  // namespace everypath::syntax
