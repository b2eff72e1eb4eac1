#include "report/formats.h"

#include "report/ci/github.h"
#include "report/ci/review.h"
#include "report/ci/sarif.h"
#include "report/explorer/html.h"
#include "report/json/json.h"
#include "report/pictures/graph.h"
#include "report/pytest/pytest.h"
#include "report/text/text.h"

namespace everypath::report {

template <>
std::span<const Format<result::CheckBatch>> formats_of() {
  static constexpr Format<result::CheckBatch> kFormats[] = {
      {"text", ".txt", to_text},
      {"json", ".json", to_json},
      {"html", ".html", to_html, /*draws_trees=*/true},
      {"sarif", ".sarif", to_sarif},
      {"github", ".github", to_github},
  };
  return kFormats;
}

template <>
std::span<const Format<result::Tree>> formats_of() {
  static constexpr Format<result::Tree> kFormats[] = {
      {"text", ".txt", to_text},  {"json", ".json", to_json},
      {"dot", ".dot", to_dot},    {"svg", ".svg", to_svg},
      {"png", ".png", to_png},    {"pdf", ".pdf", to_pdf},
      {"html", ".html", to_html}, {"summary", ".summary", to_summary},
  };
  return kFormats;
}

template <>
std::span<const Format<result::Run>> formats_of() {
  static constexpr Format<result::Run> kFormats[] = {
      {"text", ".txt", to_text},
      {"json", ".json", to_json},
  };
  return kFormats;
}

template <>
std::span<const Format<result::RunBatch>> formats_of() {
  static constexpr Format<result::RunBatch> kFormats[] = {
      {"text", ".txt", to_text},
      {"json", ".json", to_json},
  };
  return kFormats;
}

template <>
std::span<const Format<result::TestsBatch>> formats_of() {
  static constexpr Format<result::TestsBatch> kFormats[] = {
      {"pytest", ".py", to_pytest},
      {"text", ".txt", to_text},
      {"json", ".json", to_json},
  };
  return kFormats;
}

template <>
std::span<const Format<result::Diff>> formats_of() {
  static constexpr Format<result::Diff> kFormats[] = {
      {"text", ".txt", to_text},
      {"json", ".json", to_json},
  };
  return kFormats;
}

template <>
std::span<const Format<result::Review>> formats_of() {
  static constexpr Format<result::Review> kFormats[] = {
      {"text", ".txt", to_text},
      {"json", ".json", to_json},
      {"markdown", ".md", to_markdown},
  };
  return kFormats;
}

template <>
std::span<const Format<result::Selfcheck>> formats_of() {
  static constexpr Format<result::Selfcheck> kFormats[] = {
      {"text", ".txt", to_text},
      {"json", ".json", to_json},
  };
  return kFormats;
}

}  // namespace everypath::report
