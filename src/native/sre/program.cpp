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

Address Program::add(Instruction instruction) {
  code_.push_back(instruction);
  return static_cast<Address>(code_.size() - 1);
}

Address Program::emit(const Expression& expression, Address next) {
  using Op = Instruction::Op;
  const std::vector<Expression>& parts = expression.parts;
  switch (expression.form) {
    case Expression::Form::kLetter:
      return add({Op::kLetter, &expression, next});
    case Expression::Form::kAnchor:
      return add({Op::kAnchor, &expression, next});
    case Expression::Form::kBackreference:
      return add({Op::kBackreference, &expression, next});
    case Expression::Form::kSequence:
      for (auto part = parts.rbegin(); part != parts.rend(); ++part) next = emit(*part, next);
      return next;
    case Expression::Form::kChoice: {
      Address later = emit(parts.back(), next);
      for (auto part = parts.rbegin() + 1; part != parts.rend(); ++part) {
        later = add({Op::kSplit, &expression, emit(*part, next), later});
      }
      return later;
    }
    case Expression::Form::kGroup: {
      const Address close = add({Op::kCloseGroup, &expression, next});
      return add({Op::kOpenGroup, &expression, emit(expression.body(), close)});
    }
    case Expression::Form::kRepeat:
      return emit_repeat(expression, next);
    case Expression::Form::kAtomic:
      return add({Op::kAtomic, &expression, next, emit(expression.body(), add({Op::kReturn}))});
    case Expression::Form::kLook:
      return add({Op::kLook, &expression, next, emit(expression.body(), add({Op::kReturn}))});
    case Expression::Form::kConditional:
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
