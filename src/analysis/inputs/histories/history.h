#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/inputs/effects/side_effects.h"
#include "analysis/subject/subject.h"

/// What may have happened before the call under analysis: calls of the public methods of its
/// objects, and of the functions that change the globals that it reads.
namespace everypath {

class TypeReader;

/// How an object may come to differ from what its constructor made.
struct ObjectLife {
  bool changes_in_hiding = false;  // by its methods, where it lies too deep to be given a history
  std::string gap;                 // says what else can change it, if anything
};
ObjectLife life_of(Machine& machine, SideEffects& effects, const SymbolicType& object);
/// Whether it is a frozen dataclass or a named tuple.
bool is_frozen(Machine& machine, const Value& type);
/// The caveat of an object that `changes_in_hiding`.
std::string unlived_caveat(const SymbolicType& object);

/// Gives a history to each input that is an object with methods that change it.
void add_object_histories(Machine& machine, TypeReader& reader, SideEffects& effects,
                          Subject& subject);
/// Whether it does so by itself, whatever its inputs are.
bool reads_changing_globals(Machine& machine, SideEffects& effects, const Value& function);
/// Adds the history of the globals that `function` reads, if the project changes any.
void add_global_history(Machine& machine, TypeReader& reader, SideEffects& effects,
                        const Value& function, Subject& subject);

}  // namespace everypath
