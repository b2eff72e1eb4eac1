#include "analysis/inputs/effects/lasting_places.h"

#include <algorithm>
#include <vector>

#include "model/memory/reachability.h"
#include "model/objects.h"

namespace everypath {

std::vector<Value> values_at(Machine& machine, const LastingPlace& place) {
  if ((place.holder & Step::kPreludeBit) != 0) return {};
  const Object& holder = machine.heap().at(place.holder);
  std::vector<Value> values;
  const auto take = [&](const Value& value) { values.push_back(value); };
  const auto* module = dynamic_cast<const Module*>(&holder);
  const auto* function = dynamic_cast<const Function*>(&holder);
  if (!module && !function) {
    holder.for_each_value(take);
  } else if (module && place.name == kAnyAttribute) {
    module->globals.for_each_value(take);
  } else if (const Value* value =
                 (module ? module->globals : function->attributes).find(Name(place.name))) {
    take(*value);
  }
  return values;
}

LastingPlaces with_contents(Machine& machine, LastingPlaces places) {
  std::vector<Value> roots;
  for (const LastingPlace& place : places)
    std::ranges::move(values_at(machine, place), std::back_inserter(roots));
  if (roots.empty()) return places;
  Reachability reach(machine.heap());
  for (const Value& root : roots) {
    reach.add(root, [&](const Value& object) {
      const bool is_code =
          object.is(Kind::kModule) || object.is(Kind::kClass) || object.is(Kind::kFunction);
      if (!is_code) places.insert({object.ref(), ""});
      return !is_code;
    });
  }
  return places;
}

bool overlap(const LastingPlaces& changed, const LastingPlaces& read) {
  return std::ranges::any_of(changed, [&](const LastingPlace& place) {
    if (place.name != kAnyAttribute)
      return read.contains(place) || read.contains({place.holder, kAnyAttribute});
    const auto first = read.lower_bound({place.holder, ""});
    return first != read.end() && first->holder == place.holder;
  });
}

}  // namespace everypath
