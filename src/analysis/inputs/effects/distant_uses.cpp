#include "analysis/inputs/effects/distant_uses.h"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <tuple>

#include "analysis/inputs/project_files.h"
#include "environment/digest.h"
#include "syntax/parser.h"
#include "syntax/tokens/characters.h"
#include "syntax/walk.h"

namespace everypath {
namespace {

/// For each name, the methods that are taken from it, and "" if it or a part of it is assigned.
using UsesByName = std::map<std::string, std::set<std::string>, std::less<>>;

/// The names in `a.b[i].c`, from the outermost. Empty if it begins with anything but a name.
std::vector<std::string> chain_of(const ast::Expr& expression) {
  if (const auto* name = expression.as<ast::Name>()) return {name->id};
  if (const auto* item = expression.as<ast::Subscript>()) return chain_of(*item->object);
  const auto* attribute = expression.as<ast::Attribute>();
  std::vector<std::string> chain =
      attribute ? chain_of(*attribute->object) : std::vector<std::string>();
  if (!chain.empty()) chain.push_back(attribute->name);
  return chain;
}

class FileUses {
 public:
  explicit FileUses(const ast::Module& tree) {
    ast::walk(tree.body, [&](const ast::Stmt& statement) { return add_imports(statement); });
    ast::walk(tree.body, [&](const ast::Stmt& statement) { return add_uses(statement); });
  }

  UsesByName globals;
  UsesByName attributes;

 private:
  bool add_imports(const ast::Stmt& statement) {
    const auto add = [&](const ast::ImportedName& item) {
      imports_[item.bound_name()] = item.name;
    };
    if (const auto* plain = statement.as<ast::Import>()) std::ranges::for_each(plain->names, add);
    if (const auto* from = statement.as<ast::ImportFrom>()) std::ranges::for_each(from->names, add);
    return true;
  }

  bool add_uses(const ast::Stmt& statement) {
    const auto assign = [&](const ast::Expr& target) {
      ast::walk(target, [&](const ast::Expr& part) {
        if (!part.is<ast::Name>()) add(chain_of(part), "");
        return part.is<ast::Tuple>() || part.is<ast::List>() || part.is<ast::Starred>();
      });
    };
    if (const auto* node = statement.as<ast::Assign>())
      std::ranges::for_each(node->targets, assign);
    if (const auto* node = statement.as<ast::Delete>())
      std::ranges::for_each(node->targets, assign);
    if (const auto* node = statement.as<ast::AnnAssign>()) assign(node->target);
    if (const auto* node = statement.as<ast::AugAssign>()) add(chain_of(node->target), "");
    for (const ast::Expr* root : ast::expressions(statement)) {
      ast::walk(*root, [&](const ast::Expr& part) {
        if (const auto* member = part.as<ast::Attribute>())
          add(chain_of(*member->object), member->name);
        const auto* call = part.as<ast::Call>();
        if (call && call->arguments.size() > 1 &&
            chain_of(*call->callee) == std::vector<std::string>{"setattr"})
          add(chain_of(call->arguments[0]), "");
        return true;
      });
    }
    return true;
  }

  void add(std::vector<std::string> chain, const std::string& method) {
    if (chain.empty()) return;
    const std::size_t own =
        std::min<std::size_t>(chain[0] == "self" || chain[0] == "cls" ? 2 : 1, chain.size());
    for (const std::string& name : std::span(chain).subspan(own)) attributes[name].insert(method);
    const auto imported = imports_.find(chain[0]);
    if (imported == imports_.end() && !imports_.contains("*")) return;
    if (imported != imports_.end()) chain[0] = imported->second;
    for (const std::string& name : chain) globals[name].insert(method);
  }

  std::map<std::string, std::string> imports_;  // a name, and the one that it has at its home
};

bool has_word(std::string_view text, std::string_view word) {
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !syntax::is_name_byte(text[at - 1])) &&
        (end == text.size() || !syntax::is_name_byte(text[end])))
      return true;
  }
  return false;
}

/// Parses a file only once a question is about one of its words.
class UseIndex {
 public:
  UseIndex(const Workspace& workspace, const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      try {
        files_.push_back({path, workspace.read_source(path)});
      } catch (const syntax::SyntaxError&) {
        continue;  // it cannot run either
      }
    }
  }

  /// In the files that also have the word `context`.
  [[nodiscard]] std::vector<DistantUse> find(UsesByName FileUses::* kind, std::string_view name,
                                             std::string_view context) const {
    const std::tuple question(kind == &FileUses::globals, std::string(name), std::string(context));
    if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
    std::vector<DistantUse> found;
    for (const File* file : files_with(context)) {
      if (!file->uses && !has_word(file->source.text(), name)) continue;
      const UsesByName& uses = uses_in(*file).*kind;
      if (const auto methods = uses.find(name); methods != uses.end()) {
        for (const std::string& method : methods->second) found.push_back({file->path, method});
      }
    }
    return answers_[question] = std::move(found);
  }

 private:
  struct File {
    std::string path;
    syntax::Source source;
    mutable std::optional<FileUses> uses = {};
  };

  const std::vector<const File*>& files_with(std::string_view word) const {
    const auto [known, is_new] = files_by_word_.try_emplace(std::string(word));
    for (const File& file : is_new ? std::span(files_) : std::span<const File>()) {
      if (has_word(file.source.text(), word)) known->second.push_back(&file);
    }
    return known->second;
  }

  static const FileUses& uses_in(const File& file) {
    if (file.uses) return *file.uses;
    try {
      std::vector<syntax::SyntaxError> faults;
      return file.uses.emplace(syntax::parse_module(file.source, &faults));
    } catch (const syntax::SyntaxError&) {
      return file.uses.emplace(ast::Module());
    }
  }

  std::vector<File> files_;
  mutable std::map<std::string, std::vector<const File*>> files_by_word_;
  mutable std::map<std::tuple<bool, std::string, std::string>, std::vector<DistantUse>> answers_;
};

}  // namespace

std::vector<DistantUse> distant_uses(const Workspace& workspace, const std::string& path,
                                     const std::string& name) {
  const std::filesystem::path file = workspace.find_target(path).path;
  const std::filesystem::path unit = unit_of(workspace, file);
  const bool is_alone = unit == file;
  const auto index =
      workspace.shared<UseIndex>("uses " + (is_alone ? file.parent_path() : unit).string(), [&] {
        return std::make_shared<const UseIndex>(workspace, is_alone
                                                               ? modules_beside(workspace, file)
                                                               : files_of(workspace, unit).sources);
      });
  const std::size_t dot = name.find('.');
  const std::string member = name.substr(dot + 1);
  // A neighbour that has nothing to do with a lone module does not name it.
  const std::string context = is_alone ? file.stem().string() : name.substr(0, dot);
  std::vector<DistantUse> uses = index->find(
      dot == std::string::npos ? &FileUses::globals : &FileUses::attributes, member, context);
  std::erase_if(uses, [&](const DistantUse& use) { return use.file == file; });
  std::string conclusion;
  for (const DistantUse& use : uses) conclusion += fmt::format("{}\n{}\n", use.file, use.method);
  environment::observe({environment::Observation::Kind::kDistantUses, path, name,
                        environment::digest_of(conclusion)});
  return uses;
}

}  // namespace everypath
