#include "analysis/inputs/types/class_scope.h"

#include <algorithm>
#include <vector>

#include "support/utf8.h"

namespace everypath {
namespace {

std::optional<std::string> constant_text(const ir::Code& code, ir::Operand operand) {
  if (operand.is_absent() || operand.is_register()) return std::nullopt;
  const auto* text = std::get_if<std::u32string>(&code.constants[operand.index()]);
  return text ? std::optional(encode_utf8(*text)) : std::nullopt;
}

bool writes_to_namespace(const ir::Instruction& instruction) {
  const bool writes =
      instruction.opcode == ir::Opcode::kSetItem || instruction.opcode == ir::Opcode::kDeleteItem;
  return writes && instruction.a.is_register() && instruction.a.index() == 0;
}

std::optional<ir::Address> only_place(const ir::Code& body, const auto& is_wanted) {
  if (std::ranges::count_if(body.instructions, is_wanted) != 1) return std::nullopt;
  const auto place = static_cast<ir::Address>(std::ranges::find_if(body.instructions, is_wanted) -
                                              body.instructions.begin());
  const auto repeats_it = [&](const ir::Loop& loop) {
    return loop.head <= place && place < loop.end;
  };
  return std::ranges::any_of(body.loops, repeats_it) ? std::nullopt : std::optional(place);
}

}  // namespace

std::optional<ir::Address> place_of_method(const ir::Code& body, const ir::Code& method) {
  return only_place(body, [&](const ir::Instruction& instruction) {
    return instruction.opcode == ir::Opcode::kMakeFunction &&
           body.children[instruction.index].get() == &method;
  });
}

std::optional<ir::Address> place_of_field(const ir::Code& body, std::string_view field) {
  const std::optional<ir::Address> noted = only_place(body, [&](const ir::Instruction& each) {
    return each.opcode == ir::Opcode::kSetItem && !writes_to_namespace(each) &&
           constant_text(body, each.b) == field;
  });
  if (!noted) return std::nullopt;
  // CPython assigns the default first.
  ir::Address end = *noted;
  while (end + 1 < body.sites.size() && body.sites[end + 1].statement == body.sites[end].statement)
    ++end;
  return end;
}

BindingOrder binding_order(const ir::Code& body, ir::Address place) {
  BindingOrder order;
  for (ir::Address at = 0; at < body.instructions.size(); ++at) {
    if (!writes_to_namespace(body.instructions[at])) continue;
    const std::optional<std::string> name = constant_text(body, body.instructions[at].b);
    if (!name) continue;
    const Bound side = at <= place ? Bound::kBefore : Bound::kAfter;
    Bound& known = order.try_emplace(*name, side).first->second;
    if (known != side) known = Bound::kOnBothSides;
  }
  return order;
}

}  // namespace everypath
