#include "lower/languages/simpl.h"

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lower/builder.h"
#include "support/operators.h"

namespace everypath::lowering {
namespace {

namespace simpl = ast::simpl;

/// The variables of a whole program, each with the register that it has in every frame.
class SimplLayout {
 public:
  void add(const std::string& name) {
    if (slots_.try_emplace(name, names_.size()).second) names_.push_back(name);
  }
  void add_all_in(const simpl::Node& node) {
    if (node.kind == simpl::Kind::kName || node.kind == simpl::Kind::kAssign) add(node.text);
    for (const simpl::Node& child : node.children) add_all_in(child);
  }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] Register slot(const std::string& name) const { return slots_.at(name); }

 private:
  std::vector<std::string> names_;
  std::map<std::string, Register> slots_;
};

/// No variable has parentheses in its name.
std::string global_name_of(const simpl::Function& function) { return function.name + "()"; }

std::optional<BinaryOp> arithmetic_of(simpl::Kind kind) {
  switch (kind) {
    case simpl::Kind::kAdd:
      return BinaryOp::kAdd;
    case simpl::Kind::kSubtract:
      return BinaryOp::kSubtract;
    case simpl::Kind::kMultiply:
      return BinaryOp::kMultiply;
    case simpl::Kind::kDivide:
      return BinaryOp::kTruncateDivide;
    default:
      return std::nullopt;
  }
}

std::optional<CompareOp> comparison_of(simpl::Kind kind) {
  switch (kind) {
    case simpl::Kind::kLess:
      return CompareOp::kLess;
    case simpl::Kind::kGreater:
      return CompareOp::kGreater;
    case simpl::Kind::kLessEqual:
      return CompareOp::kLessEqual;
    case simpl::Kind::kGreaterEqual:
      return CompareOp::kGreaterEqual;
    case simpl::Kind::kEqual:
      return CompareOp::kEqual;
    default:
      return std::nullopt;
  }
}

/// The type that a node has whenever it has a value.
std::optional<ir::Primitive> static_type(const simpl::Node& node) {
  if (node.kind == simpl::Kind::kInt || node.kind == simpl::Kind::kNegate ||
      arithmetic_of(node.kind)) {
    return ir::Primitive::kInt;
  }
  if (node.kind == simpl::Kind::kTrue || node.kind == simpl::Kind::kFalse ||
      node.kind == simpl::Kind::kNot || comparison_of(node.kind)) {
    return ir::Primitive::kBool;
  }
  return std::nullopt;
}

/// Lowers the body of one function, or the top level.
class SimplLowering {
 public:
  SimplLowering(const simpl::Program& program, const syntax::Source& source,
                const SimplLayout& layout, ir::Code& code)
      : program_(program), source_(source), layout_(layout), builder_(code) {
    for (std::size_t i = 0; i < layout.names().size(); ++i) builder_.variable();
  }

  Builder& builder() { return builder_; }

  void return_value_of(const simpl::Node& body) {
    const Register result = builder_.temporary();
    statement(body, result);
    builder_.emit({.opcode = Opcode::kReturn, .a = Operand::in(result)});
    builder_.finish();
  }

 private:
  /// Leaves the value in `target`, unless that is absent.
  void statement(const simpl::Node& node, Register target) {
    if (node.kind == simpl::Kind::kSequence) {
      for (const simpl::Node& child : node.children) {
        statement(child, &child == &node.children.back() ? target : kAbsent);
      }
      return;
    }
    const Builder::Within within(builder_, node.header);
    const std::uint32_t outer =
        builder_.begin_statement(node.header, on_one_line(source_.text_of(node.header)));
    if (node.kind != simpl::Kind::kWhile) builder_.mark_statement();
    const Operand result = value(node);
    if (target != kAbsent) builder_.move(target, result);
    builder_.end_statement(outer);
  }

  /// A constant or a temporary, which no later assignment changes.
  Operand value(const simpl::Node& node) {
    if (node.kind == simpl::Kind::kInt) return builder_.constant(ir::Integer{node.text});
    if (node.kind == simpl::Kind::kTrue) return builder_.constant(true);
    if (node.kind == simpl::Kind::kFalse) return builder_.constant(false);
    if (node.kind == simpl::Kind::kUnit) return builder_.none();
    const Register target = builder_.temporary();
    const Builder::Within within(builder_, node.header);
    return builder_.move(target, compute(node, target));
  }

