#include "changes/units.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <utility>

#include "changes/mentions.h"
#include "syntax/parser.h"
#include "syntax/printers/printer.h"
#include "syntax/walk.h"

namespace everypath::changes {
namespace {

/// The statements around a unit.
struct Surroundings {
  std::string identity;
  Symbols uses;
  std::string prefix;  // of names, such as "Cart."
  const ast::ClassDef* owner = nullptr;
  Symbols instances;  // what changes with the objects of that class
  bool has_hidden_callers = false;
};

bool is_special_name(const std::string& name) {
  return name.starts_with("__") && name.ends_with("__");
}

std::string header_of(const ast::Stmt& statement) {
  ast::Stmt bare = statement;
  for (ast::Block* block : ast::blocks(bare)) {
    if (!block->empty()) *block = {ast::Stmt(Span(), ast::Pass())};
  }
  return syntax::print(bare);
}

bool guards_main(const ast::Stmt& statement) {
  const auto* test = statement.as<ast::If>();
  if (!test || !test->orelse.empty()) return false;
  const std::string condition = syntax::print(test->condition);
  return condition == "__name__ == '__main__'" || condition == "__name__ == \"__main__\"";
}

bool is_sweeping(const ast::Stmt& statement) {
  const auto* import = statement.as<ast::ImportFrom>();
  return statement.is<ast::Raise>() || statement.is<ast::Match>() ||
         (import && import->module == "__future__");
}

class Splitter {
 public:
  Splitter(const std::string& path, const ast::Module& module)
      : module_(module), file_(path, module.body) {
    outline_.renamed = file_.renamed();
    split(module.body, {});
  }

  Outline take() { return std::move(outline_); }

 private:
  void split(const ast::Block& block, const Surroundings& around) {
    for (const ast::Stmt& statement : block) {
      if (is_sweeping(statement))
        outline_.sweeping.insert(around.identity + syntax::print(statement));
      if (const auto* function = statement.as<ast::FunctionDef>()) {
        add_function(statement, *function, around);
      } else if (const auto* type = statement.as<ast::ClassDef>()) {
        add_class(statement, *type, around);
      } else if (const auto* from = statement.as<ast::ImportFrom>()) {
        for (const ast::ImportedName& each : from->names) add_import(*from, each, around);
      } else if (const auto* plain = statement.as<ast::Import>()) {
        for (const ast::ImportedName& each : plain->names) {
          Unit unit = blank(fmt::format("import {} as {}", each.name, each.alias), around);
          bind(unit, each.bound_name(), around);
          add(std::move(unit));
        }
      } else {
        add_statement(statement, around);
      }
    }
  }

  static Unit blank(const std::string& text, const Surroundings& around) {
    return {.identity = around.identity + text, .uses = around.uses};
  }

  void bind(Unit& unit, const std::string& name, const Surroundings& around) const {
    if (unit.name.empty()) unit.name = around.prefix + name;
    if (!around.owner) {
      unit.defines.insert(file_.global(name));
    } else if (is_special_name(name)) {
      unit.defines.insert(around.instances.begin(), around.instances.end());
    } else {
      unit.defines.insert(
          {{Symbol::Kind::kAttribute, name}, {Symbol::Kind::kMember, name, around.owner->name}});
      if (unit.line != 0) unit.defines.insert({Symbol::Kind::kSetter, name});
    }
  }

  /// The order counts too, so its identity says which bindings of its globals come before it.
  void add(Unit unit) {
    Symbols own = unit.defines;
    if (unit.line == 0) own.insert(unit.mutates.begin(), unit.mutates.end());
    for (const Symbols* symbols : {&own, unit.line == 0 ? &unit.uses : &unit.uses_of_defaults}) {
      for (const Symbol& symbol : *symbols) {
        if (const auto found = bindings_.find(symbol); found != bindings_.end())
          unit.identity += fmt::format("\n{} after {}", symbol.name, found->second);
      }
    }
    for (const Symbol& symbol : own) {
      if (symbol.kind == Symbol::Kind::kGlobal) ++bindings_[symbol];
    }
    outline_.held.insert(unit.held.begin(), unit.held.end());
    outline_.units.push_back(std::move(unit));
  }

  void add_import(const ast::ImportFrom& import, const ast::ImportedName& item,
                  const Surroundings& around) {
    const Symbol origin = file_.origin_of(import, item.name);
    Unit unit = blank(fmt::format("from {} {} import {} as {}", import.level, import.module,
                                  item.name, item.alias),
                      around);
    unit.uses.insert(origin);
    bind(unit, item.bound_name(), around);
    if (item.name == "*") outline_.starred.insert(origin.holder);
    add(std::move(unit));
  }

  void add_statement(const ast::Stmt& statement, const Surroundings& around) {
    const auto* alone = statement.as<ast::ExprStmt>();
    if (guards_main(statement) || (alone && alone->value.is<ast::Str>())) return;
    const std::string header = header_of(statement);
    Unit unit = blank(header, around);
    for (const std::string& name : MentionReader(file_, unit).read_header(statement))
      bind(unit, name, around);
    if (const auto* alias = statement.as<ast::TypeAlias>()) bind(unit, alias->name, around);
    if (around.owner) {
      unit.defines.insert(around.instances.begin(), around.instances.end());
      use_names_of_class(unit, *around.owner);
    }
    Surroundings inside = around;
    inside.uses = unit.uses;
    inside.identity += header;
    add(std::move(unit));
    for (const ast::Block* block : ast::blocks(statement)) {
      inside.identity += '>';
      split(*block, inside);
    }
  }

