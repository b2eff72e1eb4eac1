#include "report/json/json.h"

#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "report/json/json_parts.h"
#include "report/json/json_value.h"
#include "report/phrases.h"

namespace everypath::report {
namespace {

constexpr int kSchemaVersion = 1;

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json number_or_null(std::uint32_t number) { return number == 0 ? Json() : Json(number); }

template <typename T>
Json value_or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// The members of two objects. `update` would copy each, and again whenever the object grows.
Json merged(Json first, Json second) {
  Json both = Json::object();
  auto& members = both.get_ref<Json::object_t&>();
  members.reserve(first.size() + second.size());
  for (Json* part : {&first, &second}) {
    for (auto& [key, value] : part->get_ref<Json::object_t&>()) {
      members[key] = std::move(value);
    }
  }
  return both;
}

Json json_of(const result::Bindings& bindings) {
  Json object = Json::object();
  for (const auto& [name, text] : bindings) object[name] = text;
  return object;
}

Json json_of(const std::optional<result::Bindings>& bindings) {
  return bindings ? json_of(*bindings) : Json();
}

Json json_of(const result::Subject& subject) {
  return {{"file", subject.file}, {"function", subject.function}, {"line", subject.line}};
}

Json json_of(const result::Stats& stats) {
  return {{"paths", stats.paths},
          {"solver_calls", stats.solver_calls},
          {"runs", stats.runs},
          {"seconds", std::round(stats.seconds * 1e6) / 1e6},
          {"strategies", std::map(stats.strategies.begin(), stats.strategies.end())}};
}

Json json_of(const result::Ending& ending) {
  return {{"outcome", name_of(ending.outcome)},
          {"value", text_or_null(ending.value)},
          {"exception", text_or_null(ending.exception)},
          {"message", text_or_null(ending.message)},
          {"line", number_or_null(ending.place.span.line)}};
}

Json json_of(const std::vector<result::Reason>& reasons) {
  return json_list(reasons, [](result::Reason reason) { return name_of(reason); });
}

Json json_of(const std::vector<result::Diagnostic>& diagnostics) {
  return json_list(diagnostics, [](const result::Diagnostic& diagnostic) -> Json {
    return {{"file", diagnostic.place.file},
            {"line", diagnostic.place.span.line},
            {"column", diagnostic.place.span.column},
            {"message", diagnostic.message}};
  });
}

Json json_of(const std::vector<result::Invariant>& invariants) {
  return json_list(invariants, [](const result::Invariant& invariant) -> Json {
    return {{"file", invariant.file},
            {"line", invariant.line},
            {"kind", invariant.is_summary ? "summary" : "loop"},
            {"expression", invariant.expression}};
  });
}

Json stack_entry_json(const result::StackEntry& entry) {
  return {{"file", entry.file}, {"line", entry.line}, {"function", entry.function}};
}

Json finding_json(const result::Finding& finding) {
  const Span& span = finding.place.span;
  return {{"kind", name_of(finding.kind)},
          {"exception", text_or_null(finding.exception)},
          {"file", finding.place.file},
          {"line", span.line},
          {"column", span.column},
          {"end_line", span.end_line},
          {"end_column", span.end_column},
          {"message", finding.message},
          {"inputs", json_of(finding.inputs)},
          {"call", text_or_null(finding.call)},
          {"reproducer", text_or_null(finding.reproducer)},
          {"choices", finding.choices},
          {"state", finding.breaking_state.empty() ? Json() : json_of(finding.breaking_state)},
          {"confidence", finding.weight.is_high() ? "high" : "low"},
          {"doubt", finding.weight.is_high() ? Json() : text_or_null(finding.weight.reason)},
          {"merit", finding.weight.is_high() ? text_or_null(finding.weight.reason) : Json()},
          {"trace", json_list(finding.trace, stack_entry_json)},
          {"fingerprint", finding.fingerprint},
          {"found_by", text_or_null(finding.found_by)},
          {"in_baseline", finding.is_in_baseline},
          {"suggested_precondition", text_or_null(finding.suggested_precondition)}};
}

Json check_json(const result::Check& check) {
  return merged(json_of(check.subject),
                {{"verdict", check.verdict ? Json(name_of(*check.verdict)) : Json()},
                 {"reasons", json_of(check.reasons)},
                 {"explanation", check.explanation},
                 {"assumptions", check.assumptions},
                 {"findings", json_list(check.findings, finding_json)},
                 {"invariants", json_of(check.invariants)},
                 {"warnings", json_of(check.warnings)},
                 {"coverable_lines", check.coverable_lines},
                 {"covered_lines", check.covered_lines},
                 {"internal_error", text_or_null(check.internal_error)},
                 {"stats", json_of(check.stats)}});
}

Json node_json(const result::Node& node, std::size_t id) {
  return {{"id", id},
          {"parent", value_or_null(node.parent)},
          {"file", node.file},
          {"line", node.line},
          {"statement", node.statement},
          {"condition", node.condition},
          {"branch", text_or_null(node.branch)},
          {"store", json_of(node.store)},
          {"witness", json_of(node.witness)},
          {"concrete_store", json_of(node.concrete_store)},
          {"written_branch", text_or_null(node.written_branch)},
          {"merged_from", node.merged_from}};
}

Json leaf_json(const result::Leaf& leaf) {
  return merged(json_of(leaf.ending), {{"node", value_or_null(leaf.node)},
                                       {"condition", leaf.condition},
                                       {"branch", text_or_null(leaf.branch)},
                                       {"store", json_of(leaf.store)},
                                       {"feasible", value_or_null(leaf.feasible)},
                                       {"witness", json_of(leaf.witness)},
                                       {"negated", text_or_null(leaf.negated)},
                                       {"concrete_store", json_of(leaf.concrete_store)},
                                       {"concrete_value", text_or_null(leaf.concrete_value)},
                                       {"file", text_or_null(leaf.ending.place.file)},
                                       {"written_branch", text_or_null(leaf.written_branch)},
                                       {"failure", leaf.is_failure},
                                       {"nodes_before", leaf.nodes_before}});
}

Json tree_json(const result::Tree& tree) {
  Json object = merged(json_of(tree.subject), {{"inputs", json_of(tree.inputs)},
                                               {"mode", tree.concolic ? "concolic" : "symbolic"},
                                               {"exhaustive", tree.exhaustive()},
                                               {"precise", tree.precise()},
                                               {"not_exhaustive", tree.not_exhaustive},
                                               {"not_precise", tree.not_precise},
                                               {"assumptions", tree.assumptions},
                                               {"symbols", json_of(tree.symbols)},
                                               {"at", json_of(tree.at)},
                                               {"at_excluded", tree.is_at_excluded},
                                               {"search", text_or_null(tree.search)},
                                               {"invariants", json_of(tree.invariants)},
                                               {"preserved", Json::array()},
                                               {"coverable_lines", tree.coverable_lines},
                                               {"stats", json_of(tree.stats)},
                                               {"leaves", nullptr},
                                               {"nodes", nullptr}});
  // The long lists are moved in last: an ordered object copies its members as it grows.
  std::size_t id = 0;
  object["leaves"] = Json::array();
  for (const result::Leaf& leaf : tree.leaves)
    object[is_preserved(leaf) ? "preserved" : "leaves"].push_back(leaf_json(leaf));
  object["nodes"] = json_list(tree.nodes, [&](const auto& node) { return node_json(node, id++); });
  return object;
}

Json run_json(const result::Run& run) {
  return merged(json_of(run.ending), {{"store", json_of(run.store)},
                                      {"changed_arguments", json_of(run.changed_arguments)},
                                      {"stdout", run.output},
                                      {"caveats", run.caveats}});
}

Json named_run_json(const result::Run& run) { return merged(json_of(run.subject), run_json(run)); }

Json case_json(const result::TestCase& test) {
  return merged(merged({{"inputs", json_of(test.inputs)}}, json_of(test.ending)),
                {{"afterwards", json_of(test.afterwards)}, {"bug", text_or_null(test.bug)}});
}

Json tests_json(const result::Tests& tests) {
  return merged(json_of(tests.subject), {{"cases", json_list(tests.cases, case_json)},
                                         {"unreached", json_of(tests.unreached)},
                                         {"explanation", tests.explanation},
                                         {"stats", json_of(tests.stats)}});
}

Json quality_json(const result::Quality& quality) {
  return {{"holds", quality.holds},
          {"claimed", quality.claimed},
          {"samples", quality.samples},
          {"counterexample", json_of(quality.counterexample)},
          {"explanation", text_or_null(quality.explanation)}};
}

Json diff_json(const result::Diff& diff) {
  const auto side = [&](const result::Run& run) {
    const Json target = {{"file", run.subject.file}, {"function", run.subject.function}};
    return diff.inputs ? merged(target, run_json(run)) : Json();
  };
  return {{"verdict", name_of(diff.verdict)},
          {"reasons", json_of(diff.reasons)},
          {"explanation", diff.explanation},
          {"assumptions", diff.assumptions},
          {"invariants", json_of(diff.invariants)},
          {"inputs", json_of(diff.inputs)},
          {"first", side(diff.first)},
          {"second", side(diff.second)},
          {"stats", json_of(diff.stats)}};
}

Json comparison_json(const result::Comparison& comparison) {
  Json object = merged(json_of(comparison.diff.second.subject), diff_json(comparison.diff));
  object["cause"] = text_or_null(comparison.cause);
  return object;
}

template <typename Result>
Json batch_json(const result::Batch<Result>& batch, Json (*convert)(const Result&)) {
  return {{"results", json_list(batch.results, convert)},
          {"errors", json_of(batch.errors)},
          {"skipped", batch.skipped},
          {"not_started", batch.not_started}};
}

std::string versioned(Json body) {
  return serialized(merged({{"schema", kSchemaVersion}}, std::move(body)), 2);
}

}  // namespace

std::string to_json(const result::CheckBatch& batch, const Context& /*context*/) {
  return versioned(as_json(batch));
}

std::string to_json(const result::Tree& tree, const Context& /*context*/) {
  return versioned(tree_json(tree));
}

std::string to_json(const result::Run& run, const Context& /*context*/) {
  return versioned(run_json(run));
}

std::string to_json(const result::RunBatch& batch, const Context& /*context*/) {
  return versioned(batch_json(batch, named_run_json));
}

std::string to_json(const result::TestsBatch& batch, const Context& /*context*/) {
  return versioned(batch_json(batch, tests_json));
}

std::string to_json(const result::Diff& diff, const Context& /*context*/) {
  return versioned(diff_json(diff));
}

std::string to_json(const result::Review& review, const Context& /*context*/) {
  const auto subject_json = [](const result::Subject& subject) { return json_of(subject); };
  return versioned(merged(batch_json(review, comparison_json),
                          {{"revision", review.revision},
                           {"added", json_list(review.added, subject_json)},
                           {"removed", json_list(review.removed, subject_json)}}));
}

std::string to_json(const result::Selfcheck& selfcheck, const Context& /*context*/) {
  return versioned(
      merged(json_of(selfcheck.subject), {{"exhaustive", quality_json(selfcheck.exhaustive)},
                                          {"precise", quality_json(selfcheck.precise)}}));
}

Json as_json(const result::CheckBatch& batch) {
  Json document = batch_json(batch, check_json);
  const auto& [executable, version, rules] = batch.python;
  document["python"] = {{"executable", executable.empty() ? Json() : Json(executable)},
                        {"version", version}};
  return document;
}

Json as_json(const result::Tree& tree) { return tree_json(tree); }

Json as_json(const result::RunStep& step) {
  return {{"number", step.number},       {"file", step.file},
          {"line", step.line},           {"function", step.function},
          {"statement", step.statement}, {"written_branch", text_or_null(step.written_branch)},
          {"store", json_of(step.store)}};
}

}  // namespace everypath::report
