#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/commands.h"
#include "cli/lsp/text_document.h"

namespace everypath::cli::lsp {

/// What is known of one function of a document.
struct FunctionVerdict {
  [[nodiscard]] bool spans(std::uint32_t line) const {
    return entry.line <= line && line <= entry.last_line;
  }
  /// Whether the failure lies in its own text, and not in a callee.
  [[nodiscard]] bool holds(const TextDocument& document, const result::Finding& finding) const;
  /// Where it has a line of the text that was checked.
  [[nodiscard]] std::uint32_t line_now(std::uint32_t line) const {
    return line + entry.line - check.subject.line;
  }

  FunctionEntry entry;
  std::string text;
  result::Check check{};  // perhaps from before some edits outside the function
  std::optional<result::Diagnostic> error{};
  std::uint64_t last_edit = 0;  // counts the restarts until its text last changed
  bool is_current = false;      // whether `check` is of this version of the document
  bool is_final = false;
};

/// The results for one document, as the editor shows them.
class Verdicts {
 public:
  /// For a new version. A function whose text is as before keeps its result until it has a new one.
  void restart(const TextDocument& document, const std::vector<FunctionEntry>& entries,
               std::vector<result::Diagnostic> errors);
  void outdate();

  /// Null if there is none of that name.
  [[nodiscard]] FunctionVerdict* find(const std::string& name);
  [[nodiscard]] const std::vector<FunctionVerdict>& functions() const { return functions_; }

  [[nodiscard]] Json diagnostics(const TextDocument& document) const;
  [[nodiscard]] Json code_lenses(const TextDocument& document) const;

 private:
  [[nodiscard]] bool is_reported_by_callee(const TextDocument& document,
                                           const result::Finding& finding) const;

  std::vector<FunctionVerdict> functions_;
  std::vector<result::Diagnostic> errors_;
  std::uint64_t restarts_ = 0;
  bool is_unreadable_ = false;  // then `functions_` are those of the last version that was not
};

/// It lies in the function, at the call that leads to the failure if not at that itself.
Json diagnostic_of(const TextDocument& document, const FunctionVerdict& function,
                   const result::Finding& finding);

}  // namespace everypath::cli::lsp
