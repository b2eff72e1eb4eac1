#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "machine/quick/containers.h"
#include "machine/quick/operands.h"
#include "model/type.h"

/// Calls without keywords: of plain functions, and of the natives that are called the most.
namespace everypath::quick {

using Passed = std::span<const ir::Operand>;

/// The frame for a call that passes `first`, unless that is null, and then `rest` by position.
/// Null unless the callee is a plain function that these fit.
inline Rc<Frame> frame_for_call(const Operands& in, const Value& callee, const Value* first,
                                Passed rest) {
  const auto* function =
      callee.is(Kind::kFunction) ? in.step().readable<Function>(callee) : nullptr;
  if (!function) return {};
  const Routine& routine = *function->routine;
  const std::size_t wanted = routine.code->parameters.size();
  const std::size_t given = rest.size() + (first ? 1 : 0);
  const bool fits = given == wanted || (given < wanted && given < function->defaults.size() &&
                                        function->defaults[given].is_bound());
  if (!routine.is_plain || routine.code->is_resumable() || !fits) return {};

  Rc<Frame> frame = make_frame(routine, function->module);
  Value* slot = frame->registers.data();
  if (first) *slot++ = *first;
  for (const ir::Operand operand : rest) {
    if ((*slot++ = in[operand]).is_mark()) return {};
  }
  for (std::size_t at = given; at < wanted; ++at) *slot++ = function->defaults[at];
  for (const Value& cell : function->cells) *slot++ = cell;
  return frame;
}

inline bool get_with_default(const Operands& in, const Value& dict, Passed rest) {
  const HashTable* table = in.table(dict);
  const auto search = table ? search_constant_key(*table, in[rest[0]]) : std::nullopt;
  if (!search || (rest.size() == 2 && !in.is_known(in[rest[1]]))) return false;
  if (search->is_found()) return in.give(table->entry(search->number).value);
  return in.give(rest.size() == 2 ? in[rest[1]] : Value::none());
}

inline bool pop_last(const Operands& in, const Value& list) {
  const auto* items =
      list.is(Kind::kList) && Operands::is_writable(list) ? in.listed_items(list) : nullptr;
  if (!items || items->empty()) return false;
  Value last = items->back();
  const std::int64_t size = std::ssize(*items);
  in.edit<List>(list).items.erase(size - 1, size);
  return in.give(std::move(last));
}

/// Its type, if its kind alone tells that; else null.
inline const Type* evident_type(const Value& value) {
  const bool is_evident = (value.kind() >= Kind::kNone && value.kind() <= Kind::kTuple) ||
                          value.is(Kind::kList) || value.is(Kind::kDict);
  return is_evident ? &behaviour_of(value) : nullptr;
}

inline bool call_function_natively(const Operands& in, Name name, Passed rest) {
  const auto is = [&](Name other) { return name.hash() == other.hash(); };
  if (rest.empty()) return false;
  const Value& value = in[rest[0]];
  if (is("len") && rest.size() == 1) {
    const std::optional<std::int64_t> size = size_of(in, value);
    return size && in.give(Int(*size));
  }
  if (is("class_of")) return evident_type(value) && in.give(Value(*evident_type(value)));
  if (is("as_count")) return rest.size() == 1 && value.is_small_int() && in.give(value);
  if (rest.size() != 2) return false;
  const Value& other = in[rest[1]];
  if (is("isinstance")) {
    const Type* type = evident_type(value);
    return type && same(other, Value(*type)) && in.give(Bool(true));
  }
  if (!value.is_small_int() || !other.is_small_int()) return false;
  if (is("min")) return in.give(Int(std::min(value.small_int(), other.small_int())));
  return is("max") && in.give(Int(std::max(value.small_int(), other.small_int())));
}

[[gnu::noinline]] inline bool call_natively(Operands in, const Native& native, const Value* self,
                                            Passed rest) {
  if (!self) return !native.owner && call_function_natively(in, native.name, rest);
  const auto is = [&](Name name) { return native.name.hash() == name.hash(); };
  if (native.owner == list_type) {
    if (is("append")) return rest.size() == 1 && append(in, *self, in[rest[0]]);
    return is("pop") && rest.empty() && pop_last(in, *self);
  }
  return is("get") && native.owner == dict_type && self->is(Kind::kDict) &&
         (rest.size() == 1 || rest.size() == 2) && get_with_default(in, *self, rest);
}

/// Where the callee is a plain function, it gives false and sets `entering`.
inline bool call(const Operands& in, const Value& callable, Rc<Frame>& entering) {
  Passed rest;
  if (in.instruction().list != ir::kAbsent) {
    const ir::OperandList& list = in.frame().code().lists[in.instruction().list];
    if (!list.keywords.empty()) return false;
    rest = list.operands;
  }
  const Method* method = callable.is(Kind::kMethod) ? &callable.as<Method>() : nullptr;
  const Value& callee = method ? method->callee : callable;
  const Value* self = method ? &method->self : nullptr;
  if (callee.is(Kind::kNative)) return call_natively(in, callee.as_native(), self, rest);
  entering = frame_for_call(in, callee, self, rest);
  return false;
}

}  // namespace everypath::quick
