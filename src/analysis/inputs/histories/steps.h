#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/inputs/types/type_reader.h"

/// The calls that a history is made of, as `runtime.history` takes them.
namespace everypath {

inline constexpr std::size_t kMostSteps = 24;

/// A way to use an object or a module.
struct Operation {
  Name name;
  Value member;                   // as the class or module holds it
  Value function;                 // that runs
  std::string_view way = "call";  // or "get", "set", "delete" or "cache"
};

/// `notation` is how a script takes the step, after the object.
SymbolicTypeRef step_type(Machine& machine, const Operation& operation,
                          const TypeReader::Signature& signature, Notation notation);
/// A call of a generator or coroutine function does nothing by itself.
bool runs_when_called(Machine& machine, const Value& function);
History history_of(std::vector<SymbolicTypeRef> steps, std::string gap);

}  // namespace everypath
