#include "analysis/inputs/guess/project_index.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "support/ranges.h"
#include "support/word_list.h"
#include "syntax/comments/contracts.h"
#include "syntax/parser.h"
#include "syntax/walk.h"

namespace everypath::guessing {
namespace {

constexpr int kDeepestAncestry = 8;

template <typename Map>
auto entries_named(const Map& map, std::string_view name) {
  const auto [first, last] = map.equal_range(name);
  return std::ranges::subrange(first, last) | std::views::values;
}

std::string module_stem(const IndexedFile& file) {
  const std::filesystem::path path = file.path;
  return path.stem() == "__init__" ? path.parent_path().filename() : path.stem();
}

/// Of the definitions of one name, the one that `expression` means in `file`, or null.
template <typename Definition>
const Definition* meant_by(const ast::Expr& expression, const IndexedFile& file,
                           const std::vector<const Definition*>& candidates) {
  const auto* attribute = expression.as<ast::Attribute>();
  const auto imported = file.imports.find(last_name(attribute ? *attribute->object : expression));
  for (const Definition* candidate : candidates) {
    if (!attribute && candidate->file == &file) return candidate;
    if (imported == file.imports.end()) continue;
    const std::string dotted = fmt::format(".{}.", imported->second);
    if (dotted.find(fmt::format(".{}.", module_stem(*candidate->file))) != std::string::npos &&
        (candidates.size() == 1 || !candidate->file->path.ends_with("__init__.py")))
      return candidate;
  }
  if (candidates.size() != 1) return nullptr;
  // A package passes on what its modules define.
  const std::string root =
      imported == file.imports.end() ? "" : imported->second.substr(0, imported->second.find('.'));
  const bool may_be_it = imported == file.imports.end()
                             ? !attribute && file.imports.contains("*")
                             : root.empty() || candidates[0]->file->path.find(
                                                   fmt::format("/{}/", root)) != std::string::npos;
  return may_be_it ? candidates[0] : nullptr;
}

void add_imports(const ast::Stmt& statement, IndexedFile& file) {
  if (const auto* plain = statement.as<ast::Import>()) {
    for (const ast::ImportedName& item : plain->names) {
      const std::string last = item.name.substr(item.name.find_last_of('.') + 1);
      file.imports[item.alias.empty() ? last : item.alias] = item.name;
    }
  } else if (const auto* from = statement.as<ast::ImportFrom>()) {
    for (const ast::ImportedName& item : from->names) {
      file.imports[item.alias.empty() ? item.name : item.alias] =
          fmt::format("{}{}.{}", from->level > 0 ? "." : "", from->module, item.name);
    }
  }
}

void add_assigned_attributes(const ast::Stmt& statement, bool is_in_method, IndexedClass& type) {
  const auto add = [&](const ast::Expr& target) {
    ast::walk(target, [&](const ast::Expr& part) {
      if (is_in_method ? part.is<ast::Attribute>() : part.is<ast::Name>())
        type.attributes.emplace(last_name(part));
      return part.is<ast::Tuple>();
    });
  };
  if (const auto* assignment = statement.as<ast::Assign>())
    std::ranges::for_each(assignment->targets, add);
  if (const auto* annotated = statement.as<ast::AnnAssign>()) add(annotated->target);
}

bool expects_exception(const ast::Stmt& statement) {
  const auto* with = statement.as<ast::With>();
  const auto* call = with ? with->items[0].manager.as<ast::Call>() : nullptr;
  const std::string_view name = call ? last_name(*call->callee) : "";
  return name == "raises" || name.starts_with("assertRaises");
}

bool has_decorator(const ast::FunctionDef& function, std::string_view name) {
  return contains(function.decorators, name, last_name);
}

}  // namespace

std::string_view last_name(const ast::Expr& expression) {
  if (const auto* attribute = expression.as<ast::Attribute>()) return attribute->name;
  const auto* name = expression.as<ast::Name>();
  return name ? std::string_view(name->id) : "";
}

bool IndexedFunction::has_receiver() const {
  return owner && !has_decorator(*definition, "staticmethod");
}

const ast::Expr* argument_for(const ast::Call& call, const IndexedFunction& callee,
                              std::size_t position) {
  const ast::Parameter& parameter = callee.definition->parameters[position];
  const auto keyword = std::ranges::find(call.keywords, parameter.name, &ast::Keyword::name);
  if (keyword != call.keywords.end()) return &*keyword->value;
  // `Base.method(self, ...)` passes the receiver itself.
  const auto* method = call.callee->as<ast::Attribute>();
  const bool is_unbound = method && callee.owner &&
                          last_name(*method->object) == callee.owner->definition->name &&
                          !has_decorator(*callee.definition, "classmethod");
  const std::size_t skipped = callee.has_receiver() && !is_unbound ? 1 : 0;
  if (parameter.kind > ParameterKind::kVarPositional || position < skipped ||
      position - skipped >= call.arguments.size())
    return nullptr;
  const auto before = std::span(call.arguments).first(position - skipped + 1);
  const auto is_starred = [](const ast::Expr& argument) { return argument.is<ast::Starred>(); };
  return std::ranges::any_of(before, is_starred) ? nullptr : &before.back();
}

ProjectIndex::ProjectIndex(std::span<const std::string> sources, std::span<const std::string> tests,
                           Reader read) {
  for (const std::string& path : sources) add_file(path, false, read);
  for (const std::string& path : tests) add_file(path, true, read);
}

void ProjectIndex::add_file(const std::string& path, bool is_test, Reader read) {
  try {
    std::vector<syntax::SyntaxError> faults;
    files_.push_back({path, is_test, syntax::parse_module(read(path), &faults)});
  } catch (const syntax::SyntaxError&) {
    return;
  }
  IndexedFile& file = files_.back();
  add_block(file.tree.body, file, {&file}, nullptr);
  add_block(file.doctests.emplace_back(syntax::doctest_calls(file.tree.body)), file,
            {&file, nullptr, true}, nullptr);
}

void ProjectIndex::add_block(const ast::Block& block, IndexedFile& file, Surroundings where,
                             IndexedClass* owner) {
  const auto add_doctests = [&](const ast::Block& body) {
    add_block(file.doctests.emplace_back(syntax::doctest_calls(body)), file, {&file, nullptr, true},
              nullptr);
  };
  for (const ast::Stmt& statement : block) {
    if (expects_exception(statement)) continue;
    add_imports(statement, file);
    add_calls(statement, where);
    if (owner) add_assigned_attributes(statement, where.function != nullptr, *owner);
    if (const auto* function = statement.as<ast::FunctionDef>()) {
      IndexedClass* holder = where.function ? nullptr : owner;
      if (holder) holder->attributes.insert(function->name);
      const auto added =
          functions_.emplace(function->name, IndexedFunction{function, &file, holder});
      add_block(function->body, file, {&file, &added->second}, holder);
      add_doctests(function->body);
    } else if (const auto* type = statement.as<ast::ClassDef>()) {
      const auto added = classes_.emplace(type->name, IndexedClass{type, &file});
      add_block(type->body, file, {&file}, &added->second);
      add_doctests(type->body);
    } else {
      for (const ast::Block* inner : ast::blocks(statement)) add_block(*inner, file, where, owner);
    }
  }
}

void ProjectIndex::add_calls(const ast::Stmt& statement, Surroundings where) {
  for (const ast::Expr* root : ast::expressions(statement)) {
    ast::walk(*root, [&](const ast::Expr& expression) {
      if (const auto* call = expression.as<ast::Call>())
        calls_.emplace(last_name(*call->callee), CallSite{call, where});
      return true;
    });
  }
}

const IndexedFunction* ProjectIndex::function_of(const ir::Code& code,
                                                 std::string_view path) const {
  for (const IndexedFunction& function : entries_named(functions_, code.name)) {
    if (function.file->path == path && function.definition->header.line == code.span.line)
      return &function;
  }
  return nullptr;
}

const IndexedClass* ProjectIndex::class_named(const ast::Expr& name,
                                              const IndexedFile& file) const {
  std::vector<const IndexedClass*> candidates;
  for (const IndexedClass& type : entries_named(classes_, last_name(name)))
    candidates.push_back(&type);
  return meant_by(name, file, candidates);
}

const IndexedFunction* ProjectIndex::method_of(const IndexedClass& type, std::string_view name,
                                               int depth) const {
  for (const IndexedFunction& function : entries_named(functions_, name)) {
    if (function.owner == &type) return &function;
  }
  for (const ast::Expr& base : type.definition->bases) {
    const IndexedClass* parent = depth < kDeepestAncestry ? class_named(base, *type.file) : nullptr;
    if (const auto* found = parent ? method_of(*parent, name, depth + 1) : nullptr) return found;
  }
  return nullptr;
}

const IndexedFunction* ProjectIndex::callee_of(const CallSite& site) const {
  const ast::Expr& callee = *site.call->callee;
  const std::string_view name = last_name(callee);
  const IndexedClass* around = site.where.function ? site.where.function->owner : nullptr;
  const IndexedClass* made = name == "cls" ? around : class_named(callee, *site.where.file);
  if (made) return method_of(*made, "__init__");

  const auto* attribute = callee.as<ast::Attribute>();
  const std::string_view receiver = attribute ? last_name(*attribute->object) : "";
  if (around && (receiver == "self" || receiver == "cls")) {
    if (const IndexedFunction* own = method_of(*around, name)) return own;
  }
  std::vector<const IndexedFunction*> functions;
  std::vector<const IndexedFunction*> methods;
  for (const IndexedFunction& function : entries_named(functions_, name)) {
    if (!function.file->is_test) (function.owner ? methods : functions).push_back(&function);
  }
  if (const IndexedFunction* found = meant_by(callee, *site.where.file, functions)) return found;
  if (!attribute || name.starts_with("__")) return nullptr;
  const auto* inner = attribute->object->as<ast::Call>();
  const IndexedClass* type =
      class_named(inner ? *inner->callee : *attribute->object, *site.where.file);
  if (type) return method_of(*type, name);
  // A method of the project's with a common name is seldom the one that is called.
  constexpr std::string_view kCommon =
      " add append copy count decode encode extend find format get index insert items join keys"
      " match pop read remove replace search split update values write ";
  const bool is_common = is_listed(kCommon, name);
  return methods.size() == 1 && !is_common && !site.where.file->imports.contains(receiver)
             ? methods[0]
             : nullptr;
}

std::vector<CallSite> ProjectIndex::calls_of(const IndexedFunction& function) const {
  const bool constructs = function.owner && function.definition->name == "__init__";
  std::vector<CallSite> sites;
  for (const CallSite& site : entries_named(
           calls_, constructs ? function.owner->definition->name : function.definition->name)) {
    if (callee_of(site) == &function) sites.push_back(site);
  }
  return sites;
}

std::vector<CallSite> ProjectIndex::examples_near(const IndexedFunction& function) const {
  std::vector<CallSite> sites;
  for (const CallSite& site : calls_ | std::views::values) {
    if (!site.where.is_doctest && !site.where.file->is_test) continue;
    const IndexedFunction* callee = site.where.file == function.file ? &function : callee_of(site);
    if (callee && callee->file == function.file) sites.push_back(site);
  }
  return sites;
}

bool ProjectIndex::has_attribute(const IndexedClass& type, std::string_view name, int depth) const {
  return type.attributes.contains(name) ||
         std::ranges::any_of(type.definition->bases, [&](const ast::Expr& base) {
           const IndexedClass* parent = class_named(base, *type.file);
           return parent && depth < kDeepestAncestry && has_attribute(*parent, name, depth + 1);
         });
}

std::vector<const IndexedClass*> ProjectIndex::classes_with(
    const std::set<std::string>& attributes) const {
  std::vector<const IndexedClass*> found;
  for (const IndexedClass& type : classes_ | std::views::values) {
    const auto is_own = [&](const std::string& name) { return type.attributes.contains(name); };
    const auto has = [&](const std::string& name) { return has_attribute(type, name); };
    // An input of a class may be of any subclass, so one that only inherits adds nothing.
    if (!type.file->is_test && std::ranges::any_of(attributes, is_own) &&
        std::ranges::all_of(attributes, has))
      found.push_back(&type);
  }
  return found;
}

}  // namespace everypath::guessing