  Operand compute(const simpl::Node& node, Register target) {
    switch (node.kind) {
      case simpl::Kind::kName:
        return Operand::in(layout_.slot(node.text));
      case simpl::Kind::kCall:
        return call(node, target);
      case simpl::Kind::kAssign:
        return builder_.move(layout_.slot(node.text), storable(node.children[0], "assigned"));
      case simpl::Kind::kNot:
        return negate(node.children[0], target);
      case simpl::Kind::kIf:
        return choose(node, target);
      case simpl::Kind::kWhile:
        return repeat(node);
      case simpl::Kind::kAssert:
        return check(node);
      case simpl::Kind::kSequence:
        statement(node, target);
        return Operand::in(target);
      default:
        return operate(node, target);
    }
  }

  /// Raises `TypeError` unless whether `operand` has `type` is `wanted`.
  void require(Operand operand, ir::Primitive type, bool wanted, std::string_view message) {
    const Label fine = builder_.label();
    const Operand has_type = builder_.emit({.opcode = Opcode::kHasType,
                                            .variant = static_cast<std::uint8_t>(type),
                                            .target = builder_.temporary(),
                                            .a = operand});
    builder_.jump_if(wanted, has_type, fine);
    builder_.fail("TypeError", builder_.text(message));
    builder_.place(fine);
  }

  Operand storable(const simpl::Node& node, std::string_view use) {
    const Operand result = value(node);
    if (!static_type(node) && node.kind != simpl::Kind::kName) {
      require(result, ir::Primitive::kNone, false, fmt::format("unit cannot be {}", use));
    }
    return result;
  }

  Operand negate(const simpl::Node& operand, Register target) {
    const Operand truth = value(operand);
    if (static_type(operand) != ir::Primitive::kBool) {
      require(truth, ir::Primitive::kBool, true, "the operand of ! must be a boolean");
    }
    return builder_.emit({.opcode = Opcode::kNot, .target = target, .a = truth});
  }

  void branch_on(const simpl::Node& guard, bool when, Label label) {
    if (guard.kind == simpl::Kind::kNot && static_type(guard.children[0]) == ir::Primitive::kBool) {
      return branch_on(guard.children[0], !when, label);
    }
    const Builder::Within within(builder_, guard.span);
    const Operand truth = value(guard);
    if (static_type(guard) != ir::Primitive::kBool) {
      require(truth, ir::Primitive::kBool, true, "a guard must be a boolean");
    }
    builder_.jump_if(when, truth, label);
  }

  Operand operate(const simpl::Node& node, Register target) {
    std::vector<Operand> operands;
    for (const simpl::Node& child : node.children) operands.push_back(value(child));
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (static_type(node.children[i]) == ir::Primitive::kInt) continue;
      require(operands[i], ir::Primitive::kInt, true, "an operand must be an integer");
    }
    ir::Instruction instruction{.opcode = Opcode::kUnary,
                                .variant = static_cast<std::uint8_t>(UnaryOp::kNegate),
                                .target = target,
                                .a = operands.front()};
    if (operands.size() == 2) {
      const std::optional<BinaryOp> arithmetic = arithmetic_of(node.kind);
      instruction.opcode = arithmetic ? Opcode::kBinary : Opcode::kCompare;
      instruction.variant = arithmetic ? static_cast<std::uint8_t>(*arithmetic)
                                       : static_cast<std::uint8_t>(*comparison_of(node.kind));
      instruction.b = operands.back();
    }
    return builder_.emit(instruction);
  }

  Operand choose(const simpl::Node& node, Register target) {
    const Label otherwise = builder_.label();
    const Label done = builder_.label();
    branch_on(node.children[0], false, otherwise);
    statement(node.children[1], target);
    builder_.jump(done);
    builder_.place(otherwise);
    statement(node.children[2], target);
    builder_.place(done);
    return Operand::in(target);
  }

