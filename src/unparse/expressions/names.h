#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/symbolic/symbolic_input.h"
#include "unparse/phrase.h"

namespace everypath::unparse {

/// Keeps the names of inputs, of other symbols and of local variables apart.
class Names {
 public:
  void reserve(const std::string& name) { taken_.insert(name); }

  /// An input goes by its own name. Any other root gets a numbered one, and is listed.
  std::string of(const SymbolicInput& root);
  /// The same for a symbol that has no place.
  std::string of(const Symbol& symbol);
  /// The `count`th name for a local variable, such as `k`, `k2`, `k3`.
  [[nodiscard]] std::string local(std::string_view stem, std::size_t count) const;
  /// A built-in, reached by a detour where an input hides it.
  [[nodiscard]] std::string builtin(std::string_view name) const;
  [[nodiscard]] Phrase call(std::string_view function, std::string_view arguments) const {
    return unparse::call(builtin(function), arguments);
  }

  [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& listed() const {
    return listed_;
  }

 private:
  std::string numbered(const std::string& key, std::string stem, const std::string& description);

  std::set<std::string, std::less<>> taken_;
  std::map<std::string, std::string> given_;
  std::map<std::string, unsigned> counts_;
  std::vector<std::pair<std::string, std::string>> listed_;
};

}  // namespace everypath::unparse
