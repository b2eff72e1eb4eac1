#include "report/explorer/explorer_data.h"

#include <nettle/base64.h>
#include <zlib.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <numeric>
#include <utility>
#include <vector>

#include "report/findings.h"
#include "report/json/json_parts.h"

namespace everypath::report {
namespace {

/// Past this, the largest trees are left out of a report.
constexpr std::size_t kMostBytesOfTrees = 12'000'000;

/// Deflated, in base 64.
std::string packed(const Json& value) {
  const std::string text = serialized(value, -1);
  uLongf size = compressBound(text.size());
  std::vector<std::uint8_t> deflated(size);
  if (compress(deflated.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size()) !=
      Z_OK) {
    throw std::bad_alloc();
  }
  std::string encoded(BASE64_ENCODE_RAW_LENGTH(size), '\0');
  base64_encode_raw(encoded.data(), size, deflated.data());
  return encoded;
}

Json packed_sources(const std::vector<result::Source>& sources) {
  return json_list(sources, [](const result::Source& source) -> Json {
    return {{"file", source.file}, {"text", packed(source.text)}};
  });
}

/// Null for each that is left out.
Json packed_trees(const std::vector<result::Tree>& trees) {
  std::vector<std::string> texts;
  for (const result::Tree& tree : trees) texts.push_back(packed(as_json(tree)));
  std::vector<std::size_t> by_size(texts.size());
  std::iota(by_size.begin(), by_size.end(), 0);
  std::ranges::stable_sort(by_size, {}, [&](std::size_t index) { return texts[index].size(); });
  Json list(texts.size(), Json());
  std::size_t bytes = 0;
  for (const std::size_t index : by_size) {
    bytes += texts[index].size();
    if (bytes <= kMostBytesOfTrees) list[index] = std::move(texts[index]);
  }
  return list;
}

Json packed_runs(const result::Check& check) {
  if (check.findings.empty()) return {};
  return packed(json_list(check.findings, [](const result::Finding& finding) {
    return json_list(finding.steps, [](const result::RunStep& step) { return as_json(step); });
  }));
}

/// One for each place, by its position in the results.
Json finding_index(const std::vector<result::Check>& checks) {
  const auto position = [&](const result::Check* check) { return check - checks.data(); };
  return json_list(distinct_findings(checks), [&](const DistinctFinding& each) -> Json {
    return {{"result", position(each.check)},
            {"finding", each.finding - each.check->findings.data()},
            {"others", json_list(each.others, position)},
            {"source_line", each.finding->place.source_line}};
  });
}

}  // namespace

std::string explorer_data(const result::CheckBatch& batch) {
  Json check = as_json(batch);
  check["findings"] = finding_index(batch.results);
  check["interrupted"] = batch.is_interrupted;
  check["revision"] = batch.revision;
  check["seconds"] = batch.seconds;
  check["runs"] = json_list(batch.results, packed_runs);
  Json data = {{"check", nullptr}, {"sources", nullptr}, {"trees", nullptr}};
  data["check"] = std::move(check);
  data["sources"] = packed_sources(batch.sources);
  data["trees"] = packed_trees(batch.trees);
  return serialized(data, -1);
}

std::string explorer_data(const result::Tree& tree) {
  return serialized({{"check", nullptr},
                     {"sources", packed_sources(tree.sources)},
                     {"trees", Json::array({packed(as_json(tree))})}},
                    -1);
}

}  // namespace everypath::report
