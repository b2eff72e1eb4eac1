#include "cli/commands/test_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <system_error>
#include <vector>

#include "analysis/commands.h"
#include "cli/io/destination.h"
#include "cli/io/files.h"
#include "report/pytest/pytest.h"
#include "report/pytest/python_text.h"

namespace everypath::cli {
namespace {

/// `cart` for `shop/cart.py`, or `shop_cart` with one folder.
std::string short_name(const std::string& file, std::size_t folders) {
  std::filesystem::path path = absolute_path(file).replace_extension();
  if (path.filename() == "__init__") path = path.parent_path();
  std::string name = path.filename().string();
  for (; folders > 0; --folders) {
    path = path.parent_path();
    name.insert(0, path.filename().string() + "_");
  }
  return report::snake_case(name);
}

/// Has as many of its folders as it takes to tell it from the other modules.
std::string test_file_name(const std::string& file, const std::vector<std::string>& all) {
  constexpr std::size_t kMostFolders = 4;
  for (std::size_t folders = 0; folders <= kMostFolders; ++folders) {
    const std::string name = short_name(file, folders);
    const auto name_of = [&](const std::string& other) { return short_name(other, folders); };
    if (std::ranges::count(all, name, name_of) == 1) return fmt::format("test_{}.py", name);
  }
  return fmt::format("test_{}_{}.py", short_name(file, 0),
                     std::ranges::find(all, file) - all.begin());
}

}  // namespace

bool writes_test_folder(const Settings& settings) {
  std::error_code ignored;
  return settings.command == Command::kTests &&
         (settings.format.empty() || settings.format == "pytest") &&
         (settings.output.ends_with('/') ||
          std::filesystem::is_directory(settings.output, ignored));
}

void write_test_folder(const std::string& folder, const result::TestsBatch& batch) {
  std::map<std::string, result::TestsBatch> modules;
  std::vector<std::string> files;
  for (const result::Tests& tests : batch.results) {
    if (!report::is_importable(tests.subject) || tests.cases.empty()) continue;
    if (!modules.contains(tests.subject.file)) files.push_back(tests.subject.file);
    modules[tests.subject.file].results.push_back(tests);
  }
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw UsageError(fmt::format("cannot make {}: {}", folder, error.message()));
  std::vector<Destination> destinations;
  for (const std::string& file : files) {
    const std::string path = (std::filesystem::path(folder) / test_file_name(file, files)).string();
    if (destinations.emplace_back(path).would_replace() &&
        !read_regular_file(path).value_or("").starts_with(report::kPytestHeading)) {
      throw UsageError(fmt::format(
          "-o would replace {}, which everypath did not write; name another folder", path));
    }
  }
  for (std::size_t at = 0; at < files.size(); ++at)
    destinations[at].write(report::to_pytest(modules.at(files[at]), destinations[at].context()));
}

}  // namespace everypath::cli
