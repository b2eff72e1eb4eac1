#pragma once

#include <string_view>

#include "ir/code.h"
#include "machine/machine.h"
#include "model/objects.h"

/// A decorator, metaclass or base class is *passive* if it is known not to call the functions of
/// a definition as it receives them. A library is passive if its own classes are as bases, and it
/// calls back only when it is asked to.
namespace everypath {

/// Of a module outside the program, by its dotted name.
Opaque::Nature nature_of_library(std::string_view module);

/// A statement of a module or class body that an import has to skip.
class SkippedStatement {
 public:
  SkippedStatement(Machine& machine, const Frame& frame, const ir::TopLevelStatement& statement)
      : machine_(machine), frame_(frame), statement_(statement) {}

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const ir::TopLevelStatement& statement() const { return statement_; }
  [[nodiscard]] bool is_in_class() const {
    return frame_.code().kind == ir::Code::Kind::kClassBody;
  }

  /// What its class body has bound to `name` so far, or unbound.
  [[nodiscard]] Value class_attribute(std::string_view name) const;
  [[nodiscard]] bool is_passive(const ir::Receiver& receiver) const;
  /// Of what it would have bound.
  [[nodiscard]] Opaque::Nature nature() const;

 private:
  [[nodiscard]] Value look_up(std::string_view name) const;
  [[nodiscard]] Opaque::Nature nature_of_definition(const ir::Code& defined) const;
  [[nodiscard]] bool uses_only_libraries() const;

  Machine& machine_;
  const Frame& frame_;
  const ir::TopLevelStatement& statement_;
};

}  // namespace everypath
