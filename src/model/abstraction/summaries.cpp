#include "model/abstraction/summaries.h"

#include <array>
#include <vector>

#include "model/abstraction/generalize.h"
#include "model/tables/hash_table.h"
#include "model/text/text.h"

namespace everypath {
namespace {

/// The place of the items, if all of them still lie in one symbolic value. Pointing there keeps
/// what the path knows of them, such as that they are keys.
const SymbolicInput* place_of_items(Step& step, const Value& iterable) {
  const SymbolicInput* whole = nullptr;
  if (iterable.is(Kind::kList) || iterable.is(Kind::kTuple)) {
    const Sequence items = items_of(step, iterable);
    if (const auto* input = std::get_if<SequenceNode::Input>(&items.node().form))
      whole = input->place;
  } else if (iterable.is_on_heap()) {
    const HashTable& table = step.read<HashTable>(iterable);
    if (table.symbolic() && table.entries().empty()) whole = &table.symbolic()->place();
  }
  const bool is_usable =
      whole && whole->arity() == 0 && whole->part(0).type().form != SymbolicType::Form::kPointer;
  return is_usable ? &whole->part(0) : nullptr;
}

SymbolicTypeRef type_of_an_item(Step& step, const Value& iterable) {
  if (iterable.is(Kind::kStr)) return SymbolicType::str()->with_length({1, 1});
  if (const SymbolicInput* place = place_of_items(step, iterable))
    return SymbolicType::pointer(*place);
  Generalizer generalizer(step.heap(), step.heap(), Horizon(),
                          [&](const Int& number) { return step.bounds(number); });
  const bool is_table = iterable.is_on_heap() && !iterable.is(Kind::kList);
  const SymbolicTypeRef whole =
      is_table ? generalizer.symbolic_type_of(Kind::kSet, step.read<HashTable>(iterable))
               : generalizer.symbolic_type_of(Kind::kTuple, items_of(step, iterable));
  if (!whole) return {};
  // A symbolic value does not lead to the objects that its type names, so they must be immortal.
  bool hides_an_object = false;
  whole->for_each_part([&](const SymbolicType& part) {
    hides_an_object |= part.form == SymbolicType::Form::kConstant && part.value.is_on_heap() &&
                       (part.value.ref() & Step::kPreludeBit) == 0 &&
                       part.value.ref() >= step.heap().old_extent();
  });
  return hides_an_object ? SymbolicTypeRef() : whole->parts[0];
}

Value intrinsic_is_summarised(Step& step, Arguments arguments) {
  return Bool(is_summarised(step, arguments[0].as_int()));
}

Value intrinsic_is_rough(Step& step, Arguments arguments) {
  return Bool(step.detail() == Detail::kRough && !step.is_concrete() &&
              !Text(step, arguments[0]).is_constant());
}

Value intrinsic_arbitrary_items(Step& step, Arguments arguments) {
  const std::optional<Sequence> items = arbitrary_items(step, arguments[0]);
  return items ? make_list(step, *items) : Value::none();
}

Value intrinsic_arbitrary_texts(Step& step, Arguments arguments) {
  step.approximate(Approximation::kOver, "the pieces of a text are left open");
  const SymbolicTypeRef text =
      arguments[0].is(Kind::kStr) ? SymbolicType::str() : SymbolicType::bytes();
  const SymbolicTypeRef piece = text->with_length({.lower = arguments[1].as_int().immediate()});
  return step.fresh_value(SymbolicType::sequence(Kind::kList, piece), "the pieces");
}

constexpr std::array kSummaryIntrinsics{
    Native{"is_summarised", intrinsic_is_summarised, 1, 1},
    Native{"is_rough", intrinsic_is_rough, 1, 1},
    Native{"arbitrary_items", intrinsic_arbitrary_items, 1, 1},
    Native{"arbitrary_texts", intrinsic_arbitrary_texts, 2, 2},
};

}  // namespace

bool is_summarised(Step& step, const Int& count) {
  constexpr std::int64_t kMostInARoughProof = 3;
  if (step.detail() == Detail::kExact || step.is_concrete() || count.is_constant()) return false;
  return step.detail() == Detail::kRough ? !step.bounds(count).is_at_most(kMostInARoughProof)
                                         : !short_bound(step, count);
}

bool is_summarised(Step& step, const Value& table) {
  if (step.detail() == Detail::kExact || step.is_concrete()) return false;
  const HashTable& content = step.read<HashTable>(table);
  if (table.is(Kind::kDict) || content.has_known_order())
    return is_summarised(step, content.size());
  return !step.bounds(content.size()).is_at_most(1);
}

std::optional<Sequence> arbitrary_items(Step& step, const Value& iterable) {
  const SymbolicTypeRef item = type_of_an_item(step, iterable);
  if (!item) return std::nullopt;
  const bool is_table = iterable.is_on_heap() && !iterable.is(Kind::kList);
  const Int count =
      is_table ? step.read<HashTable>(iterable).size() : items_of(step, iterable).size();
  step.approximate(Approximation::kOver, "which item comes where is left open");
  const Value any =
      step.fresh_value(SymbolicType::sequence(Kind::kTuple, item), "the items in some order");
  Sequence items = items_of(step, any);
  if (items.is_listed()) return items;  // there is no such item
  return Sequence(*make_rc<SequenceNode>(items.node().form, count));
}

Value pointed_value(Step& step, const SymbolicInput& pointer, const std::vector<Int>& indices) {
  const SymbolicInput& target = *pointer.type().place;
  std::vector<const SymbolicInput*> containers;  // the innermost is first
  for (const SymbolicInput* place = &target; place->parent(); place = place->parent()) {
    if (place->arity() > place->parent()->arity()) containers.push_back(place->parent());
  }
  std::vector<Int> position;
  while (!containers.empty()) {
    const Int index(pointer.part(position.size()).value(indices));
    const Int length = containers.back()->length(position);
    position.push_back(select(index < length, index, Int(0)));
    containers.pop_back();
  }
  return symbolic_item(step, target, position);
}

Natives summary_intrinsics() { return kSummaryIntrinsics; }

}  // namespace everypath
