#include "analysis/triage/mentions.h"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <string_view>
#include <system_error>

#include "support/override.h"
#include "support/utf8.h"
#include "syntax/comments/contracts.h"
#include "syntax/parser.h"
#include "syntax/printers/printer.h"
#include "syntax/tokens/characters.h"
#include "syntax/walk.h"

namespace everypath {
namespace {

bool is_private_name(std::string_view name) {
  return name.starts_with('_') && !name.ends_with('_');
}

bool is_package_folder(const std::filesystem::path& folder) {
  std::error_code ignored;
  return std::filesystem::exists(folder / "__init__.py", ignored);
}

/// The last name in `a.b` or `a.b(...)`.
std::string_view decorator_name(const ast::Expr& decorator) {
  if (const auto* call = decorator.as<ast::Call>()) return decorator_name(*call->callee);
  if (const auto* attribute = decorator.as<ast::Attribute>()) return attribute->name;
  return decorator.is<ast::Name>() ? std::string_view(decorator.as<ast::Name>()->id) : "";
}

bool is_main_guard(const ast::Stmt& statement) {
  return statement.is<ast::If>() &&
         syntax::print(*ast::expressions(statement).front()).starts_with("__name__ ==");
}

bool is_resumable(const ast::FunctionDef& function) {
  bool yields = false;
  ast::walk(function.body, [&](const ast::Stmt& statement) {
    for (const ast::Expr* root : ast::expressions(statement)) {
      ast::walk(*root, [&](const ast::Expr& part) {
        yields = yields || part.is<ast::Yield>() || part.is<ast::YieldFrom>();
        return true;
      });
    }
    return !statement.is<ast::FunctionDef>();
  });
  return yields || function.is_async;
}

/// Whether it keeps no generator or coroutine that it is given.
bool consumes_operands(const ast::Expr& expression) {
  static const std::set<std::string_view> kConsumers{
      "all", "any", "Counter", "dict", "extend", "frozenset", "join",  "list",
      "max", "min", "next",    "set",  "sorted", "sum",       "tuple", "update"};
  if (const auto* call = expression.as<ast::Call>())
    return kConsumers.contains(decorator_name(*call->callee));
  return expression.is<ast::Await>() || expression.is<ast::YieldFrom>() ||
         expression.is<ast::Starred>();
}

/// Whether it runs an operand only as it is run itself.
bool wraps_operands(const ast::Expr& expression) {
  static const std::set<std::string_view> kWrappers{"chain", "enumerate", "filter", "islice",
                                                    "iter",  "map",       "zip"};
  const auto* call = expression.as<ast::Call>();
  return call && kWrappers.contains(decorator_name(*call->callee));
}

}  // namespace

class MentionIndex::Collector {
 public:
  explicit Collector(File& file) : file_(file) {}

  void read(const ast::Block& block) {
    for (const ast::Stmt& statement : block) read(statement);
  }

 private:
  void read(const ast::Stmt& statement) {
    if (caller_ == 0 && is_main_guard(statement)) return;
    // What a public function returns is run to its end when that function is checked.
    const bool consumes = statement.is<ast::For>() || statement.is<ast::With>() ||
                          (statement.is<ast::Return>() && !is_in_private_);
    for (const ast::Expr* expression : ast::expressions(statement))
      read(*expression, false, consumes);
    if (const auto* import = statement.as<ast::ImportFrom>()) {
      for (const ast::ImportedName& each : import->names) {
        const bool is_renamed = !each.alias.empty() && each.alias != each.name;
        add(each.name, is_renamed ? Mention::Form::kIndirect : Mention::Form::kImport, false);
      }
    }
    const auto* function = statement.as<ast::FunctionDef>();
    const bool is_target = function && caller_ == 0;
    if (is_target) define(*function);
    const Override<bool> postponed(is_postponed_, is_postponed_ || (function && !is_target));
    const Override<std::uint32_t> caller(caller_, is_target ? function->header.line : caller_);
    const Override<bool> in_private(is_in_private_,
                                    is_target ? is_private_name(function->name) : is_in_private_);
    const Override<bool> in_class(is_in_class_, is_in_class_ || statement.is<ast::ClassDef>());
    for (const ast::Block* block : ast::blocks(statement)) read(*block);
  }

  void read(const ast::Expr& expression, bool is_callee, bool is_consumed) {
    if (const auto* name = expression.as<ast::Name>())
      add(name->id, Mention::Form::kName, is_callee, is_consumed);
    if (const auto* attribute = expression.as<ast::Attribute>())
      add(attribute->name, Mention::Form::kAttribute, is_callee, is_consumed);
    const auto* text = expression.as<ast::Str>();
    if (text && text->value.size() > 1 && text->value.starts_with('_')) {
      const std::string word = encode_utf8(text->value);
      add(word, Mention::Form::kIndirect, false);
      file_.prefixes.insert(word.substr(0, word.find_first_of("%{")));
    }
    const auto* call = expression.as<ast::Call>();
    const auto* loop = expression.as<ast::Comprehension>();
    const bool may_wait =
        loop && loop->kind == ast::Comprehension::Kind::kGenerator && !is_consumed;
    const Override<bool> postponed(is_postponed_,
                                   is_postponed_ || may_wait || expression.is<ast::Lambda>());
    const bool consumes =
        consumes_operands(expression) || (is_consumed && wraps_operands(expression));
    for (const ast::Expr* child : ast::children(expression)) {
      const bool is_called = call && child == &*call->callee;
      const auto is_source = [&](const ast::ForClause& each) { return &*each.iterable == child; };
      read(*child, is_called,
           is_called ? is_consumed
                     : consumes || (loop && std::ranges::any_of(loop->clauses, is_source)));
    }
  }

