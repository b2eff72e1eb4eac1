#include "analysis/subject/failures/wording.h"

#include <algorithm>

#include "analysis/snapshots/overrun.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/type.h"
#include "support/utf8.h"

namespace everypath {
namespace {

result::Outcome outcome_of(Ending::Kind kind) {
  // clang-format off
  switch (kind) {
    case Ending::Kind::kReturn: return result::Outcome::kReturn;
    case Ending::Kind::kNormal: return result::Outcome::kNormal;
    case Ending::Kind::kException: case Ending::Kind::kViolation: return result::Outcome::kException;
    case Ending::Kind::kHalt: case Ending::Kind::kExcluded: return result::Outcome::kHalt;
    case Ending::Kind::kInfeasible: return result::Outcome::kInfeasible;
    case Ending::Kind::kCut: return result::Outcome::kCut;
    default: return result::Outcome::kUnsupported;
  }
  // clang-format on
}

/// `str(exception)`, where that is a constant.
std::string exception_text(Session& session, const Leaf& leaf) {
  Machine& machine = session.machine;
  State state = leaf.state;
  state.frame = {};
  state.replay = {};
  state.steps = 0;
  const Policy policy{.bounds = {.forks = state.forks, .steps = 10'000}, .choices = GivenChoices()};
  std::vector<State> siblings;
  const Ending ending = machine.run(state, policy, siblings, [&] {
    return machine.call(Value(str_type()), std::span(&leaf.ending.value, 1));
  });
  const bool is_text = ending.is(Ending::Kind::kReturn) && ending.value.is(Kind::kStr);
  return encode_utf8(is_text ? constant_text(ending.value).value_or(U"") : U"");
}

}  // namespace

bool is_data(const Value& value) {
  return value.kind() > Kind::kDeclined && !value.is(Kind::kFunction) && !value.is(Kind::kClass) &&
         !value.is(Kind::kModule) && !value.is(Kind::kNative) && !value.is(Kind::kType) &&
         !value.is(Kind::kAlias);
}

std::string exception_name(Session& session, const Leaf& leaf) {
  std::string name;
  look_at(session.machine, leaf.state,
          [&] { name = type_name(session.machine, leaf.ending.value); });
  return name;
}

result::Ending describe(Session& session, const Leaf& leaf) {
  const Ending& ending = leaf.ending;
  result::Ending described{.outcome = outcome_of(ending.kind),
                           .message = ending.message,
                           .place = session.workspace.place_of(ending.where)};
  if (ending.is(Ending::Kind::kException)) {
    described.exception = exception_name(session, leaf);
    described.message = exception_text(session, leaf);
  } else if (ending.is(Ending::Kind::kViolation)) {
    described.exception = "AssertionError";
    described.message = fmt::format("`{}` does not hold", ending.message);
  }
  return described;
}

result::Bindings unparse_store(Machine& machine, const Frame* frame,
                               FunctionRef<std::string(const Value&)> spell) {
  while (frame && !frame->routine->is_project()) frame = frame->caller.get();
  result::Bindings store;
  if (!frame) return store;
  if (frame->code().kind == ir::Code::Kind::kModule) {
    for (const Attributes::Entry& global : machine.read<Module>(frame->module).globals.entries()) {
      if (is_data(global.value) && !global.name.text().starts_with("__")) {
        store.push_back({std::string(global.name.text()), spell(global.value)});
      }
    }
    return store;
  }
  for (const ir::Variable& variable : frame->code().variables) {
    const Value value = value_of(machine, *frame, variable);
    if (is_data(value)) store.push_back({variable.name, spell(value)});
  }
  return store;
}

std::string words_for(const LimitReached& reached) {
  const bool was_importing = dynamic_cast<const ImportOverrun*>(&reached) != nullptr;
  return words_for(reached.limit()) + (was_importing ? ", in the import of its module" : "");
}

std::string words_for(Limit limit) {
  if (limit == Limit::kInterrupt) return "by an interrupt";
  return limit == Limit::kTime ? "at the time limit" : "at the memory limit";
}

result::Reason reason_for(Limit limit) {
  if (limit == Limit::kInterrupt) return result::Reason::kInterrupted;
  return limit == Limit::kTime ? result::Reason::kTimeout : result::Reason::kMemory;
}

std::string line_of(const Location& place, const ir::Module& home) {
  if (!place.code || place.code->module == &home) return fmt::format("line {}", place.span.line);
  return fmt::format("{}:{}", place.code->module->path, place.span.line);
}

std::string with_line(std::string_view text, const Location& place, const ir::Module& home) {
  return fmt::format("{}: {}", line_of(place, home), text);
}

std::vector<std::uint32_t> statement_lines(const ir::Code& code) {
  std::vector<std::uint32_t> lines;
  for (std::size_t at = 0; at < code.instructions.size(); ++at) {
    if (code.instructions[at].starts_statement) {
      lines.push_back(code.statements[code.sites[at].statement].span.line);
    }
  }
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

}  // namespace everypath
