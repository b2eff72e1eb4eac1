// The built-in functions and the intrinsics that concern sequences and iteration.

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "model/abstraction/summaries.h"
#include "model/builtins.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/members.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/sequences/cursors.h"
#include "model/sequences/reductions.h"
#include "model/sequences/sequence.h"
#include "model/sequences/sorting.h"
#include "model/sequences/views.h"
#include "model/tables/unordered.h"

namespace everypath {
namespace {

Value builtin_len(Step& step, Arguments arguments) {
  return behaviour_of(arguments[0]).length(step, arguments[0]);
}

Value builtin_iter(Step& step, Arguments arguments) {
  if (arguments.size() > 1) return Value::declined();
  return behaviour_of(arguments[0]).iterate(step, arguments[0]);
}

Value builtin_next(Step& step, Arguments arguments) {
  const Value& iterator = arguments[0];
  if (iterator.is(Kind::kGenerator) && arguments.size() > 1) {
    return step.resume(iterator, Value::none(), false, arguments[1]);
  }
  if (!iterator.is(Kind::kCursor)) {
    const Value advance = find_in_type(step, class_of(step, iterator), "__next__");
    if (!advance.is_bound()) {
      step.raise(Error::kTypeError, "'{}' object is not an iterator", type_name(step, iterator));
    }
    return arguments.size() > 1 ? Value::declined() : call_special(step, advance, iterator, {});
  }
  Value item = cursor_type().next(step, iterator);
  if (item.is_bound()) return item;
  if (arguments.size() > 1) return arguments[1];
  // A `raise` in Python is ten times as fast as one that unwinds C++.
  return step.hand_over("runtime.special.stop_iteration", {});
}

Value builtin_sorted(Step& step, Arguments arguments) {
  const std::optional<Sequence> items = iterated_items(step, in_any_order(step, arguments[0]));
  const std::optional<Sequence> sorted = items ? sorted_items(step, *items) : std::nullopt;
  return sorted ? make_list(step, *sorted) : Value::declined();
}

Value builtin_reversed(Step& step, Arguments arguments) {
  return is_sequence(arguments[0]) ? make_reversed_cursor(step, arguments[0]) : Value::declined();
}

Value builtin_enumerate(Step& step, Arguments arguments) {
  const Value start = arguments.size() > 1 ? arguments[1] : Value(Int(0));
  if (!is_sequence(arguments[0]) || !start.is_integral()) return Value::declined();
  return make_enumerate_cursor(step, arguments[0], start.as_int());
}

Value builtin_zip(Step& step, Arguments arguments) {
  if (!std::ranges::all_of(arguments, is_sequence)) return Value::declined();
  return make_zip_cursor(step, arguments);
}

Value intrinsic_is_sequence(Step& /*step*/, Arguments arguments) {
  return Bool(is_sequence(arguments[0]));
}

Value intrinsic_as_count(Step& step, Arguments arguments) { return as_count(step, arguments[0]); }

Value intrinsic_type_name(Step& step, Arguments arguments) {
  return make_str(type_name(step, arguments[0]));
}

Value intrinsic_same_or_equal(Step& step, Arguments arguments) {
  if (const std::optional<Bool> match = equal_items(step, arguments[0], arguments[1]))
    return *match;
  return compare(step, CompareOp::kEqual, arguments[0], arguments[1]);
}

Value intrinsic_sorted_natively(Step& step, Arguments arguments) {
  const Sequence items = items_of(step, arguments[0]);
  std::optional<Sequence> sorted;
  if (same(arguments[0], arguments[1])) {
    sorted = sorted_items(step, items);
  } else if (is_summarised(step, items.size())) {
    return Value::none();
  } else if (auto listed = sorted_by_constants(step, items.enumerate(step),
                                               items_of(step, arguments[1]).enumerate(step))) {
    sorted = Sequence(*std::move(listed));
  }
  return sorted ? make_list(step, *sorted) : Value::none();
}

Value intrinsic_extend_list(Step& step, Arguments arguments) {
  static const Native& extend = *find_native_method(list_type(), "extend");
  return step.call(Value(extend), arguments);
}

}  // namespace

Natives sequence_builtins() {
  static constexpr std::array kBuiltins{
      Native{"len", builtin_len, 1, 1},
      Native{"iter", builtin_iter, 1, 2},
      Native{"next", builtin_next, 1, 2},
      Native{"all", builtin_all, 1, 1},
      Native{"any", builtin_any, 1, 1},
      Native{"sum", builtin_sum, 1, 2},
      Native{"min", builtin_min, 1, Native::kAnyNumber},
      Native{"max", builtin_max, 1, Native::kAnyNumber},
      Native{"sorted", builtin_sorted, 1, 1},
  };
  return kBuiltins;
}

Natives iterator_makers() {
  static constexpr std::array kMakers{
      Native{"reversed", builtin_reversed, 1, 1},
      Native{"enumerate", builtin_enumerate, 1, 2},
      Native{"zip", builtin_zip, 0, Native::kAnyNumber},
  };
  return kMakers;
}

Natives sequence_intrinsics() {
  static constexpr std::array kIntrinsics{
      Native{"is_sequence", intrinsic_is_sequence, 1, 1},
      Native{"enumerate_sequence", builtin_enumerate, 2, 2},
      Native{"zip_sequences", builtin_zip, 0, Native::kAnyNumber},
      Native{"extend_list", intrinsic_extend_list, 2, 2},
      Native{"as_count", intrinsic_as_count, 1, 1},
      Native{"type_name", intrinsic_type_name, 1, 1},
      Native{"same_or_equal", intrinsic_same_or_equal, 2, 2},
      Native{"sorted_natively", intrinsic_sorted_natively, 2, 2},
  };
  return kIntrinsics;
}

}  // namespace everypath
