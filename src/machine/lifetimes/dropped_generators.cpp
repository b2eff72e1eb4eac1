#include "machine/lifetimes/dropped_generators.h"

#include <typeinfo>

#include "model/memory/reachability.h"
#include "model/objects.h"

namespace everypath {
namespace {

const Frame* waiting_frame(const Object& object) {
  if (typeid(object) != typeid(Generator)) return nullptr;
  const auto& generator = static_cast<const Generator&>(object);
  return generator.phase == Generator::Phase::kSuspended ? suspended_frame(generator) : nullptr;
}

}  // namespace

bool has_cleanup(const Frame& frame) {
  const ir::Address handler = frame.site().handler;
  if (handler == ir::kAbsent || frame.routine->is_model()) return false;
  // The handler of a `yield from` only passes the exception on.
  const ir::Instruction& first = frame.code().instructions[handler];
  const bool delegates = first.opcode == ir::Opcode::kRuntime &&
                         frame.code().names[first.index] == "runtime.delegation.throw";
  return !delegates || frame.code().sites[handler].handler != ir::kAbsent;
}

std::vector<Ref> generators_with_cleanup(const State& state) {
  if (!state.may_owe_cleanup) return {};
  const Heap& heap = state.heap;
  std::vector<Ref> found;
  for (Ref ref = heap.old_extent(); ref < heap.extent(); ++ref) {
    const Frame* frame = heap.holds(ref) ? waiting_frame(heap.at(ref)) : nullptr;
    if (frame && has_cleanup(*frame)) found.push_back(ref);
  }
  return found;
}

void refuse_dropped_generators(const State& state, Ending& ending) {
  using enum Ending::Kind;
  if (ending.is(kCut) || ending.is(kUnsupported) || ending.is(kInfeasible)) return;
  const std::vector<Ref> waiting = generators_with_cleanup(state);
  if (waiting.empty()) return;

  State outliving = state;
  if (ending.is(kReturn)) outliving.frame = {};
  Reachability alive(state.heap);
  alive.add_old_objects();
  alive.add(ending.value);
  outliving.for_each_root([&](const Value& root) { alive.add(root); });
  for (const Ref ref : waiting) {
    if (alive.reached()[ref]) continue;
    const Frame& frame = *waiting_frame(state.heap.at(ref));
    ending = {.kind = kUnsupported,
              .where = {&frame.code(), frame.site().span},
              .message = "dropping a generator that waits inside `try` or `with` is not modelled"};
    return;
  }
}

}  // namespace everypath
