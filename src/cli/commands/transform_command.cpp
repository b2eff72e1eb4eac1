#include <string>
#include <utility>

#include "analysis/commands.h"
#include "cli/commands/runners.h"
#include "cli/io/console.h"
#include "cli/workers/pool.h"
#include "syntax/parser.h"
#include "syntax/printer.h"
#include "syntax/source.h"
#include "transform/transform.h"

namespace everypath::cli {
namespace {

result::Diagnostic diagnostic_in(const syntax::Source& source, Span span, std::string message) {
  return {{source.path(), span, std::string(source.line(span.line))}, std::move(message)};
}

std::string transformed_text(const Invocation& invocation, const syntax::Source& source) {
  const auto is_proved = [&](const std::string& name) {
    const Job job{{{source.path(), name}}};
    return analyse_one(invocation.project, analysis_of(check), job).verdict ==
           result::Verdict::kProved;
  };
  const transform::Result transformed =
      transform::apply(syntax::parse_module(source), invocation.settings.transformations,
                       {.contract_is_proved = is_proved, .dialect = source.dialect()});
  for (const auto& [span, message] : transformed.notes) {
    print_diagnostic(diagnostic_in(source, span, "note: " + message));
  }
  return syntax::print(transformed.module);
}

}  // namespace

Status transform_command(const Invocation& invocation) {
  const TargetSpec spec = parse_target(invocation.settings.targets.front());
  if (!spec.name.empty() || !spec.revision.empty() ||
      syntax::dialect_of(spec.path) == syntax::Dialect::kSimpl) {
    throw UsageError("`transform` takes a whole Python or minipy file, from the working tree");
  }
  const FileListing listing = list_functions(invocation.project.workspace(), spec.path);
  if (!listing.errors.empty()) throw SourceError(listing.errors.front());
  try {
    invocation.write(transformed_text(invocation, syntax::Source::read(spec.path, kNewestPython)));
  } catch (const syntax::SyntaxError& error) {
    throw SourceError({{spec.path, error.span()}, error.message()});
  }
  return Status::kClean;
}

}  // namespace everypath::cli
