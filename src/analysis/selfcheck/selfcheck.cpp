// `selfcheck`: whether a tree is exhaustive and precise, as far as concrete runs can tell.

#include <utility>
#include <vector>

#include "analysis/commands.h"
#include "analysis/inputs/annotations.h"
#include "analysis/selfcheck/audit.h"
#include "analysis/subject/failures/wording.h"
#include "analysis/tree/inferred.h"

namespace everypath {
namespace {

/// The tree may take half of the time, so that the rest is left for testing it.
RecordedTree record_in_half_the_time(Session& session, const Subject& subject, TreeSearch& paths) {
  const Options& options = session.options;
  const Budget whole = session.budget;
  if (options.timeout)
    session.budget = Budget(*options.timeout / 2, options.memory_bytes, options.interrupt);
  RecordedTree tree = record_tree(session, subject, paths);
  session.budget = whole;
  return tree;
}

}  // namespace

result::Selfcheck selfcheck(const Workspace& workspace, const Target& target,
                            const Options& options) {
  const ir::Code& code = code_of(workspace, target);
  result::Selfcheck report{.subject = describe(target, code)};
  Options remaining = options;
  const std::vector<result::Invariant> inferred = infer_for_tree(workspace, target, remaining);
  Session session(workspace, remaining);
  const auto give_up = [&](std::string why) {
    report.exhaustive = {.claimed = false, .holds = false, .explanation = std::move(why)};
  };
  try {
    Subject subject = load_subject(session, target);
    declare_inputs(session, subject);
    TreeSearch paths(session, subject, inferred);
    audit_tree(session, subject, paths.harness(), record_in_half_the_time(session, subject, paths),
               report);
  } catch (const NotModelled& refusal) {
    give_up(with_line(refusal.what, refusal.where, *code.module));
  } catch (const LimitReached& reached) {
    give_up("the import of its module was stopped " + words_for(reached.limit()));
  }
  return report;
}

}  // namespace everypath
