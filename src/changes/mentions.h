#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "changes/units.h"
#include "syntax/ast.h"

namespace everypath::changes {

/// What the names of one file stand for.
class FileNames {
 public:
  FileNames(const std::string& path, const ast::Block& body);

  [[nodiscard]] Symbol global(const std::string& name) const {
    return {Symbol::Kind::kGlobal, name, module_};
  }
  /// What `from module import name` takes.
  [[nodiscard]] Symbol origin_of(const ast::ImportFrom& import, const std::string& name) const;
  /// The same for a name that the file imports; else the file's own global.
  [[nodiscard]] Symbol origin_of(const std::string& name) const;
  [[nodiscard]] bool imports(const std::string& name) const { return imports_.contains(name); }
  /// As in `Outline`.
  [[nodiscard]] const std::multimap<std::string, std::string>& renamed() const { return renamed_; }

 private:
  void add_import(const std::string& name, const Symbol& origin);

  std::string module_;
  std::string path_;
  std::map<std::string, Symbol> imports_;
  std::multimap<std::string, std::string> renamed_;
};

/// Adds to a unit what its code uses, changes and calls.
class MentionReader {
 public:
  /// `owner` is the class around the unit, or empty.
  MentionReader(const FileNames& file, Unit& unit, std::string owner = "")
      : file_(file), unit_(unit), owner_(std::move(owner)) {}

  void read(const ast::Expr& expression);
  /// Without its blocks. Gives the plain names that it binds.
  std::set<std::string> read_header(const ast::Stmt& statement);
  void read_body(const ast::FunctionDef& function);
  void read_clauses(const ast::Block& body, bool is_class);

 private:
  /// The names that the strings in an annotation or a call of `getattr` spell.
  void read_quoted_names(const ast::Expr& expression);
  void read_call(const ast::Call& call);
  void read_held(const ast::Expr& expression);
  [[nodiscard]] bool is_receiver(const ast::Expr& object) const;
  void use_name(const std::string& name);
  /// The value of `object` is changed in place, or an attribute is assigned.
  void mutate(const ast::Expr& object, int depth = 0);
  void find_locals(const ast::FunctionDef& function);

  const FileNames& file_;
  Unit& unit_;
  std::string owner_;
  bool is_in_function_ = false;
  std::set<std::string> locals_;
  std::set<std::string> declared_globals_;
  std::multimap<std::string, const ast::Expr*> aliases_;  // what a local may be, or be part of
};

/// `c` of `a.b.c`, `c[T]` or `c(...)`; else empty.
std::string last_name_of(const ast::Expr& expression);

}  // namespace everypath::changes
