#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/subject/subject.h"
#include "unparse/witnesses/witness.h"

namespace everypath {

/// Concrete values for all that a run depends on.
struct Trial {
  struct Choice {
    std::string annotation;  // as its type describes itself
    Witness value;
    SymbolicTypeRef type;
  };

  Trial() = default;
  /// `unknowns` are as `Harness::unknowns` lists them; the choices may be missing.
  Trial(const Subject& subject, const std::vector<const SymbolicInput*>& unknowns,
        const Model& model);

  [[nodiscard]] bool any_part(FunctionRef<bool(const Witness&)> test) const;
  [[nodiscard]] bool is_modest() const;
  [[nodiscard]] bool has_aliases() const;
  /// Whether some part has that basis, or a weaker one.
  [[nodiscard]] bool rests_on(SymbolicType::Basis basis) const;
  /// An expression for each input, with its history. One that is an earlier input has its name.
  [[nodiscard]] std::vector<std::string> literals(const Subject& subject) const;
  [[nodiscard]] std::vector<std::string> chosen_literals() const;

  std::vector<Witness> inputs;
  std::vector<Witness> histories;                   // one for each of the subject's
  std::vector<std::optional<std::size_t>> same_as;  // for each input
  std::vector<Choice> choices;
};

/// The value of a witness, made inside the current instruction.
Value value_of(Machine& machine, const Witness& witness);
/// The same as an action, which hands over to the constructor of the outermost object.
Value construct_witness(Machine& machine, const Witness& witness);

/// A path says nothing of the objects that it has not read, so their constructors may refuse what a
/// model gives them. This puts an instance that can be made in the place of each such one.
void mend_objects(Session& session, const Subject& subject, Trial& trial);
/// Lets each object whose recipe has a writer say how it is written.
void consult_writers(Session& session, const Subject& subject, Trial& trial);
/// The same trial with a value that nothing may look at for each part of that basis or weaker.
Trial without_guesses(Trial trial, SymbolicType::Basis basis);

/// How a step of a history is taken: `retry.failed()` for the object `retry`.
std::string source_of_step(const Witness& step, std::string_view object, NameWriter name_of);

}  // namespace everypath
