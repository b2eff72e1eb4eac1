#include "syntax/printers/printer.h"

#include <array>
#include <cstddef>
#include <variant>
#include <vector>

#include "syntax/operators.h"
#include "syntax/printers/expression_printer.h"
#include "syntax/walk.h"

namespace everypath::syntax {
namespace {

class StatementPrinter {
 public:
  explicit StatementPrinter(std::string& out) : out_(out), expressions_(out) {}

  void print_block(const ast::Block& block, bool may_have_docstring) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (i > 0 && (is_definition(block[i]) || is_definition(block[i - 1]))) {
        out_ += depth_ == 0 ? "\n\n" : "\n";
      }
      const ast::Expr* docstring = i == 0 && may_have_docstring ? ast::docstring(block) : nullptr;
      if (docstring && docstring->is<ast::Str>()) {
        begin_line("");
        expressions_.print_docstring(*docstring->as<ast::Str>());
        out_ += '\n';
      } else {
        print(block[i]);
      }
    }
  }

  void print(const ast::Stmt& statement) {
    std::visit(
        [this](const auto& node) {
          constexpr bool kIsCompound = requires { node.header; };
          if (!kIsCompound) begin_line("");
          write(node);
          if (!kIsCompound) out_ += '\n';
        },
        statement.node);
  }

 private:
  void write(const ast::Pass& /*node*/) { out_ += "pass"; }
  void write(const ast::Break& /*node*/) { out_ += "break"; }
  void write(const ast::Continue& /*node*/) { out_ += "continue"; }
  void write(const ast::Global& node) { write_names("global ", node.names); }
  void write(const ast::Nonlocal& node) { write_names("nonlocal ", node.names); }

  void write(const ast::ExprStmt& node) {
    const std::size_t start = out_.size();
    expressions_.print(
        node.value, node.value.is<ast::Walrus>() ? Precedence::kConditional : Precedence::kYield);
    // Minipy would read these as its own statement.
    for (const std::string_view opening : {"assume(", "assume[", "assume -", "assume +"}) {
      if (out_.compare(start, opening.size(), opening) == 0) out_.insert(start, "(").append(")");
    }
  }

  void write(const ast::Assign& node) {
    for (const ast::Expr& target : node.targets) {
      expressions_.print_bare(target);
      out_ += " = ";
    }
    if (node.targets.back().is<ast::Tuple>() || !node.value.is<ast::Tuple>()) {
      expressions_.print_bare(node.value, Precedence::kYield);
    } else {
      expressions_.print(node.value);
    }
  }

  void write(const ast::AugAssign& node) {
    expressions_.print(node.target);
    out_.append(" ").append(symbol_of(node.op)).append("= ");
    expressions_.print(node.value);
  }

  void write(const ast::AnnAssign& node) {
    const bool needs_parentheses = !node.is_simple && node.target.is<ast::Name>();
    if (needs_parentheses) out_ += '(';
    expressions_.print(node.target);
    expressions_.print_optional(needs_parentheses ? "): " : ": ", node.annotation);
    expressions_.print_optional(" = ", node.value);
  }

  void write(const ast::Delete& node) {
    out_ += "del ";
    expressions_.print_list(node.targets);
  }

  void write(const ast::Return& node) {
    out_ += "return";
    expressions_.print_optional(" ", node.value);
  }

  void write(const ast::Raise& node) {
    out_ += "raise";
    expressions_.print_optional(" ", node.exception);
    expressions_.print_optional(" from ", node.cause);
  }

  void write(const ast::Assert& node) {
    out_ += "assert ";
    expressions_.print(node.condition);
    expressions_.print_optional(", ", node.message);
  }

  void write(const ast::Import& node) {
    if (node.is_lazy) out_ += "lazy ";
    write_imports(node.names);
  }

  void write(const ast::ImportFrom& node) {
    if (node.is_lazy) out_ += "lazy ";
    out_.append("from ").append(node.level, '.').append(node.module).append(" ");
    write_imports(node.names);
  }

  void write(const ast::TypeAlias& node) {
    out_.append("type ").append(node.name);
    write_type_parameters(node.type_parameters);
    out_ += " = ";
    expressions_.print(node.value);
  }

  void write(const ast::Havoc& node) {
    out_ += "havoc ";
    expressions_.print(node.target);
    expressions_.print_optional(": ", node.annotation);
  }

  void write(const ast::Assume& node) {
    out_ += "assume ";
    expressions_.print(node.condition);
  }

