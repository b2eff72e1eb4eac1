#include "analysis/subject/failures/waivers.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "analysis/subject/failures/wording.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"

namespace everypath {
namespace {

/// The names by which a comment can mean the failure.
std::vector<std::string> names_of_failure(Session& session, const Failure& failure,
                                          const Leaf& leaf) {
  std::vector<std::string> names{std::string(result::name_of(failure.kind))};
  if (failure.kind != result::FindingKind::kException) return names;
  Machine& machine = session.machine;
  look_at(machine, leaf.state, [&] {
    const Value type = machine.read<Instance>(leaf.ending.value).type;
    for (const Value& base : resolution_order(machine, type)) {
      names.emplace_back(class_name(machine, base));
    }
  });
  return names;
}

}  // namespace

bool is_waived(Session& session, const Subject& subject, const Failure& failure, const Leaf& leaf) {
  const auto is_waived_at = [&](const ir::Code& code, std::uint32_t line) {
    const auto comment = code.module->ignores.find(line);
    if (comment == code.module->ignores.end()) return false;
    const std::vector<std::string>& listed = comment->second;
    return listed.empty() || std::ranges::find_first_of(
                                 listed, names_of_failure(session, failure, leaf)) != listed.end();
  };
  const auto is_waived_throughout = [&](const ir::Code& code) {
    return code.kind != ir::Code::Kind::kModule && is_waived_at(code, code.span.line);
  };
  const auto& [code, span] = failure.where;
  return is_waived_at(*code, span.line) || is_waived_at(*code, span.end_line) ||
         is_waived_throughout(*code) || is_waived_throughout(*subject.code);
}

std::string waiver_assumption(const Subject& subject, const Failure& failure) {
  const std::string what = failure.exception.empty()
                               ? fmt::format("broken {}", result::name_of(failure.kind))
                               : failure.exception;
  return fmt::format("no {} at {}, where it is ignored", what,
                     line_of(failure.where, *subject.code->module));
}

}  // namespace everypath
