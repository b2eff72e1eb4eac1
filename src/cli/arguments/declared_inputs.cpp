#include "cli/arguments/declared_inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <system_error>
#include <utility>

#include "cli/arguments/suggest.h"
#include "cli/project/target_spec.h"
#include "support/python_version.h"
#include "syntax/parser.h"
#include "syntax/walk.h"

namespace everypath::cli {
namespace {

/// The parameters of each function, by its name.
using Signatures = std::map<std::string, std::vector<std::string>>;

void add_signatures(const ast::Block& block, const std::string& prefix, Signatures& signatures) {
  ast::walk(block, [&](const ast::Stmt& statement) {
    if (const auto* function = statement.as<ast::FunctionDef>()) {
      std::vector<std::string>& names = signatures[prefix + function->name];
      for (const ast::Parameter& parameter : function->parameters) names.push_back(parameter.name);
      return false;
    }
    const auto* owner = statement.as<ast::ClassDef>();
    if (owner) add_signatures(owner->body, prefix + owner->name + '.', signatures);
    return owner == nullptr;
  });
}

void check_names(const DeclaredInputs& declared) {
  const auto& [path, name] = declared.function;
  if (name == result::kTopLevel) return;
  Signatures signatures;
  try {
    add_signatures(syntax::parse_outline(syntax::Source::read(path, kNewestPython)).body, "",
                   signatures);
  } catch (const syntax::SyntaxError&) {
    return;  // whoever analyses the file hears of that
  }
  const bool is_accessor = name.ends_with(".fset") || name.ends_with(".fdel");
  const auto found = signatures.find(is_accessor ? name.substr(0, name.rfind('.')) : name);
  if (found == signatures.end()) {
    std::vector<std::string> names;
    for (const auto& signature : signatures) names.push_back(signature.first);
    throw UsageError(fmt::format("there is no function `{}`{}", name, advice(name, names)));
  }
  for (const result::Binding& input : declared.types) {
    if (std::ranges::count(found->second, input.name) > 0) continue;
    throw UsageError(fmt::format("{} has no parameter `{}`{}", name, input.name,
                                 advice(input.name, found->second)));
  }
}

}  // namespace

DeclaredInputs DeclaredInputs::resolve(const std::string& key, result::Bindings types,
                                       const std::filesystem::path& folder) {
  const std::size_t split = key.rfind("::");
  const TargetSpec spec =
      split == std::string::npos
          ? find_dotted_target(key, std::array{folder, folder / "src"}).value_or(TargetSpec())
          : TargetSpec{.path = folder / key.substr(0, split), .name = key.substr(split + 2)};
  DeclaredInputs declared{key, {}, std::move(types)};
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(spec.path, ignored)) return declared;
  declared.function = {spec.path, spec.name};
  check_names(declared);
  return declared;
}

void add_declared_inputs(const std::vector<DeclaredInputs>& all, const Target& function,
                         result::Bindings& inputs) {
  for (const DeclaredInputs& declared : all) {
    std::error_code ignored;
    if (declared.function.name != function.name ||
        !std::filesystem::equivalent(declared.function.path, function.path, ignored))
      continue;
    for (const result::Binding& input : declared.types) {
      if (std::ranges::count(inputs, input.name, &result::Binding::name) == 0)
        inputs.push_back(input);
    }
  }
}

}  // namespace everypath::cli
