#pragma once

#include <optional>
#include <span>

#include "term/evaluation/model.h"
#include "term/term.h"

namespace everypath {

/// `conjunct` is a quantifier, or its negation, that `model` violates. Gives a condition that can
/// be added to it without losing its models and that rules this one out: for a negation, that a
/// fresh variable is a counterexample; otherwise the instance that fails, if possible at an index
/// that the other `facts` use.
std::optional<Bool> instance_against(const Bool& conjunct, const Model& model,
                                     std::span<const Bool> facts);

}  // namespace everypath
