#include "machine/importing/settings.h"

#include <algorithm>
#include <string>

#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/unknown.h"

namespace everypath {
namespace {

std::ptrdiff_t stores_of(const ir::Code& code, std::string_view name) {
  std::ptrdiff_t count = std::ranges::count_if(code.instructions, [&](const ir::Instruction& each) {
    return (each.opcode == ir::Opcode::kStoreGlobal || each.opcode == ir::Opcode::kDeleteGlobal) &&
           code.names[each.index] == name;
  });
  for (const auto& child : code.children) count += stores_of(*child, name);
  return count;
}

/// Whether the current statement would find the same in its globals at any later time.
bool reads_only_constants(Machine& machine, const Frame& frame) {
  const ir::Code& code = frame.code();
  const bool is_in_loop = std::ranges::any_of(code.loops, [&](const ir::Loop& loop) {
    return loop.head <= frame.at && frame.at < loop.end;
  });
  if (is_in_loop) return false;
  for (ir::Address at = frame.at; at > 0 && code.sites[at - 1].statement == frame.site().statement;
       --at) {
    const ir::Instruction& each = code.instructions[at - 1];
    if (each.opcode != ir::Opcode::kLoadGlobal) continue;
    const Value* value =
        machine.read<Module>(frame.module).globals.find(frame.routine->names[each.index]);
    const bool is_container =
        value && value->kind() >= Kind::kList && value->kind() <= Kind::kGenerator;
    if (is_container || stores_of(code, code.names[each.index]) > (value ? 1 : 0)) return false;
  }
  return true;
}

}  // namespace

Value as_setting(Machine& machine, const Frame& top_level, Name name, const Value& unknown) {
  const std::string reason = machine.heap().at(unknown.ref()).taint.as<Opaque>().reason;
  const std::uint32_t statement = top_level.site().statement;
  if (statement == ir::kAbsent || !reason.starts_with("an import reads the environment variable"))
    return unknown;
  const std::string_view text = top_level.code().statements[statement].text;
  if (text.starts_with("from ")) return unknown;
  // A model may hand back an unknown argument for its result, so each statement gets a new one.
  Value setting = make_unknown(machine, reason);
  const std::size_t sign = text.find(" = ");
  const bool is_assignment =
      sign != std::string_view::npos && text.substr(0, text.find_first_of(": ")) == name.text();
  if (is_assignment && reads_only_constants(machine, top_level)) {
    Attributes& noted = static_cast<Instance&>(machine.heap().edit(setting.ref())).attributes;
    noted.set("module", top_level.module);
    noted.set("source", make_str(text.substr(sign + 3)));
  }
  return setting;
}

Value resolve_setting(Machine& machine, Value held) {
  if (!is_unknown(machine, held)) return held;
  const Attributes& noted = static_cast<const Instance&>(machine.heap().at(held.ref())).attributes;
  const auto is_import = [](const Frame& frame) {
    return frame.purpose == Frame::Purpose::kImport;
  };
  if (noted.entries().empty() || machine.find_frame(is_import)) return held;
  return machine.hand_over(
      "runtime.settings.value_of",
      {Int(std::int64_t{held.ref()}), *noted.find("module"), *noted.find("source"), held});
}

}  // namespace everypath
