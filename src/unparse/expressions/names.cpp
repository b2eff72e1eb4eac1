#include "unparse/expressions/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace everypath::unparse {

std::string Names::of(const SymbolicInput& root) {
  if (root.root().role != Root::Role::kInput) {
    return numbered(root.key(), root.root().name, root.root().description);
  }
  reserve(root.root().name);
  return root.root().name;
}

std::string Names::of(const Symbol& symbol) {
  return numbered(symbol.spec().name, symbol.spec().name, symbol.spec().name);
}

std::string Names::numbered(const std::string& key, std::string stem,
                            const std::string& description) {
  std::string& name = given_[key];
  if (!name.empty()) return name;
  const auto is_punctuation = [](unsigned char c) { return std::ispunct(c) || std::isspace(c); };
  std::ranges::replace_if(stem, is_punctuation, '_');
  do {
    name = fmt::format("{}_{}", stem, ++counts_[stem]);
  } while (!taken_.insert(name).second);
  listed_.emplace_back(name, description);
  return name;
}

std::string Names::local(std::string_view stem, std::size_t count) const {
  std::string name = count == 0 ? std::string(stem) : fmt::format("{}{}", stem, count + 1);
  while (taken_.contains(name)) name += '_';
  return name;
}

std::string Names::builtin(std::string_view name) const {
  return taken_.contains(name) ? fmt::format("__builtins__['{}']", name) : std::string(name);
}

}  // namespace everypath::unparse