  void write(const ast::If& node) {
    for (const ast::If* branch = &node;;) {
      begin_line(branch == &node ? "if " : "elif ");
      expressions_.print(branch->condition, Precedence::kWalrus);
      write_suite(branch->body);
      const ast::Block& rest = branch->orelse;
      branch = rest.size() == 1 ? rest.front().as<ast::If>() : nullptr;
      if (!branch) return write_optional_suite("else", rest);
    }
  }

  void write(const ast::While& node) {
    write_invariants(node.invariants);
    for (const ast::Clause& clause : node.measures) write_line("# decreases: ", clause.expression);
    begin_line("while ");
    expressions_.print(node.condition, Precedence::kWalrus);
    write_suite(node.body);
    write_optional_suite("else", node.orelse);
  }

  void write(const ast::For& node) {
    write_invariants(node.invariants);
    begin_line(node.is_async ? "async for " : "for ");
    expressions_.print_bare(node.target);
    expressions_.print_optional(" in ", node.iterable);
    write_suite(node.body);
    write_optional_suite("else", node.orelse);
  }

  void write(const ast::Try& node) {
    begin_line("try");
    write_suite(node.body);
    for (const ast::Handler& handler : node.handlers) {
      begin_line(node.is_star ? "except*" : "except");
      expressions_.print_optional(" ", handler.type);
      if (!handler.name.empty()) out_.append(" as ").append(handler.name);
      write_suite(handler.body);
    }
    write_optional_suite("else", node.orelse);
    write_optional_suite("finally", node.finally);
  }

  void write(const ast::With& node) {
    begin_line(node.is_async ? "async with " : "with ");
    // A lone tuple would be read as a list of items.
    const bool is_lone_tuple =
        node.items.size() == 1 && !node.items[0].target && node.items[0].manager.is<ast::Tuple>();
    if (is_lone_tuple) out_ += '(';
    Separator comma;
    for (const ast::WithItem& item : node.items) {
      out_ += comma();
      expressions_.print(item.manager);
      expressions_.print_optional(" as ", item.target);
    }
    if (is_lone_tuple) out_ += ')';
    write_suite(node.body);
  }

  void write(const ast::Match& node) {
    begin_line("match ");
    expressions_.print(node.subject);
    out_ += ":\n";
    ++depth_;
    for (const ast::Case& branch : node.cases) {
      begin_line("case ");
      write_pattern(branch.pattern);
      expressions_.print_optional(" if ", branch.guard);
      write_suite(branch.body);
    }
    --depth_;
  }

  void write(const ast::FunctionDef& node) {
    write_decorators(node.decorators);
    begin_line(node.is_async ? "async def " : "def ");
    out_ += node.name;
    write_type_parameters(node.type_parameters);
    out_ += '(';
    expressions_.print_parameters(node.parameters);
    out_ += ')';
    expressions_.print_optional(" -> ", node.returns);
    write_suite(node.body, /*may_have_docstring=*/true);
  }

  void write(const ast::ClassDef& node) {
    write_decorators(node.decorators);
    begin_line("class ");
    out_ += node.name;
    write_type_parameters(node.type_parameters);
    if (!node.bases.empty() || !node.keywords.empty()) {
      expressions_.print_arguments(node.bases, node.keywords);
    }
    write_suite(node.body, /*may_have_docstring=*/true);
  }

  void write(const ast::MethodFrame& node) {
    begin_line("method-frame(result=");
    expressions_.print(node.result);
    out_ += ')';
    write_suite(node.body);
  }

  void write(const ast::LoopScope& node) {
    begin_line("loop-scope(inv=");
    expressions_.print(node.invariant);
    out_ += ')';
    write_suite(node.body);
  }

  void write_pattern(const ast::Pattern& pattern) {
    using Kind = ast::Pattern::Kind;
    const std::string_view name = pattern.name.empty() ? std::string_view("_") : pattern.name;
    switch (pattern.kind) {
      case Kind::kValue:
      case Kind::kSingleton:
        return expressions_.print(pattern.values.front());
      case Kind::kStar:
        out_.append("*").append(name);
        return;
      case Kind::kSequence:
        return write_subpatterns(pattern, "[]");
      case Kind::kMapping:
        return write_subpatterns(pattern, "{}");
      case Kind::kClass:
        expressions_.print(pattern.values.front());
        return write_subpatterns(pattern, "()");
      case Kind::kAs:
      case Kind::kOr:
        write_alternatives(pattern);
        if (pattern.kind == Kind::kAs)
          out_.append(pattern.children.empty() ? "" : " as ").append(name);
        return;
    }
  }

