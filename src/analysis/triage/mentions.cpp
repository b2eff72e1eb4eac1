#include "analysis/triage/mentions.h"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <string_view>
#include <system_error>

#include "analysis/subject/failures/announcements.h"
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

bool is_for_type_checkers(const ast::Stmt& statement) {
  return statement.is<ast::If>() &&
         decorator_name(statement.as<ast::If>()->condition) == "TYPE_CHECKING";
}

bool is_own_receiver(const ast::Expr& object) {
  if (object.is<ast::Attribute>()) return false;
  const std::string_view name = decorator_name(object);
  return name == "self" || name == "cls" || name == "super";
}

/// How a private name begins that is put together, as by `"_do_" + verb`. Else it is empty.
std::string private_stem_of(const ast::Expr& expression) {
  const ast::Expr* first = nullptr;
  if (const auto* binary = expression.as<ast::Binary>()) first = &*binary->left;
  if (const auto* joined = expression.as<ast::JoinedStr>(); joined && !joined->parts.empty())
    first = &joined->parts.front();
  if (const auto* method = expression.as<ast::Attribute>(); method && method->name == "format")
    first = &*method->object;
  const ast::Str* text = first ? first->as<ast::Str>() : nullptr;
  if (!text || !text->value.starts_with(U'_')) return {};
  const std::string word = encode_utf8(text->value);
  return word.substr(0, word.find_first_of("%{"));
}

bool gives_generator(const ast::Stmt& statement) {
  const auto* result = statement.as<ast::Return>();
  const ast::Comprehension* loop =
      result && result->value ? result->value->as<ast::Comprehension>() : nullptr;
  return loop && loop->kind == ast::Comprehension::Kind::kGenerator;
}

