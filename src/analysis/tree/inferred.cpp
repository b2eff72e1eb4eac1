#include "analysis/tree/inferred.h"

#include <algorithm>
#include <string>

#include "analysis/subject/subject.h"
#include "proof/clauses.h"
#include "support/function_ref.h"
#include "support/ranges.h"

namespace everypath {
namespace {

void visit_codes(const ir::Code& code, FunctionRef<void(const ir::Code&)> visit) {
  visit(code);
  for (const auto& child : code.children) visit_codes(*child, visit);
}

bool lacks_invariant(const ir::Code& code) {
  return std::ranges::any_of(code.loops, [&](const ir::Loop& loop) {
    return loop.invariants.empty() && !is_comprehension(code, loop);
  });
}

bool lacks_summary(const ir::Code& code) {
  return code.contract.post.empty() && contains(code.names, code.name);
}

void add_to_loop(Session& session, const result::Invariant& invariant, const LoopId& loop,
                 Abstractions& abstractions) {
  std::vector<std::string> variables{"_index"};
  for (const ir::Variable& variable : loop.code->variables) variables.push_back(variable.name);
  if (const std::string& own = loop.loop().variable; !own.empty() && !contains(variables, own)) {
    variables.push_back(own);
  }
  abstractions.loops[loop].push_back(
      session.lower(invariant.expression, *loop.code->module, variables));
}

void add_to_function(Session& session, const result::Invariant& summary, const ir::Code& code,
                     Abstractions& abstractions) {
  std::vector<std::string> variables{"_"};
  for (const ir::Parameter& parameter : code.parameters) variables.push_back(parameter.name);
  abstractions.summaries[&code].push_back(
      session.lower(summary.expression, *code.module, variables));
}

}  // namespace

std::vector<result::Invariant> infer_for_tree(const Workspace& workspace, const Target& target,
                                              Options& options) {
  bool wants_invariants = false;
  bool wants_summaries = false;
  visit_codes(code_of(workspace, target).module->top_level, [&](const ir::Code& code) {
    wants_invariants |= options.loops == Options::Loops::kInvariant && lacks_invariant(code);
    wants_summaries |= options.calls == Options::Calls::kContract && lacks_summary(code);
  });
  if (!options.infer || (!wants_invariants && !wants_summaries)) return {};

  Options proving = options;
  proving.unroll = proving.max_forks = std::nullopt;
  proving.mode = Options::Mode::kSymbolic;
  proving.arguments.clear();
  proving.on_bug = nullptr;
  proving.on_input = nullptr;
  if (proving.timeout) *proving.timeout /= 2;
  result::Check checked = check(workspace, target, proving);
  if (options.timeout) *options.timeout -= std::min(checked.stats.seconds, *proving.timeout);
  std::erase_if(checked.invariants, [&](const result::Invariant& invariant) {
    return !(invariant.is_summary ? wants_summaries : wants_invariants);
  });
  return checked.invariants;
}

void add_inferred(Session& session, const std::vector<result::Invariant>& inferred,
                  Abstractions& abstractions) {
  for (const result::Invariant& invariant : inferred) {
    const LoadedFile& file = session.workspace.file(invariant.file);
    if (!file.code) continue;
    visit_codes(file.code->top_level, [&](const ir::Code& code) {
      if (invariant.is_summary) {
        if (code.kind == ir::Code::Kind::kFunction && code.span.line == invariant.line)
          add_to_function(session, invariant, code, abstractions);
        return;
      }
      for (std::size_t index = 0; index < code.loops.size(); ++index) {
        const ir::Loop& loop = code.loops[index];
        if (loop.span.line == invariant.line && !is_comprehension(code, loop))
          add_to_loop(session, invariant, {&code, index}, abstractions);
      }
    });
  }
}

}  // namespace everypath
