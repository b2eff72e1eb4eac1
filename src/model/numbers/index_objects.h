#pragma once

#include <utility>
#include <vector>

#include "model/step.h"
#include "model/value.h"

/// Objects with an `__index__` written in Python. An operation cannot wait for that to run, so it
/// starts over with the int in place of the object.
namespace everypath {

/// Thrown by `as_index`. If nothing on the way can start over, the path is unsupported.
struct IndexWanted {
  Value object;
};

/// Gives what `operation` does, or else calls `again` with `operands` once the index is known.
/// `again` gives something that does the same as `operation`.
template <typename Operation, typename Again>
Value with_index_objects(Step& step, Operation operation, Again again, Values operands) {
  Value wanted;
  try {
    return operation();
  } catch (IndexWanted& signal) {
    wanted = std::move(signal.object);
  }
  std::vector<Value> arguments{wanted, again()};
  arguments.insert(arguments.end(), operands.begin(), operands.end());
  return step.call(step.prelude_function("runtime.index_objects.start_over"), arguments);
}

// `whole[key]`, read, assigned and deleted.
Value get_item(Step& step, const Value& whole, const Value& key);
Value set_item(Step& step, const Value& whole, const Value& key, const Value& item);
Value delete_item(Step& step, const Value& whole, const Value& key);

}  // namespace everypath
