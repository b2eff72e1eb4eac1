#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/code.h"
#include "support/function_ref.h"
#include "syntax/ast.h"
#include "syntax/source.h"

namespace everypath::guessing {

struct IndexedFile {
  std::string path;
  bool is_test = false;
  ast::Module tree;
  std::map<std::string, std::string, std::less<>> imports;  // a name, and the dotted one behind it
  std::deque<ast::Block> doctests;
};

struct IndexedClass {
  const ast::ClassDef* definition = nullptr;
  const IndexedFile* file = nullptr;
  std::set<std::string, std::less<>> attributes;  // its own, and those that its methods assign
};

struct IndexedFunction {
  /// Whether the first parameter is `self` or `cls`.
  [[nodiscard]] bool has_receiver() const;

  const ast::FunctionDef* definition = nullptr;
  const IndexedFile* file = nullptr;
  const IndexedClass* owner = nullptr;
};

/// Where an expression stands.
struct Surroundings {
  const IndexedFile* file = nullptr;
  const IndexedFunction* function = nullptr;  // null at the top level
  bool is_doctest = false;
};

struct CallSite {
  const ast::Call* call = nullptr;
  Surroundings where;
};

/// The definitions and calls of a package and its tests, joined by their names. It runs nothing,
/// so it is only good for guesses.
class ProjectIndex {
 public:
  using Reader = FunctionRef<syntax::Source(const std::string& path)>;

  /// Files that cannot be parsed are left out.
  ProjectIndex(std::span<const std::string> sources, std::span<const std::string> tests,
               Reader read);

  /// Null if the code is of no indexed file.
  [[nodiscard]] const IndexedFunction* function_of(const ir::Code& code,
                                                   std::string_view path) const;
  /// The function or constructor that a call most likely runs, or null.
  [[nodiscard]] const IndexedFunction* callee_of(const CallSite& site) const;
  /// Apart from the calls that a test expects to raise.
  [[nodiscard]] std::vector<CallSite> calls_of(const IndexedFunction& function) const;
  /// The calls that doctests and tests make of anything in the function's file.
  [[nodiscard]] std::vector<CallSite> examples_near(const IndexedFunction& function) const;
  /// The class that an expression such as `shop.Cart` most likely names, or null.
  [[nodiscard]] const IndexedClass* class_named(const ast::Expr& name,
                                                const IndexedFile& file) const;
  /// The classes outside the tests whose instances have all these attributes.
  [[nodiscard]] std::vector<const IndexedClass*> classes_with(
      const std::set<std::string>& attributes) const;

 private:
  void add_file(const std::string& path, bool is_test, Reader read);
  void add_block(const ast::Block& block, IndexedFile& file, Surroundings where,
                 IndexedClass* owner);
  void add_calls(const ast::Stmt& statement, Surroundings where);
  [[nodiscard]] const IndexedFunction* method_of(const IndexedClass& type, std::string_view name,
                                                 int depth = 0) const;
  [[nodiscard]] bool has_attribute(const IndexedClass& type, std::string_view name,
                                   int depth = 0) const;

  std::deque<IndexedFile> files_;
  std::multimap<std::string, IndexedClass, std::less<>> classes_;
  std::multimap<std::string, IndexedFunction, std::less<>> functions_;
  std::multimap<std::string, CallSite, std::less<>> calls_;  // by the last name in the callee
};

/// `c` of `a.b.c` or of `c`; empty for any other expression.
std::string_view last_name(const ast::Expr& expression);
/// The argument that a call passes for a parameter, or null.
const ast::Expr* argument_for(const ast::Call& call, const IndexedFunction& callee,
                              std::size_t position);

}  // namespace everypath::guessing