bool suspends(const ast::FunctionDef& function) {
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

bool is_resumable(const ast::FunctionDef& function) {
  bool gives_one = false;
  ast::walk(function.body, [&](const ast::Stmt& statement) {
    gives_one = gives_one || gives_generator(statement);
    return !statement.is<ast::FunctionDef>();
  });
  return gives_one || suspends(function);
}

/// Whether an exception in that block of `statement` may be caught, or be no failure.
bool excuses_errors(const ast::Stmt& statement, const ast::Block& block) {
  if (const auto* guarded = statement.as<ast::Try>())
    return &block == &guarded->body && !guarded->handlers.empty();
  if (const auto* managed = statement.as<ast::With>()) {
    return std::ranges::any_of(managed->items, [](const ast::WithItem& item) {
      return decorator_name(item.manager) == "suppress";
    });
  }
  if (!ast::is_definition(statement)) return false;
  const auto* function = statement.as<ast::FunctionDef>();
  if (function &&
      (answers_by_raising(function->name) || !syntax::read_contract(block).raises.empty()))
    return true;
  const ast::Expr* opening = ast::docstring(block);
  const ast::Str* text = opening ? opening->as<ast::Str>() : nullptr;
  return text && !announced_in(encode_utf8(text->value)).empty();
}

/// Whether it does not keep a generator or a coroutine that is its `operand`.
bool consumes_operand(const ast::Expr& expression, const ast::Expr& operand) {
  static const std::set<std::string_view> kConsumers{
      "all", "any", "Counter", "dict", "extend", "frozenset", "join",  "list",
      "max", "min", "next",    "set",  "sorted", "sum",       "tuple", "update"};
  if (const auto* call = expression.as<ast::Call>()) {
    return kConsumers.contains(decorator_name(*call->callee)) && !call->arguments.empty() &&
           &operand == &call->arguments.front();
  }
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
    const Override<bool> in_script(is_in_script_,
                                   is_in_script_ || (caller_ == 0 && is_main_guard(statement)));
    const Override<bool> skipped(is_skipped_,
                                 is_skipped_ || is_in_script_ || is_for_type_checkers(statement));
    const bool runs_on_import = caller_ == 0 && !is_skipped_;
    // A generator that a plain public function returns is run to its end when that function is
    // checked.
    const auto* back = statement.as<ast::Return>();
    const bool is_drained =
        back && back->value && is_result_drained_ && !wraps_operands(*back->value);
    const bool consumes = statement.is<ast::For>() || statement.is<ast::With>() || is_drained;
    for (const ast::Expr* expression : ast::expressions(statement))
      read(*expression, false, consumes);
    if (const auto* import = statement.as<ast::ImportFrom>()) {
      for (const ast::ImportedName& each : import->names) {
        const bool is_renamed = !each.alias.empty() && each.alias != each.name;
        add(each.name, is_renamed ? Mention::Form::kIndirect : Mention::Form::kImport, false);
        if (runs_on_import) file_.imported.insert(each.name);
      }
    }
    const auto* type = statement.as<ast::ClassDef>();
    if (type && runs_on_import) {
      for (const ast::Expr& base : type->bases) file_.imported.emplace(decorator_name(base));
    }
    const auto* function = statement.as<ast::FunctionDef>();
    const bool is_target = function && caller_ == 0;
    if (is_target) define(*function);
    const Override<bool> postponed(is_postponed_, is_postponed_ || (function && !is_target));
    const Override<std::uint32_t> caller(caller_, is_target ? function->header.line : caller_);
    const Override<bool> drained(
        is_result_drained_,
        function ? is_target && !is_private_name(function->name) && !suspends(*function)
                 : is_result_drained_);
    const Override<std::string> in_class(owner_, type && owner_.empty() ? type->name : owner_);
    for (const ast::Block* block : ast::blocks(statement)) {
      const Override<bool> excused(is_excused_, is_excused_ || excuses_errors(statement, *block));
      read(*block);
    }
  }

  void read(const ast::Expr& expression, bool is_callee, bool is_consumed) {
    if (const auto* name = expression.as<ast::Name>())
      add(name->id, Mention::Form::kName, is_callee, is_consumed);
    if (const auto* attribute = expression.as<ast::Attribute>()) {
      add(attribute->name, Mention::Form::kAttribute, is_callee, is_consumed,
          is_own_receiver(*attribute->object));
    }
    const auto* text = expression.as<ast::Str>();
    if (text && text->value.size() > 1 && text->value.starts_with('_')) {
      const std::string word = encode_utf8(text->value);
      add(word, Mention::Form::kIndirect, false);
      file_.prefixes.insert(word.substr(0, word.find_first_of("%{")));
    }
    if (const std::string stem = private_stem_of(expression); !stem.empty()) {
      file_.prefixes.insert(stem);
      // A lone underscore has many other uses.
      if (stem.size() > 1 || is_in_getattr_) file_.stems.insert(stem);
    }
    const auto* call = expression.as<ast::Call>();
    const Override<bool> in_getattr(
        is_in_getattr_, is_in_getattr_ || (call && decorator_name(*call->callee) == "getattr"));
    const auto* loop = expression.as<ast::Comprehension>();
    const bool may_wait =
        loop && loop->kind == ast::Comprehension::Kind::kGenerator && !is_consumed;
    const Override<bool> postponed(is_postponed_,
                                   is_postponed_ || may_wait || expression.is<ast::Lambda>());
    for (const ast::Expr* child : ast::children(expression)) {
      const bool consumes =
          consumes_operand(expression, *child) || (is_consumed && wraps_operands(expression));
      const bool is_called = call && child == &*call->callee;
      const auto is_source = [&](const ast::ForClause& each) { return &*each.iterable == child; };
      read(*child, is_called,
           is_called ? is_consumed
                     : consumes || (loop && std::ranges::any_of(loop->clauses, is_source)));
    }
  }

  void add(const std::string& name, Mention::Form form, bool is_call, bool is_consumed = false,
           bool is_on_self = false) {
    if (!is_private_name(name)) return;
    // What runs only as a script is no caller to judge by, yet it may pass anything.
    if (is_in_script_ && form != Mention::Form::kImport) form = Mention::Form::kIndirect;
    file_.mentions.emplace(
        name, Mention{form, is_call, is_postponed_, is_consumed, caller_, is_on_self, is_excused_});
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
        .name = function.name, .owner = owner_, .is_resumable = is_resumable(function)};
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
  std::string owner_;
  bool is_result_drained_ = false;
  bool is_in_getattr_ = false;
  bool is_excused_ = false;
  bool is_in_script_ = false;
  bool is_skipped_ = false;  // by an import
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
    const bool is_quoted = at != text.begin() && (at[-1] == '"' || at[-1] == '\'');
    if (*at == '_' && (end - at > 1 || is_quoted))
      files_by_word_[std::string(at, end)].insert(file);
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
  uses.escapes = uses.escapes || may_be_put_together(name, home);
  return uses;
}

bool MentionIndex::may_be_put_together(const std::string& name, const File& home) {
  for (std::size_t size = 1; size <= name.size(); ++size) {
    const std::string stem = name.substr(0, size);
    if (home.prefixes.contains(stem)) return true;
    const auto found = files_by_word_.find(stem);
    if (found == files_by_word_.end()) continue;
    for (const std::filesystem::path& path : found->second) {
      if (parsed(path).stems.contains(stem)) return true;
    }
  }
  return false;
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
  const bool is_method = !function.owner.empty();
  // A caller's proof has no inputs of a class whose module it has not imported.
  const bool is_unseen = is_method && path != place.file && !file.imported.contains(function.owner);
  for (auto entry = first; entry != last; ++entry) {
    const Mention& mention = entry->second;
    const bool is_another =
        mention.form == kName && (!has_name || (is_method && mention.caller != 0));
    const bool is_recursion = path == place.file && mention.caller == place.line;
    if (mention.form == kImport || is_another) continue;
    const bool is_call = mention.form != kIndirect && (mention.is_call || function.is_property);
    uses.is_called |=
        !is_recursion && mention.form != kIndirect && (mention.caller != 0 || mention.is_call);
    uses.is_called_on_others |= is_method && !mention.is_on_self;
    uses.escapes |= !is_call || mention.is_postponed || mention.caller == 0 || is_unseen ||
                    mention.is_excused || (function.is_resumable && !mention.is_consumed);
    if (mention.caller != 0 && !is_recursion) uses.callers.insert({path, mention.caller});
  }
}

}  // namespace everypath
