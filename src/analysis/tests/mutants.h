#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/code.h"
#include "machine/machine.h"

namespace everypath {

/// A function with one small fault: another operator, a number that is off by one, or a condition
/// that is constant.
struct Mutant {
  /// Whether it differs only in the way that it takes, so that a solver can find where.
  [[nodiscard]] bool alters_a_decision() const;

  const ir::Code* code = nullptr;
  ir::Address at = 0;
  ir::Instruction instruction;  // in place of the one at that address
  /// The value of the constant with that index, which may be one past the code's own.
  std::uint32_t constant_index = ir::kAbsent;
  Value constant;
};

/// Those of the function, and of the functions inside it. Asserts and messages have none.
std::vector<Mutant> mutants_of(const ir::Code& code);

/// While it lives, the machine runs the mutant in place of its code.
class Injection {
 public:
  Injection(Machine& machine, const Mutant& mutant);
  Injection(const Injection&) = delete;
  Injection& operator=(const Injection&) = delete;
  ~Injection();

 private:
  const Routine& routine_;
  std::vector<ir::Instruction> instructions_;
  std::vector<Value> original_constants_;
};

}  // namespace everypath
