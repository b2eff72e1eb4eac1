// The "Regular expressions" section of the prelude's `_native.pyi`.

#include "native/sre/intrinsics.h"

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "model/memory/capsule.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "native/sre/constant_text.h"
#include "native/sre/matching.h"
#include "native/sre/outlines.h"
#include "native/sre/parser.h"

namespace everypath::sre {
namespace {

Value compile_pattern(Step& step, Arguments arguments) {
  const Text pattern(step, arguments[0]);
  const std::optional<std::int64_t> flags = step.settle(arguments[1].as_int()).small();
  if (!pattern.letters().packed() || !flags) return Value::none();
  ParseOptions options{.flags = *flags, .is_bytes = pattern.is_bytes(), .python = step.python()};
  if (arguments.size() > 2) options.numbered_groups = arguments[2].as_int().immediate();
  std::optional<SyntaxTree> tree = parse(*pattern.letters().packed(), options);
  if (!tree) return Value::none();
  std::vector<Value> names;
  for (const Group& group : tree->groups) {
    names.push_back(group.name.empty() ? Value::none() : make_str(group.name));
  }
  const Int final_flags = tree->flags;
  return make_tuple(
      {make_capsule(Program(*std::move(tree))), final_flags, make_tuple(std::move(names))});
}

Value find_match(Step& step, Arguments arguments) {
  const auto& program = content_of<Program>(arguments[0]);
  const Int from = step.settle(arguments[2].as_int());
  // A proof may have forgotten that the position of a scanner is never negative.
  const Request request{
      .mode = static_cast<Mode>(arguments[4].as_int().immediate()),
      .from = step.bounds(from).is_at_least(0) ? from : max(from, 0),
      .must_advance = program.root().width.least == 0 && step.decide(arguments[5].as_bool())};
  const std::optional<Slots> slots = find_slots(step, program, Text(step, arguments[1]),
                                                step.settle(arguments[3].as_int()), request);
  return slots ? make_tuple({slots->begin(), slots->end()}) : Value::none();
}

Value find_group(Step& step, Arguments arguments) {
  const Sequence slots = items_of(step, arguments[2]);
  const auto group = static_cast<std::uint32_t>(step.enumerate(arguments[3].as_int()).immediate());
  return text_of_group(step, content_of<Program>(arguments[0]), Text(step, arguments[1]), group,
                       slots.at(step, start_slot(group)).as_int(),
                       slots.at(step, end_slot(group)).as_int())
      .value_or(arguments[4]);
}

Value split_at_once(Step& step, Arguments arguments) {
  return split_constant(step, content_of<Program>(arguments[0]), arguments[1], arguments[2])
      .value_or(Value::none());
}

Value find_all_at_once(Step& step, Arguments arguments) {
  return find_all_in_constant(step, content_of<Program>(arguments[0]), arguments[1], arguments[2],
                              arguments[3])
      .value_or(Value::none());
}

Value with_letters_replaced(Step& step, Arguments arguments) {
  const Text text(step, arguments[1]);
  if (text.is_constant()) return Value::none();
  return replace_letters(content_of<Program>(arguments[0]), text, Text(step, arguments[2]))
      .value_or(Value::none());
}

Value leave_substitution_open(Step& step, Arguments arguments) {
  const std::optional<Text> replacement =
      arguments[2].is_none() ? std::nullopt : std::optional(Text(step, arguments[2]));
  return open_substitution(step, content_of<Program>(arguments[0]), Text(step, arguments[1]),
                           replacement);
}

Value leave_findings_open(Step& step, Arguments arguments) {
  return open_findings(step, content_of<Program>(arguments[0]), Text(step, arguments[1]));
}

constexpr std::array kIntrinsics{
    Native{"regex_compile", compile_pattern, 2, 3},
    Native{"regex_find", find_match, 6, 6},
    Native{"regex_group", find_group, 5, 5},
    Native{"regex_split", split_at_once, 3, 3},
    Native{"regex_find_all", find_all_at_once, 4, 4},
    Native{"regex_replace_letters", with_letters_replaced, 3, 3},
    Native{"regex_open_substitution", leave_substitution_open, 3, 3},
    Native{"regex_open_findings", leave_findings_open, 2, 2},
};

}  // namespace
}  // namespace everypath::sre

everypath::Natives everypath::sre_intrinsics() { return sre::kIntrinsics; }
