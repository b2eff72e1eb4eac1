#include "analysis/subject/failures/fingerprint.h"

#include <algorithm>
#include <set>

#include "support/utf8.h"

namespace everypath {
namespace {

std::string text_in_span(const syntax::Source& source, Span span) {
  std::u32string text;
  for (std::uint32_t number = span.line; number <= std::max(span.line, span.end_line); ++number) {
    std::u32string line = decode_utf8(source.line(number));
    if (number == span.end_line && span.end_column <= line.size()) line.resize(span.end_column - 1);
    if (number == span.line) line.erase(0, span.column - 1);
    text += line;
  }
  std::erase_if(text, [](char32_t letter) { return letter <= U' '; });
  return encode_utf8(text);
}

}  // namespace

std::string text_at(const Workspace& workspace, const Location& where) {
  const syntax::Source* source = workspace.source_of(*where.code->module);
  return source ? text_in_span(*source, where.span) : "";
}

std::string fingerprint_of(const Workspace& workspace, const Subject& subject,
                           const Failure& failure) {
  const ir::Code& code = *failure.where.code;
  const syntax::Source* source = workspace.source_of(*code.module);
  const std::string text = text_at(workspace, failure.where);
  std::set<Span> twins_above;
  for (const ir::Site& site : code.sites) {
    if (source && site.span.line > 0 && site.span < failure.where.span &&
        !twins_above.contains(site.span) &&
        site.span.end_line - site.span.line ==
            failure.where.span.end_line - failure.where.span.line &&
        text_in_span(*source, site.span) == text)
      twins_above.insert(site.span);
  }
  // Each override breaks an inherited clause in its own way.
  const bool is_at_a_clause = failure.kind != result::FindingKind::kException &&
                              failure.kind != result::FindingKind::kPrecondition &&
                              failure.kind != result::FindingKind::kTermination;
  const std::string identity =
      fmt::format("{}\n{}\n{}\n{}\n{}\n{}", workspace.module_name(code.module->path),
                  is_at_a_clause ? subject.name : code.qualified_name,
                  result::name_of(failure.kind), failure.exception, text, twins_above.size());
  return fmt::format("{:016x}", Name(std::string_view(identity)).hash());
}

}  // namespace everypath
