#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "analysis/commands.h"
#include "cli/commands/runners.h"
#include "cli/io/console.h"
#include "cli/workers/pool.h"
#include "syntax/parser.h"
#include "syntax/printers/printer.h"
#include "syntax/source.h"
#include "transform/transform.h"

namespace everypath::cli {
namespace {

result::Diagnostic diagnostic_in(const syntax::Source& source, Span span, std::string message) {
  return {{source.path(), span, std::string(source.line(span.line))}, std::move(message)};
}

/// The verdicts that a transformation asks for. Each function is checked once.
class Verdicts {
 public:
  Verdicts(const Invocation& invocation, std::string path, const FileListing& listing)
      : invocation_(invocation), path_(std::move(path)), listing_(listing) {}

  bool is_proved(const std::string& name) { return of(name).verdict == result::Verdict::kProved; }

  std::string invariant_at(std::uint32_t line) {
    const auto owner = std::ranges::find_if(listing_.checked, [&](const FunctionEntry& entry) {
      return entry.line <= line && line <= entry.last_line;
    });
    const std::string name =
        owner == listing_.checked.end() ? std::string(result::kTopLevel) : owner->name;
    for (const result::Invariant& invariant : of(name).invariants) {
      if (!invariant.is_summary && invariant.file == path_ && invariant.line == line)
        return invariant.expression;
    }
    return {};
  }

 private:
  const result::Check& of(const std::string& name) {
    if (const auto known = checks_.find(name); known != checks_.end()) return known->second;
    const Job job{.function = {{path_, name}}, .is_one_of_many = true};
    return checks_[name] = analyse_one(invocation_.project, analysis_of(check), job);
  }

  const Invocation& invocation_;
  std::string path_;
  const FileListing& listing_;
  std::map<std::string, result::Check> checks_;
};

std::vector<transform::Input> inputs_of(const result::Bindings& bindings) {
  std::vector<transform::Input> inputs;
  for (const auto& [name, annotation] : bindings) {
    try {
      syntax::parse_expression(annotation);
    } catch (const syntax::SyntaxError& error) {
      throw UsageError(fmt::format("--input {}:{}: {}", name, annotation, error.message()));
    }
    inputs.push_back({name, annotation});
  }
  return inputs;
}

std::string transformed_text(const Invocation& invocation, const syntax::Source& source,
                             const FileListing& listing) {
  const Settings& settings = invocation.settings;
  Verdicts verdicts(invocation, source.path(), listing);
  transform::Options options{
      .contract_is_proved = [&](const std::string& name) { return verdicts.is_proved(name); },
      .dialect = source.dialect(),
      .inputs = inputs_of(settings.options.inputs),
      .free_inputs = inputs_of(listing.inputs)};
  if (settings.options.infer)
    options.infer_invariant = [&](std::uint32_t line) { return verdicts.invariant_at(line); };
  const transform::Result transformed =
      transform::apply(syntax::parse_module(source), settings.transformations, options);
  if (!transformed.unused_inputs.empty()) {
    throw UsageError(fmt::format("--input: {} has no input or parameter {}", source.path(),
                                 transformed.unused_inputs.front()));
  }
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
    invocation.write(
        transformed_text(invocation, syntax::Source::read(spec.path, kNewestPython), listing));
  } catch (const syntax::SyntaxError& error) {
    throw SourceError({{spec.path, error.span()}, error.message()});
  }
  return Status::kClean;
}

}  // namespace everypath::cli