  Operand repeat(const simpl::Node& node) {
    const Label head = builder_.label();
    const Label done = builder_.label();
    const std::uint32_t loop = builder_.open_loop({}, head, /*starts_statement=*/true);
    branch_on(node.children[0], false, done);
    builder_.emit({.opcode = Opcode::kLoopBody, .index = loop});
    statement(node.children[1], kAbsent);
    builder_.close_loop(loop, head);
    builder_.place(done);
    return builder_.none();
  }

  Operand check(const simpl::Node& node) {
    const Label holds = builder_.label();
    branch_on(node.children[0], true, holds);
    builder_.fail("AssertionError");
    builder_.place(holds);
    return builder_.none();
  }

  [[nodiscard]] const simpl::Function* find_function(const std::string& name) const {
    const simpl::Function* last = nullptr;
    for (const simpl::Function& function : program_.functions) {
      if (function.name == name) last = &function;
    }
    return last;
  }

  Operand call(const simpl::Node& node, Register target) {
    const simpl::Function* callee = find_function(node.text);
    if (!callee) {
      builder_.fail("NameError", builder_.text(fmt::format("name '{}' is not defined", node.text)));
      return builder_.none();
    }
    std::vector<Operand> arguments;
    for (const simpl::Node& child : node.children) arguments.push_back(storable(child, "passed"));
    if (arguments.size() != callee->parameters.size()) {
      const std::string message = fmt::format("{}() takes {} arguments but was given {}", node.text,
                                              callee->parameters.size(), arguments.size());
      builder_.fail("TypeError", builder_.text(message));
      return builder_.none();
    }
    std::vector<Operand> frame;
    for (Register slot = 0; slot < layout_.names().size(); ++slot) {
      frame.push_back(Operand::in(slot));
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      frame[layout_.slot(callee->parameters[i])] = arguments[i];
    }
    const Operand function = builder_.emit({.opcode = Opcode::kLoadGlobal,
                                            .target = target,
                                            .index = builder_.name(global_name_of(*callee))});
    return builder_.emit({.opcode = Opcode::kCallCopy,
                          .target = target,
                          .a = function,
                          .list = builder_.list(std::move(frame))});
  }

  const simpl::Program& program_;
  const syntax::Source& source_;
  const SimplLayout& layout_;
  Builder builder_;
};

std::unique_ptr<ir::Code> declare_function(const simpl::Function& function,
                                           const SimplLayout& layout, const ir::Module& module) {
  auto code = std::make_unique<ir::Code>();
  code->module = &module;
  code->name = code->qualified_name = function.name;
  code->span = function.header;
  for (const std::string& name : layout.names()) {
    code->parameters.push_back({.name = name});
    code->variables.push_back({.name = name, .slot = layout.slot(name)});
  }
  return code;
}

}  // namespace

void lower_simpl(const simpl::Program& program, const syntax::Source& source, ir::Module& module) {
  SimplLayout layout;
  layout.add_all_in(program.call);
  const std::vector<std::string> inputs = layout.names();
  for (const simpl::Function& function : program.functions) {
    for (const std::string& parameter : function.parameters) layout.add(parameter);
    layout.add_all_in(function.body);
  }

  ir::Code& top_level = module.top_level;
  SimplLowering lowering(program, source, layout, top_level);
  Builder& builder = lowering.builder();
  for (const simpl::Function& function : program.functions) {
    const auto index = static_cast<std::uint32_t>(top_level.children.size());
    ir::Code& code = *top_level.children.emplace_back(declare_function(function, layout, module));
    SimplLowering(program, source, layout, code).return_value_of(function.body);
    const Builder::Within within(builder, function.header);
    const Operand made = builder.emit({.opcode = Opcode::kMakeFunction,
                                       .target = builder.temporary(),
                                       .index = index,
                                       .list = builder.list({})});
    const std::string& name = module.globals.emplace_back(global_name_of(function));
    builder.emit({.opcode = Opcode::kStoreGlobal, .a = made, .index = builder.name(name)});
  }
  for (const std::string& name : inputs) {
    module.inputs.push_back({name, "int"});
    module.globals.push_back(name);
    const Builder::Within within(builder, program.call.span);
    builder.emit(
        {.opcode = Opcode::kLoadGlobal, .target = layout.slot(name), .index = builder.name(name)});
  }
  lowering.return_value_of(program.call);
  module.has_top_level_code = true;
}

}  // namespace everypath::lowering
