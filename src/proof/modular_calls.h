#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "machine/formulas/summary.h"
#include "machine/machine.h"
#include "model/symbolic/symbolic_type.h"
#include "proof/ranking.h"

namespace everypath {

inline constexpr std::string_view kTermination = "it terminates";

/// What the annotations of a function declare. A type is null where they declare none.
struct Signature {
  std::vector<SymbolicTypeRef> parameters;
  SymbolicTypeRef result;
};
using Signatures = std::function<Signature(const ir::Code& code, const Value& module)>;

class Prover;

/// Lets contracts stand for calls. It proves each contract when a call first needs it, and notes
/// from that proof what the contract leaves unsaid: the type of the result, and what is changed.
class ModularCalls {
 public:
  ModularCalls(Prover& prover, Signatures signatures)
      : prover_(prover), signatures_(std::move(signatures)) {}

  /// For a frame that has not begun: the result of its call, if a contract can stand for that.
  std::optional<Value> stand_in(Machine& machine);
  /// For each type that stands for a value. A symbolic container does not point to the objects
  /// that its type names, so from then on any global is taken to hold them.
  void note_hidden_objects(const SymbolicType& type, bool is_inside = false);

  [[nodiscard]] bool has_stood_in() const {
    return std::ranges::any_of(behaviours_, &Behaviour::is_used);
  }

 private:
  struct Raising {
    Value type;
    std::optional<RaiseSite> site;
  };

  /// All that a call can do. While its proof is under way, it is the induction's hypothesis.
  struct Behaviour {
    const ir::Code* code = nullptr;
    Value module;
    Heap heap;                  // that the proof started from
    std::vector<bool> visible;  // the part of it that the function can get at
    bool is_valid = true;
    std::string refusal;    // why a trusted contract is not valid, if not for its types
    bool is_proved = true;  // else it only serves to show where the induction breaks
    bool is_used = false;
    std::vector<SymbolicTypeRef> parameters;
    SymbolicTypeRef result;
    std::vector<SymbolicTypeRef>
        changed;  // for each parameter, its type afterwards; null if unchanged
    std::vector<Raising> raisings;
    std::vector<Note> notes;
    /// While its proof is under way: the arguments of the call that is being followed.
    std::shared_ptr<const std::vector<const SymbolicInput*>> arguments;
  };

  [[nodiscard]] bool applies_to(const Frame& frame) const;
  [[nodiscard]] std::vector<const ir::Clause*> postconditions(const ir::Code& code) const;
  /// Null if it cannot be found out now.
  Behaviour* behaviour_of(Machine& machine, const std::vector<bool>& visible);
  Value apply(Machine& machine, Behaviour& behaviour);
  void note_recursion(Machine& machine, const Behaviour& behaviour);

  // In trusted_contract.cpp.
  static void trust(Machine& machine, Behaviour& behaviour, const Signature& signature);

  // In contract_proof.cpp.
  class Proof;
  void prove(Machine& machine, Behaviour& behaviour);

  Prover& prover_;
  Signatures signatures_;
  std::list<Behaviour> behaviours_;
  std::map<Ref, Value> hidden_;
  std::vector<const ir::Code*> being_proved_;  // the innermost is last
};

/// The classes that a function's `raises:` lists. Nothing if one of them is not known.
std::optional<std::vector<Value>> listed_exceptions(Machine& machine, const ir::Code& code,
                                                    const Value& module);

/// An argument as `__old__` keeps it. No contract stands for a call that changes an object in it.
Value shallow_copy(Machine& machine, const Value& argument);

/// What a postcondition can mention. `before` are the arguments as they were on entry.
std::vector<NamedValue> after_call(Machine& machine, const ir::Code& code, Values arguments,
                                   Values before, const Value& result);

}  // namespace everypath