  void add(const std::string& name, Mention::Form form, bool is_call, bool is_consumed = false) {
    if (is_private_name(name))
      file_.mentions.emplace(name, Mention{form, is_call, is_postponed_, is_consumed, caller_});
  }

  void define(const ast::FunctionDef& function) {
    static const std::set<std::string_view> kProperties{"property", "cached_property", "setter",
                                                        "deleter"};
    static const std::set<std::string_view> kWrappers{
        "abstractmethod", "asynccontextmanager", "cache",    "classmethod", "contextmanager",
        "final",          "lru_cache",           "override", "staticmethod"};
    static const std::set<std::string_view> kContracts{"require", "ensure", "pre", "post",
                                                       "raises"};
    const syntax::Contract contract = syntax::read_contract(function.body);
    if (!is_private_name(function.name) || function.parameters.empty() || !contract.pre.empty() ||
        !contract.post.empty() || contract.declares_raises || contract.mutated_at)
      return;
    PrivateFunction found{
        .name = function.name, .is_method = is_in_class_, .is_resumable = is_resumable(function)};
    for (const ast::Expr& decorator : function.decorators) {
      const std::string_view name = decorator_name(decorator);
      if (kContracts.contains(name)) return;
      found.is_property |= kProperties.contains(name);
      found.has_unknown_decorator |= !kProperties.contains(name) && !kWrappers.contains(name);
    }
    file_.functions.emplace(function.header.line, found);
  }

  File& file_;
  std::uint32_t caller_ = 0;
  bool is_postponed_ = false;
  bool is_in_class_ = false;
  bool is_in_private_ = false;
};

std::filesystem::path MentionIndex::root_of(const std::filesystem::path& file) {
  std::filesystem::path folder = file.parent_path();
  while (is_package_folder(folder) && folder.has_relative_path() &&
         is_package_folder(folder.parent_path()))
    folder = folder.parent_path();
  return folder;
}

MentionIndex::MentionIndex(const std::filesystem::path& root, const Workspace& workspace)
    : workspace_(workspace) {
  const bool descends = is_package_folder(root);
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator
           next(root, std::filesystem::directory_options::skip_permission_denied, error),
       end;
       !error && next != end; next.increment(error)) {
    if (!descends) next.disable_recursion_pending();
    std::error_code ignored;
    if (next->path().extension() == ".py" && next->is_regular_file(ignored) &&
        next->file_size(ignored) <= syntax::kMaxSourceBytes)
      index(next->path());
  }
}

/// Notes the words of a file, so that only those which matter are parsed.
void MentionIndex::index(const std::filesystem::path& file) {
  std::string text;
  try {
    text = workspace_.read_source(file.string()).text();
  } catch (const syntax::SyntaxError&) {
    std::ifstream stream(file, std::ios::binary);
    text.assign(std::istreambuf_iterator<char>(stream), {});
  }
  for (auto at = text.begin(); at != text.end();) {
    const auto end = std::find_if_not(at, text.end(), syntax::is_name_byte);
    if (*at == '_') files_by_word_[std::string(at, end)].insert(file);
    at = std::find_if(end, text.end(), syntax::is_name_byte);
  }
}

const MentionIndex::File& MentionIndex::parsed(const std::filesystem::path& file) {
  const auto [found, is_new] = files_.try_emplace(file);
  if (!is_new) return found->second;
  try {
    std::vector<syntax::SyntaxError> faults;
    const syntax::Source source = workspace_.read_source(file.string());
    Collector(found->second).read(syntax::parse_module(source, &faults).body);
  } catch (const syntax::SyntaxError&) {
    found->second.is_readable = false;
  }
  return found->second;
}

Uses MentionIndex::uses_of(const DefinitionPlace& place) {
  const File& home = parsed(place.file);
  const auto function = home.functions.find(place.line);
  if (function == home.functions.end()) return {};
  const std::string& name = function->second.name;
  Uses uses{.escapes = function->second.has_unknown_decorator};
  for (const std::filesystem::path& path : files_by_word_[name])
    add_uses(path, place, function->second, uses);
  uses.escapes |= std::ranges::any_of(home.prefixes, [&](const std::string& prefix) {
    return prefix.size() > 1 && name.starts_with(prefix);
  });
  return uses;
}

void MentionIndex::add_uses(const std::filesystem::path& path, const DefinitionPlace& place,
                            const PrivateFunction& function, Uses& uses) {
  using enum Mention::Form;
  const File& file = parsed(path);
  uses.escapes |= !file.is_readable;
  const auto [first, last] = file.mentions.equal_range(function.name);
  const bool has_name = path == place.file || std::any_of(first, last, [](const auto& entry) {
                          return entry.second.form == kImport;
                        });
  for (auto entry = first; entry != last; ++entry) {
    const Mention& mention = entry->second;
    const bool is_another =
        mention.form == kName && (!has_name || (function.is_method && mention.caller != 0));
    const bool is_recursion = path == place.file && mention.caller == place.line;
    if (mention.form == kImport || is_another) continue;
    const bool is_call = mention.form != kIndirect && (mention.is_call || function.is_property);
    uses.is_called |=
        !is_recursion && mention.form != kIndirect && (mention.caller != 0 || mention.is_call);
    uses.escapes |= !is_call || mention.is_postponed || mention.caller == 0 ||
                    (function.is_resumable && !mention.is_consumed);
    if (mention.caller != 0 && !is_recursion) uses.callers.insert({path, mention.caller});
  }
}

}  // namespace everypath
