#pragma once

#include <vector>

#include "model/name.h"
#include "model/objects.h"
#include "model/step.h"
#include "model/value.h"

/// What the instances of a class are made of: a built-in part, slots, and perhaps a `__dict__`.
namespace everypath {

/// `__base__`: the base whose layout holds those of all others. Raises if there is none.
Value best_base(Step& step, Values bases);

/// Fills in `slots` and `is_open` from the bases and `__slots__`, and gives the new slots. It adds
/// the descriptors of `__dict__` and `__weakref__` where the class brings them in.
std::vector<Name> lay_out(Step& step, Class& made);

/// Whether an instance of one type could just as well be of the other.
bool have_one_layout(Step& step, const Value& first, const Value& second);

/// The value of a slot lies among its instance's attributes, under the slot's name.
struct Slot {
  Name name;
  Value owner;
};

Value make_slot_descriptor(Step& step, const Slot& slot);
bool is_slot_descriptor(Step& step, const Value& value);
Slot slot_of(Step& step, const Value& descriptor);

}  // namespace everypath
