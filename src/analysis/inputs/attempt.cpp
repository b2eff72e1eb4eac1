#include "analysis/inputs/attempt.h"

#include "analysis/subject/failures/wording.h"
#include "explore/search.h"
#include "model/sequences/sequence.h"
#include "support/utf8.h"

namespace everypath {

Value attempt(Session& session, Action action, std::string* why) {
  Machine& machine = session.machine;
  Leaf leaf{machine.snapshot()};
  leaf.ending = perform(machine, leaf.state, action);
  if (leaf.ending.is(Ending::Kind::kReturn)) {
    machine.state().heap = leaf.state.heap;
    machine.state().may_owe_cleanup = leaf.state.may_owe_cleanup;
    return leaf.ending.value;
  }
  if (why) *why = describe(session, leaf).message;
  return {};
}

std::string text_in(const Value& text) {
  return text.is(Kind::kStr) ? encode_utf8(constant_text(text).value_or(U"")) : "";
}

}  // namespace everypath
