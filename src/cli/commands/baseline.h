#pragma once

#include <map>
#include <string>
#include <vector>

#include "result/check.h"

namespace everypath::cli {

/// The findings that a team has accepted for now, as a sorted text file with a line for each.
class Baseline {
 public:
  /// It is empty without a path. Throws `UsageError`, or `SourceError` at a malformed line.
  Baseline(std::string path, bool may_be_missing);

  [[nodiscard]] bool lists(const result::Finding& finding) const {
    return lists(entries_, finding);
  }
  /// Writes it anew with the findings of `checks`. An entry that they lack stays, unless its
  /// function has been proved or its line is gone, since a search may miss what it once found.
  void update(const std::vector<result::Check>& checks) const;

 private:
  struct Entry {
    std::string file;      // of the failing line, from the baseline's folder
    std::string function;  // from which it was found
    std::string failure;
    std::string source;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  using Entries = std::multimap<std::string, Entry>;  // by fingerprint

  [[nodiscard]] bool lists(const Entries& entries, const result::Finding& finding) const;
  [[nodiscard]] std::string relative(const std::string& file) const;

  std::string path_;
  Entries entries_;
};

}  // namespace everypath::cli