  /// In the body of a class, a plain name may be one of its attributes.
  void use_names_of_class(Unit& unit, const ast::ClassDef& owner) const {
    for (const Symbol& symbol : Symbols(unit.uses)) {
      if (symbol == file_.global(symbol.name))
        unit.uses.insert({Symbol::Kind::kMember, symbol.name, owner.name});
    }
  }

  /// A decorator may put what it gets into a registry.
  void read_decorators(const std::vector<ast::Expr>& decorators, Unit& unit) const {
    for (const ast::Expr& decorator : decorators) {
      unit.calls.insert({Symbol::Kind::kCall, file_.origin_of(last_name_of(decorator)).name});
      const auto* call = decorator.as<ast::Call>();
      const auto* method = (call ? *call->callee : decorator).as<ast::Attribute>();
      if (method && method->name == "register") {
        const std::string dispatcher = last_name_of(*method->object);
        unit.defines.insert({file_.global(dispatcher),
                             file_.origin_of(dispatcher),
                             {Symbol::Kind::kAttribute, dispatcher},
                             {Symbol::Kind::kMember, dispatcher}});
      }
    }
  }

  void add_class(const ast::Stmt& statement, const ast::ClassDef& type,
                 const Surroundings& around) {
    Unit unit = blank(header_of(statement), around);
    // It has the contract, and announces what the constructor raises.
    if (const ast::Expr* text = ast::docstring(type.body)) unit.identity += syntax::print(*text);
    MentionReader reader(file_, unit);
    reader.read_header(statement);
    reader.read_clauses(type.body, true);
    read_decorators(type.decorators, unit);
    bind(unit, type.name, around);
    unit.defines.insert({Symbol::Kind::kInstances, type.name});
    // The methods of its bases get its objects too.
    for (const ast::Expr& base : type.bases) {
      const std::string name = file_.origin_of(last_name_of(base)).name;
      unit.defines.insert({Symbol::Kind::kInstances, name});
      outline_.bases.emplace(type.name, name);
    }
    outline_.classes.insert(type.name);
    const Surroundings inside{
        fmt::format("{}class {}:", around.identity, type.name),
        around.uses,
        around.prefix + type.name + ".",
        &type,
        unit.defines,
        !type.bases.empty() || syntax::print(statement).find("getattr") != std::string::npos};
    add(std::move(unit));
    split(type.body, inside);
  }

  void add_function(const ast::Stmt& statement, const ast::FunctionDef& function,
                    const Surroundings& around) {
    Unit unit = blank(syntax::print(statement), around);
    unit.line = function.header.line;
    for (auto ignore = module_.ignores.lower_bound(unit.line);
         ignore != module_.ignores.end() && ignore->first <= statement.span.end_line; ++ignore)
      unit.identity += fmt::format("\nignore {} {}", ignore->first - unit.line, ignore->second);
    bind(unit, function.name, around);
    read_defaults(function, unit);
    MentionReader reader(file_, unit, around.owner ? around.owner->name : "");
    reader.read_header(statement);
    if (around.owner) use_names_of_class(unit, *around.owner);
    reader.read_body(function);
    read_decorators(function.decorators, unit);
    if (around.owner) {
      unit.uses.insert({Symbol::Kind::kInstances, around.owner->name});
      if (is_special_name(function.name)) {
        const auto is_loose = [](const Symbol& each) {
          return each.kind == Symbol::Kind::kAttribute;
        };
        std::ranges::copy_if(unit.mutates, std::inserter(unit.initializes, unit.initializes.end()),
                             is_loose);
        std::erase_if(unit.mutates, is_loose);
      } else if (around.has_hidden_callers) {
        unit.hidden_callers = around.instances;
      }
    }
    add(std::move(unit));
  }

  void read_defaults(const ast::FunctionDef& function, Unit& unit) const {
    Unit defaults;
    for (const ast::Parameter& parameter : function.parameters) {
      if (!parameter.default_value) continue;
      unit.defaults.insert(parameter.name + "=" + syntax::print(*parameter.default_value));
      MentionReader(file_, defaults).read(*parameter.default_value);
    }
    unit.uses_of_defaults = std::move(defaults.uses);
  }

  const ast::Module& module_;
  FileNames file_;
  std::map<Symbol, unsigned> bindings_;  // how many each global has had
  Outline outline_;
};

}  // namespace

std::string module_of(const std::string& path) {
  const std::filesystem::path file = path;
  return file.stem() == "__init__" ? file.parent_path().filename() : file.stem();
}

std::optional<Outline> outline_of(const std::string& path, std::string_view bytes,
                                  PythonVersion python) {
  if (syntax::dialect_of(path) == syntax::Dialect::kSimpl) return std::nullopt;
  try {
    std::vector<syntax::SyntaxError> faults;
    const ast::Module module = syntax::parse_module({path, bytes, python}, &faults);
    return Splitter(path, module).take();
  } catch (const syntax::SyntaxError&) {
    return std::nullopt;
  }
}

}  // namespace everypath::changes
