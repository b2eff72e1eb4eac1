#include "cli/commands/baseline.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "analysis/commands.h"
#include "cli/io/destination.h"
#include "cli/io/files.h"
#include "environment/files.h"
#include "syntax/source.h"

namespace everypath::cli {
namespace {

constexpr std::string_view kHeading = "# everypath baseline, format ";
constexpr std::string_view kFormat = "1";
constexpr std::string_view kSeparator = " | ";
constexpr std::size_t kFields = 5;

/// On one line, with single spaces.
std::string squeezed(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    const bool is_blank = static_cast<unsigned char>(letter) <= ' ';
    if (!is_blank || (!result.empty() && result.back() != ' ')) result += is_blank ? ' ' : letter;
  }
  if (result.ends_with(' ')) result.pop_back();
  return result;
}

/// The last one takes the rest of the line, since source may hold the separator.
std::vector<std::string> fields_of(std::string_view line) {
  std::vector<std::string> fields;
  for (std::size_t end = line.find(kSeparator);
       fields.size() + 1 < kFields && end != std::string_view::npos; end = line.find(kSeparator)) {
    fields.emplace_back(line.substr(0, end));
    line.remove_prefix(end + kSeparator.size());
  }
  fields.emplace_back(line);
  return fields;
}

/// As findings quote it, whatever its encoding.
std::string decoded_source(const std::filesystem::path& file) {
  std::string bytes = read_regular_file(file).value_or("");
  try {
    const syntax::Source source(file.string(), bytes);
    return source.text();
  } catch (const syntax::SyntaxError&) {
    return bytes;
  }
}

}  // namespace

Baseline::Baseline(std::string path, bool may_be_missing) : path_(std::move(path)) {
  std::error_code ignored;
  if (path_.empty() || (may_be_missing && !std::filesystem::exists(path_, ignored))) return;
  const std::optional<std::string> text = read_regular_file(path_);
  if (!text)
    throw UsageError(
        fmt::format("the baseline {} cannot be read; --update-baseline writes one", path_));
  std::uint32_t number = 0;
  for (const std::string_view written : lines_of(*text)) {
    const std::string line = squeezed(written);
    const auto refuse = [&](std::string message) {
      throw SourceError({{path_, {number, 1}, line}, std::move(message)});
    };
    if (++number == 1 && !line.starts_with(kHeading)) refuse("this is no baseline of everypath");
    if (number == 1 && line.substr(kHeading.size()) != kFormat)
      refuse("this format needs a newer everypath");
    if (line.empty() || line.starts_with('#')) continue;
    const std::vector<std::string> fields = fields_of(line);
    if (fields.size() != kFields)
      refuse("expected FILE | FUNCTION | FAILURE | FINGERPRINT | SOURCE");
    // The spaces in the name of a file count.
    const std::vector<std::string> exact = fields_of(environment::trimmed(written));
    const std::string file(exact.size() == kFields ? environment::trimmed(exact[0])
                                                   : std::string_view(fields[0]));
    entries_.emplace(fields[3], Entry{file, fields[1], fields[2], fields[4]});
  }
}

/// Two scripts of one name can have the same finding. A file that has been moved keeps its own.
bool Baseline::lists(const Entries& entries, const result::Finding& finding) const {
  const auto [first, last] = entries.equal_range(finding.fingerprint);
  return std::any_of(first, last, [&](const auto& listed) {
    const std::filesystem::path file = absolute_path(path_).parent_path() / listed.second.file;
    std::error_code ignored;
    return !std::filesystem::exists(file, ignored) ||
           std::filesystem::equivalent(file, finding.place.file, ignored);
  });
}

std::string Baseline::relative(const std::string& file) const {
  const std::string path =
      absolute_path(file).lexically_relative(absolute_path(path_).parent_path()).generic_string();
  return path.starts_with('#') ? "./" + path : path;  // or its line would be a comment
}

void Baseline::update(const std::vector<result::Check>& checks) const {
  std::set<std::pair<std::string, std::string>> proved;
  for (const result::Check& check : checks) {
    if (check.verdict == result::Verdict::kProved)
      proved.emplace(relative(check.subject.file), check.subject.function);
  }
  std::map<std::string, std::string> sources;
  Entries entries = entries_;
  std::erase_if(entries, [&](const auto& listed) {
    const Entry& entry = listed.second;
    const auto [source, is_new] = sources.try_emplace(entry.file);
    if (is_new)
      source->second = squeezed(decoded_source(absolute_path(path_).parent_path() / entry.file));
    return proved.contains({entry.file, entry.function}) ||
           source->second.find(entry.source) == std::string::npos;
  });
  for (const result::Check& check : checks) {
    for (const result::Finding& finding : check.findings) {
      const std::string source = squeezed(finding.place.source_line);
      if (lists(entries, finding)) continue;
      entries.emplace(
          finding.fingerprint,
          Entry{relative(finding.place.file), check.subject.function,
                finding.exception.empty() ? std::string(name_of(finding.kind)) : finding.exception,
                source.empty() ? "..." : source});
    }
  }
  std::set<std::pair<Entry, std::string>> sorted;
  for (const auto& [fingerprint, entry] : entries) sorted.emplace(entry, fingerprint);
  std::string text =
      fmt::format("{}{}\n# file | function | failure | fingerprint | source\n", kHeading, kFormat);
  for (const auto& [entry, fingerprint] : sorted) {
    text += fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}\n", kSeparator, entry.file, entry.function,
                        entry.failure, fingerprint, entry.source);
  }
  Destination(path_).write(text);
}

}  // namespace everypath::cli
