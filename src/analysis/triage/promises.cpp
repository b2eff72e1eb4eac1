#include "analysis/triage/promises.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

#include "analysis/subject/failures/announcements.h"
#include "support/utf8.h"

namespace everypath::promises {

bool breaks_a_stated_rule(const FailingCall& call) {
  const ir::Code& code = *call.subject.code;
  const auto& [kind, exception, where] = call.failure;
  const bool is_clause =
      kind != result::FindingKind::kException && kind != result::FindingKind::kTermination;
  // In these, every input is declared to be one.
  const bool is_specified = call.subject.restricts_exceptions || !code.contract.empty() ||
                            call.subject.is_top_level() ||
                            code.module->language != ir::Module::Language::kPython;
  const bool is_closing_assert = call.raises("AssertionError") && where.code == &code &&
                                 !code.statements.empty() &&
                                 code.statements.back().span <= where.span;
  return is_clause || is_specified || is_closing_assert;
}

bool documents_its_errors(const FailingCall& call) {
  const std::optional<std::u32string>& docstring = call.subject.code->docstring;
  return docstring &&
         std::ranges::any_of(announced_in(encode_utf8(*docstring)), [](const std::string& name) {
           return std::isupper(static_cast<unsigned char>(name[0])) != 0 && name != "TypeError" &&
                  name != "NotImplementedError";
         });
}

bool answers_without_raising(const FailingCall& call) {
  constexpr auto kPrefixes =
      std::to_array<std::string_view>({"is_", "has_", "can_", "try_", "maybe_"});
  const ir::Code& code = *call.subject.code;
  // A type says less than a name: such a function may well leave it to a library to refuse.
  const bool may_say_no = code.returns == "bool" ||
                          code.returns.find("| None") != std::string::npos ||
                          code.returns.find("Optional[") != std::string::npos;
  return (may_say_no && !call.is_raised_by_a_library) ||
         std::ranges::any_of(
             kPrefixes, [&](std::string_view prefix) { return code.name.starts_with(prefix); });
}

}  // namespace everypath::promises
