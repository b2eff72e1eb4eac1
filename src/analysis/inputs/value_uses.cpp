#include "analysis/inputs/value_uses.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <variant>

#include "ir/flow.h"
#include "ir/liveness.h"
#include "support/utf8.h"

namespace everypath {
namespace {

constexpr std::array<std::string_view, 5> kReadingMethods{"copy", "get", "items", "keys", "values"};
constexpr std::array<std::string_view, 8> kReadingBuiltIns{"dict", "len",    "list", "repr",
                                                           "set",  "sorted", "str",  "tuple"};

bool is_in(ir::Operand operand, ir::Register source) {
  return operand.is_register() && operand.index() == source;
}

bool is_argument(const ir::Code& code, const ir::Instruction& instruction, ir::Register source) {
  return instruction.list != ir::kAbsent &&
         std::ranges::any_of(code.lists[instruction.list].operands,
                             [&](ir::Operand operand) { return is_in(operand, source); });
}

bool calls_reading_built_in(const ir::Code& code, ir::Address call) {
  const ir::Instruction& made = code.instructions[call];
  if (!code.lists[made.list].keywords.empty()) return false;
  for (ir::Address at = call; at-- > 0;) {
    const ir::Instruction& load = code.instructions[at];
    if (ir::is_jump(load.opcode)) return false;
    if (!is_in(made.a, load.target)) continue;
    if (load.opcode != ir::Opcode::kLoadGlobal) return false;
    const std::string& name = code.names[load.index];
    // Where a conditional expression gives the callee, this is only its last branch.
    const auto jumps_between = [&](const ir::Instruction& each) {
      return ir::is_jump(each.opcode) && at < each.index && each.index <= call;
    };
    return std::ranges::count(kReadingBuiltIns, name) > 0 &&
           std::ranges::count(code.module->globals, name) == 0 &&
           std::ranges::none_of(code.instructions, jumps_between);
  }
  return false;
}

}  // namespace

std::optional<std::string> constant_text(const ir::Code& code, ir::Operand operand) {
  if (operand.is_absent() || operand.is_register()) return std::nullopt;
  const auto* text = std::get_if<std::u32string>(&code.constants[operand.index()]);
  return text ? std::optional(encode_utf8(*text)) : std::nullopt;
}

std::optional<std::vector<ir::Address>> readers_of(const ir::Code& code, ir::Address source) {
  const ir::Register result = code.instructions[source].target;
  if (std::ranges::count(code.variables, result, &ir::Variable::slot) > 0) return std::nullopt;
  std::vector<ir::Address> readers;
  for (ir::Address at = source + 1; result != ir::kAbsent && at < code.instructions.size(); ++at) {
    const ir::Instruction& next = code.instructions[at];
    if (ir::is_jump(next.opcode)) {
      if (ir::live_registers(code, at)[result]) return std::nullopt;
      break;
    }
    if (is_in(next.a, result) || is_in(next.b, result) || is_in(next.c, result) ||
        is_argument(code, next, result)) {
      readers.push_back(at);
    }
    if (next.target == result || !ir::falls_through(next.opcode)) break;
  }
  return readers;
}

std::optional<ir::Address> only_call_of(const ir::Code& code, ir::Address source) {
  const std::optional<std::vector<ir::Address>> readers = readers_of(code, source);
  if (!readers || readers->size() != 1) return std::nullopt;
  const ir::Instruction& call = code.instructions[readers->front()];
  const bool is_called =
      call.opcode == ir::Opcode::kCall && is_in(call.a, code.instructions[source].target);
  return is_called ? std::optional(readers->front()) : std::nullopt;
}

bool only_reads_dict(const ir::Code& code, ir::Address source, ir::Address reader) {
  const ir::Register dict = code.instructions[source].target;
  const ir::Instruction& use = code.instructions[reader];
  switch (use.opcode) {
    case ir::Opcode::kCompare:
    case ir::Opcode::kIterate:
    case ir::Opcode::kTruth:
      return true;
    case ir::Opcode::kGetItem:
    case ir::Opcode::kContains:
      return is_in(use.a, dict);
    case ir::Opcode::kCallSpread:
      return is_in(use.c, dict);
    case ir::Opcode::kGetAttribute:
      return std::ranges::count(kReadingMethods, code.names[use.index]) > 0;
    case ir::Opcode::kCall:
      return calls_reading_built_in(code, reader);
    default:
      return false;
  }
}

}  // namespace everypath
