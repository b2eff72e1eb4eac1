#include "changes/mentions.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "support/ranges.h"
#include "support/utf8.h"
#include "syntax/comments/contracts.h"
#include "syntax/tokens/characters.h"
#include "syntax/walk.h"

namespace everypath::changes {
namespace {

using enum Symbol::Kind;

std::string last_part_of(const std::string& dotted) {
  return dotted.substr(dotted.find_last_of('.') + 1);
}

/// The methods that change their object, and whose result is often used. Any other is taken to do
/// so where its call is a statement.
bool is_mutator(std::string_view name) {
  return name.starts_with("pop") || name == "setdefault" || name == "send";
}

/// Or else an edit of one function that logs would touch all the others.
bool is_logging(std::string_view method) {
  constexpr std::array kLevels{"debug", "info", "warning", "error", "exception", "critical", "log"};
  return contains(kLevels, method);
}

bool takes_a_name(std::string_view function) {
  constexpr std::array kFunctions{"getattr", "hasattr", "attrgetter", "methodcaller", "TypeVar"};
  return contains(kFunctions, function);
}

std::vector<const ast::Expr*> annotations_of(const ast::Stmt& statement) {
  std::vector<const ast::Expr*> annotations;
  if (const auto* annotated = statement.as<ast::AnnAssign>())
    annotations.push_back(&*annotated->annotation);
  if (const auto* function = statement.as<ast::FunctionDef>()) {
    for (const ast::Parameter& parameter : function->parameters) {
      if (parameter.annotation) annotations.push_back(&*parameter.annotation);
    }
  }
  return annotations;
}

void add_targets(const ast::Expr& target, std::vector<const ast::Expr*>& targets) {
  if (!target.is<ast::Tuple>() && !target.is<ast::List>() && !target.is<ast::Starred>())
    return targets.push_back(&target);
  for (const ast::Expr* part : ast::children(target)) add_targets(*part, targets);
}

/// The names, attributes and items that a statement assigns or deletes.
std::vector<const ast::Expr*> targets_of(const ast::Stmt& statement) {
  std::vector<const ast::Expr*> targets;
  const auto add = [&](const ast::Expr& target) { add_targets(target, targets); };
  if (const auto* plain = statement.as<ast::Assign>()) std::ranges::for_each(plain->targets, add);
  if (const auto* gone = statement.as<ast::Delete>()) std::ranges::for_each(gone->targets, add);
  if (const auto* augmented = statement.as<ast::AugAssign>()) add(augmented->target);
  if (const auto* annotated = statement.as<ast::AnnAssign>()) add(annotated->target);
  if (const auto* loop = statement.as<ast::For>()) add(loop->target);
  if (const auto* with = statement.as<ast::With>()) {
    for (const ast::WithItem& item : with->items) {
      if (item.target) add(*item.target);
    }
  }
  return targets;
}

/// What the targets of a statement get, or get parts of. Null if there is no such thing.
const ast::Expr* assigned_by(const ast::Stmt& statement) {
  if (const auto* plain = statement.as<ast::Assign>()) return &plain->value;
  if (const auto* loop = statement.as<ast::For>()) return &*loop->iterable;
  const auto* annotated = statement.as<ast::AnnAssign>();
  return annotated && annotated->value ? &*annotated->value : nullptr;
}

}  // namespace

std::string last_name_of(const ast::Expr& expression) {
  if (const auto* name = expression.as<ast::Name>()) return name->id;
  if (const auto* attribute = expression.as<ast::Attribute>()) return attribute->name;
  if (const auto* item = expression.as<ast::Subscript>()) return last_name_of(*item->object);
  const auto* call = expression.as<ast::Call>();
  return call ? last_name_of(*call->callee) : "";
}

FileNames::FileNames(const std::string& path, const ast::Block& body)
    : module_(module_of(path)), path_(path) {
  ast::walk(body, [&](const ast::Stmt& statement) {
    if (const auto* plain = statement.as<ast::Import>()) {
      for (const auto& [span, name, alias] : plain->names) {
        const std::string first = name.substr(0, name.find('.'));
        add_import(alias.empty() ? first : alias,
                   {kGlobal, alias.empty() ? first : last_part_of(name)});
      }
    } else if (const auto* from = statement.as<ast::ImportFrom>()) {
      for (const auto& [span, name, alias] : from->names)
        add_import(alias.empty() ? name : alias, origin_of(*from, name));
    }
    return true;
  });
}

void FileNames::add_import(const std::string& name, const Symbol& origin) {
  if (origin.name != name) renamed_.emplace(origin.name, name);
  // Uses of the name go to its last import, but an earlier one may be the one that runs.
  const auto earlier = imports_.find(name);
  if (earlier != imports_.end() && earlier->second.name != origin.name)
    renamed_.emplace(earlier->second.name, origin.name);
  imports_[name] = origin;
}

Symbol FileNames::origin_of(const ast::ImportFrom& import, const std::string& name) const {
  if (!import.module.empty()) return {kGlobal, name, last_part_of(import.module)};
  std::filesystem::path folder = path_;
  for (std::uint32_t level = 0; level < import.level; ++level) folder = folder.parent_path();
  return {kGlobal, name, folder.filename()};
}

Symbol FileNames::origin_of(const std::string& name) const {
  const auto found = imports_.find(name);
  return found == imports_.end() ? global(name) : found->second;
}

void MentionReader::use_name(const std::string& name) {
  if (!locals_.contains(name)) unit_.uses.insert(file_.global(name));
}

bool MentionReader::is_receiver(const ast::Expr& object) const {
  const std::string name = last_name_of(object);
  return !owner_.empty() && (object.is<ast::Name>() ? name == "self" || name == "cls"
                                                    : object.is<ast::Call>() && name == "super");
}

void MentionReader::read_quoted_names(const ast::Expr& expression) {
  ast::walk(expression, [&](const ast::Expr& part) {
    const std::string text = part.is<ast::Str>() ? encode_utf8(part.as<ast::Str>()->value) : "";
    std::string holder;
    for (const std::string_view each : syntax::words_in(text)) {
      const std::string word(each);
      unit_.uses.insert({{kAttribute, word}, file_.global(word), {kGlobal, word, holder}});
      holder = file_.origin_of(word).name;
    }
    return last_name_of(part) != "Literal";
  });
}

void MentionReader::read_call(const ast::Call& call) {
  const std::string callee = last_name_of(*call.callee);
  // What a public function can do, any caller could have had it do before.
  if (!is_in_function_ || (callee.starts_with('_') && !callee.ends_with("__")))
    unit_.calls.insert({kCall, file_.origin_of(callee).name});
  const auto* method = call.callee->as<ast::Attribute>();
  if (method && is_mutator(callee)) mutate(*method->object);
  if ((callee == "import_module" || callee == "__import__") && !call.arguments.empty()) {
    if (const auto* text = call.arguments.front().as<ast::Str>())
      unit_.held.insert(last_part_of(encode_utf8(text->value)));
  }
  if (!takes_a_name(callee)) return;
  for (const ast::Expr& argument : call.arguments) read_quoted_names(argument);
  for (const ast::Keyword& keyword : call.keywords) read_quoted_names(*keyword.value);
}

void MentionReader::read_held(const ast::Expr& expression) {
  std::set<const ast::Expr*> passing;  // they are only called, or asked for an attribute
  ast::walk(expression, [&](const ast::Expr& part) {
    if (const auto* call = part.as<ast::Call>()) passing.insert(&*call->callee);
    if (const auto* attribute = part.as<ast::Attribute>()) passing.insert(&*attribute->object);
    const ast::Expr* first = &part;
    while (const auto* link = first->as<ast::Attribute>()) first = &*link->object;
    const auto* name = first->as<ast::Name>();
    if (name && !passing.contains(&part) && file_.imports(name->id))
      unit_.held.insert(first == &part ? file_.origin_of(name->id).name : last_name_of(part));
    return true;
  });
}

void MentionReader::read(const ast::Expr& expression) {
  constexpr std::size_t kLongestPath = 200;
  read_held(expression);
  ast::walk(expression, [&](const ast::Expr& part) {
    if (const auto* name = part.as<ast::Name>()) use_name(name->id);
    if (const auto* call = part.as<ast::Call>()) read_call(*call);
    if (const auto* text = part.as<ast::Str>(); text && text->value.size() <= kLongestPath) {
      const std::string path = encode_utf8(text->value);
      unit_.uses.insert({kDataFile, path.substr(path.find_last_of('/') + 1)});
    }
    if (const auto* attribute = part.as<ast::Attribute>()) {
      const std::string& name = attribute->name;
      if (is_receiver(*attribute->object)) {
        unit_.uses.insert({{kMember, name, owner_}, {kMember, name}});
      } else {
        const std::string holder = file_.origin_of(last_name_of(*attribute->object)).name;
        unit_.uses.insert({{kAttribute, name}, {kGlobal, name, holder}});
      }
    }
    // It may be an alias of a type.
    if (part.is<ast::Subscript>() && !is_in_function_) read_quoted_names(part);
    if (const auto* walrus = part.as<ast::Walrus>()) {
      const std::string name = last_name_of(*walrus->target);
      if (!is_in_function_ || declared_globals_.contains(name)) mutate(*walrus->target);
    }
    return true;
  });
}

void MentionReader::mutate(const ast::Expr& object, int depth) {
  constexpr int kLongestChainOfAliases = 4;
  if (const auto* item = object.as<ast::Subscript>()) return mutate(*item->object, depth);
  if (const auto* awaited = object.as<ast::Await>()) return mutate(*awaited->value, depth);
  if (const auto* call = object.as<ast::Call>()) {  // as in `table.get(key).append(1)`
    if (const auto* method = call->callee->as<ast::Attribute>()) mutate(*method->object, depth);
  } else if (const auto* attribute = object.as<ast::Attribute>()) {
    const std::string holder = file_.origin_of(last_name_of(*attribute->object)).name;
    const std::string& field = attribute->name;
    unit_.mutates.insert({{kAttribute, field},
                          {kGlobal, field, holder},
                          {kMember, field, is_receiver(*attribute->object) ? owner_ : ""}});
  } else if (const auto* name = object.as<ast::Name>()) {
    const Symbol origin = file_.origin_of(name->id);
    const bool is_module = origin.holder.empty();
    if (!locals_.contains(name->id) && !is_module)
      unit_.mutates.insert({file_.global(name->id), origin});
    const auto [first, last] = aliases_.equal_range(name->id);
    for (auto alias = first; alias != last && depth < kLongestChainOfAliases; ++alias)
      mutate(*alias->second, depth + 1);
  }
}

std::set<std::string> MentionReader::read_header(const ast::Stmt& statement) {
  const auto* alone = statement.as<ast::ExprStmt>();
  if (alone && alone->value.is<ast::Str>()) return {};
  const std::vector<const ast::Expr*> targets = targets_of(statement);
  for (const ast::Expr* expression : ast::expressions(statement)) {
    const auto* stored = expression->as<ast::Attribute>();
    const bool is_stored = stored && is_receiver(*stored->object) &&
                           contains(targets, expression) && !statement.is<ast::AugAssign>();
    if (is_stored) {
      unit_.uses.insert({kSetter, stored->name});
    } else {
      read(*expression);
    }
  }
  for (const ast::Expr* annotation : annotations_of(statement)) read_quoted_names(*annotation);
  if (alone && !is_logging(last_name_of(alone->value))) mutate(alone->value);
  if (const auto* from = statement.as<ast::ImportFrom>()) {
    for (const ast::ImportedName& each : from->names)
      unit_.uses.insert(file_.origin_of(*from, each.name));
  }
  std::set<std::string> bound;
  for (const ast::Expr* target : targets) {
    const auto* name = target->as<ast::Name>();
    if (name) bound.insert(name->id);
    if (!name || declared_globals_.contains(name->id) || statement.is<ast::AugAssign>())
      mutate(*target);
  }
  return bound;
}

void MentionReader::find_locals(const ast::FunctionDef& function) {
  for (const ast::Parameter& parameter : function.parameters) locals_.insert(parameter.name);
  ast::walk(function.body, [&](const ast::Stmt& statement) {
    for (const ast::Expr* target : targets_of(statement)) {
      const auto* name = target->as<ast::Name>();
      if (name) locals_.insert(name->id);
      if (name && assigned_by(statement)) aliases_.emplace(name->id, assigned_by(statement));
    }
    return !ast::is_definition(statement);
  });
  ast::walk(function.body, [&](const ast::Stmt& statement) {
    if (const auto* declaration = statement.as<ast::Global>())
      declared_globals_.insert(declaration->names.begin(), declaration->names.end());
    return true;
  });
  for (const std::string& name : declared_globals_) locals_.erase(name);
}

void MentionReader::read_body(const ast::FunctionDef& function) {
  is_in_function_ = true;
  find_locals(function);
  read_clauses(function.body, false);
  ast::walk(function.body, [&](const ast::Stmt& statement) {
    read_header(statement);
    return true;
  });
}

void MentionReader::read_clauses(const ast::Block& body, bool is_class) {
  const syntax::Contract contract =
      is_class ? syntax::read_class_contract(body) : syntax::read_contract(body);
  for (const auto* clauses : {&contract.pre, &contract.post, &contract.raises, &contract.inv}) {
    for (const ast::Clause& clause : *clauses) read(clause.expression);
  }
}

}  // namespace everypath::changes
