#include "native/sre/program.h"

#include <stdexcept>
#include <utility>

namespace everypath::sre {

Program::Program(SyntaxTree tree) : tree_(std::make_unique<SyntaxTree>(std::move(tree))) {
  entry_ = emit(root(), add({Instruction::Op::kAccept}));
}

bool Program::is_anchored() const {
  const Instruction* first = &code_[entry_];
  while (first->op == Instruction::Op::kOpenGroup) first = &code_[first->next];
  return first->op == Instruction::Op::kAnchor && first->source->anchor == Anchor::kStart;
}

Bool Program::may_capture(std::uint32_t group, const Int& letter) const {
  if (group == 0) return root().may_consume(letter);
  std::vector<Bool> ways;
  root().for_each_node([&](const Expression& node) {
    if (node.form == Form::kGroup && node.group == group) ways.push_back(node.may_consume(letter));
  });
  return disjunction(ways);
}

Address Program::add(Instruction instruction) {
  code_.push_back(instruction);
  return static_cast<Address>(code_.size() - 1);
}

Address Program::emit(const Expression& expression, Address next) {
  using Op = Instruction::Op;
  const std::vector<Expression>& parts = expression.parts;
  switch (expression.form) {
    case Form::kLetter:
      return add({Op::kLetter, &expression, next});
    case Form::kAnchor:
      return add({Op::kAnchor, &expression, next});
    case Form::kBackreference:
      return add({Op::kBackreference, &expression, next});
    case Form::kSequence:
      for (auto part = parts.rbegin(); part != parts.rend(); ++part) next = emit(*part, next);
      return next;
    case Form::kChoice: {
      Address later = emit(parts.back(), next);
      for (auto part = parts.rbegin() + 1; part != parts.rend(); ++part) {
        later = add({Op::kSplit, &expression, emit(*part, next), later});
      }
      return later;
    }
    case Form::kGroup: {
      const Address close = add({Op::kCloseGroup, &expression, next});
      return add({Op::kOpenGroup, &expression, emit(expression.body(), close)});
    }
    case Form::kRepeat:
      return emit_repeat(expression, next);
    case Form::kAtomic:
      return add({Op::kAtomic, &expression, next, emit(expression.body(), add({Op::kReturn}))});
    case Form::kLook:
      return add({Op::kLook, &expression, next, emit(expression.body(), add({Op::kReturn}))});
    case Form::kConditional:
      return add({Op::kConditional, &expression, emit(parts[0], next), emit(parts[1], next)});
  }
  throw std::logic_error("a pattern has a node of no known form");
}

Address Program::emit_repeat(const Expression& repeat, Address next) {
  using Op = Instruction::Op;
  if (repeat.is_run()) return add({Op::kRun, &repeat, next});
  if (repeat.rounds.least == 0 && repeat.rounds.most == 1) {
    const Address once = emit(repeat.body(), next);
    return add({Op::kSplit, &repeat, repeat.is_lazy ? next : once, repeat.is_lazy ? once : next});
  }
  const std::uint32_t loop = loops_++;
  const Address head = add({Op::kLoop, &repeat, next, 0, loop});
  const Address round = emit(repeat.body(), head);
  code_[head].other = round;
  return add({Op::kEnterLoop, &repeat, head, 0, loop});
}

}  // namespace everypath::sre
