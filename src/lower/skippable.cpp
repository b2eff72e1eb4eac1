#include "lower/skippable.h"

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "lower/statements.h"
#include "support/utf8.h"
#include "syntax/walk.h"

namespace everypath::lowering {
namespace {

/// The names in a statement, but not in the bodies of the functions that it defines.
class MentionCollector {
 public:
  MentionCollector(const Unit& unit, const ast::Stmt& statement) : unit_(unit) { visit(statement); }

  NameSet mentions;
  std::vector<ir::Receiver> receivers;

 private:
  void visit(const ast::Stmt& statement) {
    if (const auto* function = statement.as<ast::FunctionDef>()) return visit(*function);
    if (const auto* definition = statement.as<ast::ClassDef>()) return visit(*definition);
    if (const auto* annotated = statement.as<ast::AnnAssign>()) {
      mention(annotated->target);
      if (annotated->value) mention(*annotated->value);
      return;
    }
    for (const ast::Expr* expr : ast::expressions(statement)) mention(*expr);
    for (const ast::Block* block : ast::blocks(statement)) {
      for (const ast::Stmt& inner : *block) visit(inner);
    }
  }

  void visit(const ast::FunctionDef& function) {
    for (const ast::Expr& decorator : function.decorators) receive(decorator, /*is_base=*/false);
    for (const ast::Parameter& parameter : function.parameters) {
      if (parameter.default_value) mention(*parameter.default_value);
    }
  }

  void visit(const ast::ClassDef& definition) {
    for (const ast::Expr& decorator : definition.decorators) receive(decorator, /*is_base=*/false);
    for (const ast::Expr& base : definition.bases) receive(base, /*is_base=*/true);
    for (const ast::Keyword& keyword : definition.keywords) {
      if (keyword.name == "metaclass" || keyword.name.empty()) {
        receive(*keyword.value, /*is_base=*/false);
      } else {
        mention(*keyword.value);
      }
    }
    for (const ast::Stmt& inner : definition.body) visit(inner);
  }

  void mention(const ast::Expr& root, const ast::Expr* except = nullptr) {
    ast::walk(root, [&](const ast::Expr& expr) {
      if (&expr == except) return false;
      if (const auto* name = expr.as<ast::Name>()) mentions.insert(unit_.mangled(name->id));
      return true;
    });
  }

  void receive(const ast::Expr& receiver, bool is_base) {
    const ast::Expr* part = &receiver;
    if (const auto* call = part->as<ast::Call>()) part = &*call->callee;
    if (const auto* subscript = part->as<ast::Subscript>(); subscript && is_base)
      part = &*subscript->object;
    std::vector<std::string> path;
    while (const auto* attribute = part->as<ast::Attribute>()) {
      path.insert(path.begin(), attribute->name);
      part = &*attribute->object;
    }
    const auto* root = part->as<ast::Name>();
    if (root) {
      path.insert(path.begin(), unit_.mangled(root->id));
    } else {
      path.clear();
    }
    mention(receiver, root ? part : nullptr);
    receivers.push_back({std::move(path), is_base});
  }

  const Unit& unit_;
};

/// The globals that a module's code binds, or the attributes that a class body does.
NameSet names_bound_from(const ir::Code& code, ir::Address begin) {
  NameSet names;
  for (ir::Address at = begin; at < code.instructions.size(); ++at) {
    const ir::Instruction& instruction = code.instructions[at];
    const Opcode opcode = instruction.opcode;
    if (code.kind == ir::Code::Kind::kClassBody) {
      const bool writes = opcode == Opcode::kSetItem || opcode == Opcode::kDeleteItem;
      if (writes && instruction.a.is_register() && instruction.a.index() == kNamespace.index())
        names.insert(encode_utf8(std::get<std::u32string>(code.constants[instruction.b.index()])));
    } else if (opcode == Opcode::kStoreGlobal || opcode == Opcode::kDeleteGlobal ||
               (opcode == Opcode::kImportFrom && instruction.target == kAbsent)) {
      names.insert(code.names[instruction.index]);
    }
  }
  return names;
}

}  // namespace

void lower_skippable_statement(Unit& unit, const ast::Stmt& statement) {
  const ir::Address begin = unit.builder().here();
  lower_statement(unit, statement);
  if (unit.context().module.is_model()) return;
  const NameSet binds = names_bound_from(unit.code(), begin);
  MentionCollector found(unit, statement);
  unit.code().top_level.push_back({.begin = begin,
                                   .end = unit.builder().here(),
                                   .binds = {binds.begin(), binds.end()},
                                   .mentions = {found.mentions.begin(), found.mentions.end()},
                                   .receivers = std::move(found.receivers)});
}

}  // namespace everypath::lowering
