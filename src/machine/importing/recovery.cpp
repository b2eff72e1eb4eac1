#include "machine/importing/recovery.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "machine/calls/call_chain.h"
#include "machine/importing/effects.h"
#include "model/memory/library_state.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/unknown.h"

namespace everypath {
namespace {

constexpr std::string_view kImportGetsPast = "the import gets past ";

/// Whether the next instruction runs whatever this one gives.
bool can_give_unknown(const Frame& frame) {
  using ir::Opcode;
  if (frame.is_new) return false;
  const ir::Instruction& instruction = frame.instruction();
  const Opcode opcode = instruction.opcode;
  if (opcode == Opcode::kRuntime) {
    const Opcode next = frame.code().instructions[frame.at + 1].opcode;
    return next != Opcode::kJumpIfBound && next != Opcode::kJumpIfUnbound;
  }
  if (opcode == Opcode::kImportFrom) return instruction.target != ir::kAbsent;
  return (Opcode::kUnary <= opcode && opcode <= Opcode::kDeleteItem) ||
         opcode == Opcode::kLoadGlobal || opcode == Opcode::kUnpack || opcode == Opcode::kCall ||
         opcode == Opcode::kCallSpread || opcode == Opcode::kImport;
}

/// The frames from the top one down to that of the innermost import, or none if there is no import.
std::vector<const Frame*> frames_of_import(const State& state) {
  std::vector<const Frame*> frames;
  for (const Frame* frame = state.frame.get(); frame; frame = frame->caller.get()) {
    frames.push_back(frame);
    if (frame->purpose == Frame::Purpose::kImport) return frames;
  }
  return {};
}

/// The place in `frames` of the one whose instruction gives the unknown value, else their number.
std::size_t receiver_among(const std::vector<const Frame*>& frames) {
  std::size_t receiver = frames.size();
  for (std::size_t at = frames.size(); at-- > 0;) {
    const Frame& frame = *frames[at];
    const bool is_hidden = frame.routine->is_model() && frame.purpose != Frame::Purpose::kImport;
    // The other models pass an exception on.
    const bool may_catch = !is_hidden || is_among({"getattr", "hasattr"}, frame.code().name);
    if (may_catch && frame.site().handler != ir::kAbsent) break;
    if (is_hidden) continue;
    if (can_give_unknown(frame)) receiver = at;
  }
  return receiver;
}

/// It names the first cause, and the line of the import that met it.
std::string reason_for(const Ending& ending, const Frame& importing) {
  if (ending.message.find(kOnImport) != std::string::npos) return ending.message;
  const std::string what = ending.is(Ending::Kind::kUnsupported) ? ending.message
                           : ending.is(Ending::Kind::kCut)       ? "it runs too long"
                                                                 : "it does not run to its end";
  return fmt::format("{}{}{}:{}", what, kOnImport, short_path(*importing.code().module),
                     importing.site().span.line);
}

ir::Address end_of_statement(const Frame& top_level) {
  const std::vector<ir::Address>& ends = top_level.code().module->statement_ends;
  const auto end = std::ranges::upper_bound(ends, top_level.at);
  return end == ends.end() ? top_level.at : *end;
}

}  // namespace

bool recover_import(Machine& machine, const Ending& ending) {
  State& state = machine.state();
  // A search deepens its bounds, so a cut at one of them is no verdict about the import.
  const bool is_cut = ending.is(Ending::Kind::kCut);
  if (ending.is(Ending::Kind::kInfeasible) || ending.is(Ending::Kind::kException) ||
      (is_cut && (state.has_symbols || state.steps < kStepsOfAnImport)))
    return false;
  const std::vector<const Frame*> frames = frames_of_import(state);
  if (frames.empty()) return false;
  const std::size_t receiver = is_cut ? frames.size() : receiver_among(frames);
  const bool skips_statement = receiver == frames.size();
  const Frame& resumed = skips_statement ? *frames.back() : *frames[receiver];
  const ir::Address next = skips_statement ? end_of_statement(resumed) : resumed.at + 1;
  if (next == resumed.at) return false;

  const std::string reason = reason_for(ending, *frames.back());
  remember(machine, kLastGap, make_str(reason));
  const Value unknown = make_unknown(machine, reason);
  const std::string place = reason.substr(reason.rfind(kOnImport) + kOnImport.size());
  Effects effects(machine, unknown);
  for (std::size_t at = 0; frames[at] != &resumed; ++at) effects.add_rest_of(*frames[at]);
  if (skips_statement) {
    effects.add_rest_of(resumed, next);
  } else {
    effects.add_instruction(resumed);
  }
  const auto is_project = [](const Frame* each) { return each->routine->is_project(); };
  if (std::ranges::none_of(frames, is_project)) effects.rule_out_callbacks();
  effects.apply();

  const ir::Register target = skips_statement ? ir::kAbsent : resumed.instruction().target;
  Rc<Frame> going_on = state.frame;
  while (going_on.get() != &resumed) going_on = Rc<Frame>(going_on->caller);
  state.frame = std::move(going_on);
  Frame& frame = state.frame.edit();
  if (target != ir::kAbsent) frame.registers[target] = unknown;
  frame.at = next;
  frame.is_new = false;
  state.replay = {};
  if (is_cut) {
    state.steps = 0;
    machine.rest_on(fmt::format("{}{}, where it ran too long", kImportGetsPast, place));
  }
  return true;
}

std::vector<std::string> overrun_assumptions(const State& state) {
  std::vector<std::string> assumptions;
  for (Note& note : state.notes.of_kind(Note::Kind::kAssumption)) {
    if (note.text.starts_with(kImportGetsPast)) assumptions.push_back(std::move(note.text));
  }
  return assumptions;
}

}  // namespace everypath
