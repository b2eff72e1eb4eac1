#pragma once

#include <string>
#include <vector>

#include "analysis/fuzzing/text_mutator.h"
#include "analysis/subject/trial.h"

namespace everypath::fuzzing {

/// A part of an input, with all the values that may stand there.
struct Node {
  Witness* witness = nullptr;
  const SymbolicType* declared = nullptr;
};

/// Parents come first. A change to one outdates those below it.
std::vector<Node> nodes_of(const Subject& subject, Trial& trial);

/// The value that is zero, empty or left to its default.
Witness simplest_witness(const SymbolicType& declared);
/// The default of a parameter, if it has one, and else the simplest value.
Witness usual_witness(const SymbolicType& declared, const SymbolicTypeRef& fallback);
Witness random_witness(const SymbolicType& declared, const Material& material);
/// For a choice that a run meets for the first time. Few numbers besides the usual one are valid
/// there, as for the clock.
Witness first_choice(const SymbolicType& declared, const Value& usual, const Material& material);
/// Makes one random change.
void mutate(const Subject& subject, Trial& trial, const Material& material);

bool is_text(const Witness& witness);
/// Gives a witness of a str or of bytes that content.
void set_text(Witness& witness, const std::u32string& text);
/// Whether two keys of a table are written alike, which no witness may have.
bool repeats_a_key(const Trial& trial);

}  // namespace everypath::fuzzing
