// The "Regular expressions" section of the prelude's `_native.pyi`.

#include "native/sre/intrinsics.h"

#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "model/capsule.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "native/sre/backtracker.h"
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

std::optional<Slots> find_slots(Step& step, const Program& program, const Text& text,
                                const Int& end, Request request) {
  if (!step.decide(request.from <= end)) {
    if (request.mode != Mode::kMatch || program.root().width.least > 0) return std::nullopt;
    step.unsupported("an empty match from a pos beyond endpos is not modelled");
  }
  if (const auto* letters = text.letters().packed();
      letters && request.from.is_immediate() && end.is_immediate()) {
    const ConstantSubject subject(std::u32string_view(*letters).substr(0, end.immediate()));
    return backtrack(program, subject, request, step.budget());
  }
  const SymbolicSubject subject(text, end);
  request.from = step.enumerate(request.from);
  return backtrack(program, ForkingSubject(step, subject), request, step.budget());
}

Value find_match(Step& step, Arguments arguments) {
  const Request request{.mode = static_cast<Mode>(arguments[4].as_int().immediate()),
                        .from = step.settle(arguments[2].as_int()),
                        .must_advance = step.decide(arguments[5].as_bool())};
  const std::optional<Slots> slots =
      find_slots(step, content_of<Program>(arguments[0]), Text(step, arguments[1]),
                 step.settle(arguments[3].as_int()), request);
  return slots ? make_tuple({slots->begin(), slots->end()}) : Value::none();
}

Value text_of_group(Step& step, Arguments arguments) {
  const Sequence slots = items_of(step, arguments[2]);
  const auto group = static_cast<std::size_t>(step.enumerate(arguments[3].as_int()).immediate());
  const Int start = slots.at(step, start_slot(group)).as_int();
  const Int end = slots.at(step, end_slot(group)).as_int();
  if (!step.decide(end >= 0)) return arguments[4];
  return Text(step, arguments[1]).part(start, end);
}

constexpr std::array kIntrinsics{
    Native{"regex_compile", compile_pattern, 2, 3},
    Native{"regex_find", find_match, 6, 6},
    Native{"regex_group", text_of_group, 5, 5},
};

}  // namespace
}  // namespace everypath::sre

everypath::Natives everypath::sre_intrinsics() { return sre::kIntrinsics; }
