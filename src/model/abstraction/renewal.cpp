#include "model/abstraction/renewal.h"

#include "model/memory/capsule.h"
#include "model/sequences/sequence.h"

namespace everypath {

const Renewal* renewal_in(const NamedObject& named) {
  return named.object.is(Kind::kCapsule) ? &content_of<Renewal>(named.object) : nullptr;
}

Renewal renewal_of(const Heap& heap, const SymbolicInput& place) {
  Renewal latest{&place, &place};
  for (const NamedObject& named : heap.named_objects()) {
    if (named.place == &place && renewal_in(named)) latest = *renewal_in(named);
  }
  return latest;
}

void renew(Heap& heap, const SymbolicInput& place, const Renewal& renewal) {
  heap.name_object({.place = &place, .object = make_capsule(renewal)});
}

Value unread_object(Step& step, const SymbolicInput& place, const std::vector<Int>& indices) {
  const auto [content, lengths] = renewal_of(step.heap(), place);
  if (content != &place) note_use(step, place);
  if (content == lengths) return symbolic_value(step, *content, indices);
  const SequenceNode::Input items{content, indices};
  return make_list(step, Sequence(*make_rc<SequenceNode>(items, lengths->length(indices))));
}

}  // namespace everypath
