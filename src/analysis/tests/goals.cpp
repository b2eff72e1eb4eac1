#include "analysis/tests/goals.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "ir/flow.h"

namespace everypath {
namespace {

bool is_header(const ir::Statement& statement) {
  constexpr std::array<std::string_view, 5> kKeywords{"if ", "elif ", "while ", "for ", "case "};
  return std::ranges::any_of(
      kKeywords, [&](std::string_view word) { return statement.text.starts_with(word); });
}

/// The jumps of the header at `start` that lead past the first statement of its body.
std::vector<ir::Address> jumps_past_body(const ir::Code& code, ir::Address start) {
  ir::Address body = start + 1;
  while (body < code.instructions.size() && !code.instructions[body].starts_statement) ++body;
  std::vector<ir::Address> jumps;
  for (ir::Address at = start; at < body; ++at) {
    const ir::Instruction& instruction = code.instructions[at];
    if (ir::is_conditional_jump(instruction.opcode) && instruction.index > body)
      jumps.push_back(at);
  }
  return jumps;
}

}  // namespace

const std::set<ir::Address>& Goals::enter(const ir::Code& code) {
  const auto [entry, is_new] = skips_.try_emplace(&code);
  for (ir::Address at = 0; is_new && at < code.instructions.size(); ++at) {
    if (!code.instructions[at].starts_statement) continue;
    const std::uint32_t statement = code.sites[at].statement;
    open_.insert({&code, statement, Feat::Kind::kStatement});
    if (!is_header(code.statements[statement])) continue;
    for (const ir::Address jump : jumps_past_body(code, at)) {
      entry->second.insert(jump);
      open_.insert({&code, code.sites[jump].statement, Feat::Kind::kSkip});
    }
  }
  return entry->second;
}

void Goals::on_statement(const Frame& frame, FunctionRef<void(const Feat&)> add) {
  const ir::Code& code = frame.code();
  if (code.module != module_) return;
  enter(code);
  add({&code, frame.site().statement, Feat::Kind::kStatement});
}

void Goals::on_jump(const Frame& frame, bool is_taken, FunctionRef<void(const Feat&)> add) {
  const ir::Code& code = frame.code();
  if (code.module != module_) return;
  add({&code, frame.at, is_taken ? Feat::Kind::kJump : Feat::Kind::kNoJump});
  if (is_taken && enter(code).contains(frame.at))
    add({&code, frame.site().statement, Feat::Kind::kSkip});
}

void Goals::cover(const Feats& feats) {
  for (const Feat& feat : feats) {
    covered_.insert(feat);
    open_.erase(feat);
  }
}

void FeatRecorder::before_statement(Machine& machine) {
  goals_.on_statement(machine.frame(), [&](const Feat& feat) { feats.insert(feat); });
}

void FeatRecorder::on_jump(Machine& machine, bool is_taken) {
  goals_.on_jump(machine.frame(), is_taken, [&](const Feat& feat) {
    if (!feats.insert(feat).second && feat.kind == Feat::Kind::kNoJump) {
      feats.insert({feat.code, feat.at, Feat::Kind::kSecondRound});
    }
  });
}

void NoveltyTracker::before_statement(Machine& machine) {
  goals_.on_statement(machine.frame(), [&](const Feat& feat) { add(machine.state(), feat); });
}

void NoveltyTracker::on_jump(Machine& machine, bool is_taken) {
  goals_.on_jump(machine.frame(), is_taken, [&](const Feat& feat) { add(machine.state(), feat); });
}

void NoveltyTracker::add(State& state, const Feat& feat) {
  if (goals_.is_covered(feat)) return;
  for (std::optional<std::size_t> at = state.cursor; at; at = links_[*at].previous) {
    if (links_[*at].feat == feat) return;
  }
  links_.push_back({feat, state.cursor});
  state.cursor = links_.size() - 1;
}

bool NoveltyTracker::is_novel(const State& state) const {
  for (std::optional<std::size_t> at = state.cursor; at; at = links_[*at].previous) {
    if (!goals_.is_covered(links_[*at].feat)) return true;
  }
  return false;
}

}  // namespace everypath