  void write_alternatives(const ast::Pattern& pattern) {
    Separator bar(" | ");
    for (const ast::Pattern& child : pattern.children) {
      const bool is_open = child.kind == ast::Pattern::Kind::kOr
                               ? pattern.kind == ast::Pattern::Kind::kOr
                               : child.kind == ast::Pattern::Kind::kAs && !child.children.empty();
      out_.append(bar()).append(is_open ? "(" : "");
      write_pattern(child);
      if (is_open) out_ += ')';
    }
  }

  void write_subpatterns(const ast::Pattern& pattern, std::string_view brackets) {
    out_ += brackets.front();
    Separator comma;
    const std::size_t positional = pattern.children.size() - pattern.keywords.size();
    for (std::size_t i = 0; i < pattern.children.size(); ++i) {
      out_ += comma();
      if (pattern.kind == ast::Pattern::Kind::kMapping) {
        expressions_.print(pattern.values[i]);
        out_ += ": ";
      }
      if (i >= positional) out_.append(pattern.keywords[i - positional]).append("=");
      write_pattern(pattern.children[i]);
    }
    if (!pattern.name.empty()) out_.append(comma()).append("**").append(pattern.name);
    out_ += brackets.back();
  }

  void write_type_parameters(const std::vector<ast::TypeParameter>& parameters) {
    using Kind = ast::TypeParameter::Kind;
    if (parameters.empty()) return;
    out_ += '[';
    Separator comma;
    for (const ast::TypeParameter& parameter : parameters) {
      out_ += comma();
      if (parameter.kind != Kind::kTypeVar) out_ += parameter.kind == Kind::kParamSpec ? "**" : "*";
      out_ += parameter.name;
      expressions_.print_optional(": ", parameter.bound);
      expressions_.print_optional(" = ", parameter.default_value);
    }
    out_ += ']';
  }

  void write_names(std::string_view keyword, const std::vector<std::string>& names) {
    out_ += keyword;
    Separator comma;
    for (const std::string& name : names) out_.append(comma()).append(name);
  }

  void write_imports(const std::vector<ast::ImportedName>& names) {
    out_ += "import ";
    Separator comma;
    for (const ast::ImportedName& imported : names) {
      out_.append(comma()).append(imported.name);
      if (!imported.alias.empty()) out_.append(" as ").append(imported.alias);
    }
  }

  void write_decorators(const std::vector<ast::Expr>& decorators) {
    for (const ast::Expr& decorator : decorators) write_line("@", decorator);
  }

  void write_invariants(const std::vector<ast::Clause>& invariants) {
    for (const ast::Clause& clause : invariants) write_line("# invariant: ", clause.expression);
  }

  void write_line(std::string_view opening, const ast::Expr& expression) {
    begin_line(opening);
    expressions_.print(expression);
    out_ += '\n';
  }

  void write_suite(const ast::Block& block, bool may_have_docstring = false) {
    out_ += ":\n";
    ++depth_;
    print_block(block, may_have_docstring);
    if (block.empty()) begin_line("pass\n");
    --depth_;
  }

  void write_optional_suite(std::string_view keyword, const ast::Block& block) {
    if (block.empty()) return;
    begin_line(keyword);
    write_suite(block);
  }

  void begin_line(std::string_view opening) { out_.append(4 * depth_, ' ').append(opening); }

  std::string& out_;
  ExpressionPrinter expressions_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string print(const ast::Module& module) {
  std::string out;
  StatementPrinter(out).print_block(module.body, /*may_have_docstring=*/true);
  return out;
}

std::string print(const ast::Stmt& statement) {
  std::string out;
  StatementPrinter(out).print(statement);
  return out;
}

std::string print(const ast::Expr& expression, char quote) {
  std::string out;
  ExpressionPrinter(out, quote).print(expression);
  return out;
}

std::string_view spelling(ast::UnaryOp op) {
  constexpr std::array<std::string_view, 4> kSpellings = {"not", "-", "+", "~"};
  return kSpellings[static_cast<std::size_t>(op)];
}

std::string_view spelling(ast::CompareOp op) {
  constexpr std::array<std::string_view, 10> kSpellings = {"==", "!=", "<",      "<=", ">",
                                                           ">=", "is", "is not", "in", "not in"};
  return kSpellings[static_cast<std::size_t>(op)];
}

}  // namespace everypath::syntax
