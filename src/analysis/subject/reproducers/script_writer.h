#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/symbolic/notation.h"

namespace everypath {

/// Lays out a Python script, with the imports that its names need.
class ScriptWriter {
 public:
  /// Keeps imports and new variables away from that name.
  void reserve(std::string name) { taken_.insert(std::move(name)); }
  /// An expression for it.
  std::string name_of(const ImportedName& name);
  void import_module(std::string_view module);
  /// A variable that is called like `wanted`, and hides nothing.
  std::string new_variable(std::string wanted);

  /// All statements run inside it.
  void enter(std::string context) { contexts_.push_back(std::move(context)); }
  void add(std::string statement) { statements_.push_back(std::move(statement)); }

  void add_before_imports(std::string statement) { preamble_.push_back(std::move(statement)); }

  [[nodiscard]] std::string text() const;

 private:
  std::set<std::string> taken_;
  std::set<std::string> modules_;
  /// By a module and a name in it, what the script calls that.
  std::map<std::string, std::map<std::string, std::string>> names_;
  std::vector<std::string> preamble_;
  std::vector<std::string> contexts_;
  std::vector<std::string> statements_;
};

}  // namespace everypath
