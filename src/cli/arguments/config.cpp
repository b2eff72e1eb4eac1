#include "cli/arguments/config.h"

#include <fmt/format.h>

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/commands.h"
#include "cli/arguments/flags.h"
#include "cli/arguments/suggest.h"
#include "cli/io/files.h"

namespace everypath::cli {
namespace {

constexpr const char* kFormOfInputs =
    R"(inputs: write each function as "shop.cart.total" = { items = "list[int]" })";

class ConfigFile {
 public:
  ConfigFile(std::filesystem::path path, std::string text)
      : path_(std::move(path)), text_(std::move(text)) {}

  /// Returns whether the file has our table.
  bool apply(Settings& settings) const {
    toml::table document;
    try {
      document = toml::parse(text_);
    } catch (const toml::parse_error& error) {
      fail(error.source(), std::string(error.description()));
    }
    const toml::node* section = document["tool"]["everypath"].node();
    if (!section) return false;
    if (!section->is_table()) fail(section->source(), "tool.everypath must be a table");
    for (const auto& [key, value] : *section->as_table()) {
      if (key == "inputs") {
        declare_inputs(value, settings);
        continue;
      }
      const Flag& flag = flag_for(key);
      Settings unused;
      apply(flag, value, flag.commands.contains(settings.command) ? settings : unused);
    }
    return true;
  }

 private:
  [[nodiscard]] const Flag& flag_for(const toml::key& key) const {
    std::vector<std::string> keys{"inputs"};
    for (const Flag& flag : all_flags()) {
      const bool allowed = flag.scope == Flag::Scope::kAlsoConfig;
      if (flag.name == key.str() && allowed) return flag;
      if (flag.name == key.str()) {
        fail(key.source(), fmt::format("--{} can be given on the command line only", flag.name));
      }
      if (allowed) keys.emplace_back(flag.name);
    }
    fail(key.source(), fmt::format("unknown key `{}`{}", key.str(), advice(key.str(), keys)));
  }

  void declare_inputs(const toml::node& functions, Settings& settings) const {
    const auto table_in = [&](const toml::node& node) -> const toml::table& {
      if (!node.is_table()) fail(node.source(), kFormOfInputs);
      return *node.as_table();
    };
    for (const auto& [key, parameters] : table_in(functions)) {
      result::Bindings types;
      for (const auto& [name, type] : table_in(parameters)) {
        if (!type.is_string()) fail(name.source(), kFormOfInputs);
        types.push_back({std::string(name.str()), type.as_string()->get()});
      }
      try {
        settings.declared_inputs.push_back(
            DeclaredInputs::resolve(std::string(key.str()), std::move(types), path_.parent_path()));
      } catch (const UsageError& error) {
        fail(key.source(), error.what());
      }
    }
  }

  void apply(const Flag& flag, const toml::node& value, Settings& settings) const {
    if (const toml::array* items = value.as_array(); items && flag.is_repeatable()) {
      for (const toml::node& item : *items) apply(flag, item, settings);
      return;
    }
    try {
      flag.apply(settings, {text_of(value), path_.parent_path()});
    } catch (const UsageError& error) {
      fail(value.source(), fmt::format("{}: {}", flag.name, error.what()));
    }
  }

  static std::string text_of(const toml::node& value) {
    if (const auto* text = value.as_string()) return text->get();
    if (const auto* number = value.as_integer()) return fmt::to_string(number->get());
    if (const auto* number = value.as_floating_point()) return fmt::to_string(number->get());
    if (const auto* truth = value.as_boolean()) return fmt::to_string(truth->get());
    throw UsageError("expected a string, a number, true or false");
  }

  [[noreturn]] void fail(const toml::source_region& region, const std::string& message) const {
    const Span span{region.begin.line, region.begin.column, region.end.line, region.end.column};
    const std::vector<std::string_view> lines = lines_of(text_);
    const std::string_view line = span.line - 1 < lines.size() ? lines[span.line - 1] : "";
    const std::string file = std::filesystem::proximate(path_).string();
    throw SourceError({{file, span, std::string(line)}, message});
  }

  std::filesystem::path path_;
  std::string text_;
};

}  // namespace

void apply_config(const std::filesystem::path& start, Settings& settings) {
  for (auto folder = absolute_path(start);; folder = folder.parent_path()) {
    const auto path = folder / "pyproject.toml";
    const auto text = read_regular_file(path);
    // Another tool's file is neither worth parsing nor ours to find fault with.
    const bool concerns_us = text && text->find("everypath") != std::string::npos;
    if (concerns_us && ConfigFile(path, *text).apply(settings)) return;
    if (!folder.has_relative_path()) return;
  }
}

std::string required_python(const std::filesystem::path& start) {
  for (auto folder = absolute_path(start);; folder = folder.parent_path()) {
    if (const auto text = read_regular_file(folder / "pyproject.toml")) {
      try {
        return toml::parse(*text)["project"]["requires-python"].value_or("");
      } catch (const toml::parse_error&) {
        return "";
      }
    }
    if (!folder.has_relative_path()) return "";
  }
}

}  // namespace everypath::cli
