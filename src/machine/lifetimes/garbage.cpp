#include "machine/lifetimes/garbage.h"

#include "machine/lifetimes/dropped_generators.h"
#include "machine/lifetimes/lifetimes.h"
#include "model/memory/reachability.h"

namespace everypath {

void collect_garbage(State& state) {
  Reachability live(state.heap);
  live.add_old_objects();
  state.for_each_root([&](const Value& root) { live.add(root); });
  for (const Ref ref : generators_with_cleanup(state)) live.add(Value(Kind::kGenerator, ref));
  state.heap.sweep(live.reached());
}

}  // namespace everypath
