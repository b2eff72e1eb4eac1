#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/instruction.h"
#include "machine/machine.h"

namespace everypath {

/// One run of a machine: the instruction cycle, and the passing of control between frames.
class Interpreter {
 public:
  explicit Interpreter(Machine& machine) : machine_(machine), run_(*machine.run_) {}

  Ending run(Action first);

 private:
  // Control between frames, in interpreter.cpp. Each sets `ending_` if the path ends.
  void finish_instruction();
  /// The same, but cheaper after the many instructions that leave no trace.
  void finish_if_begun() {
    if (run_.journal || run_.has_written || !run_.allocated.empty()) finish_instruction();
  }
  void start(Action first);
  void enter_frame();
  void check_entry();
  void complete(Value result);
  void return_from_frame(Value result);
  void yield_from_frame(Value item);
  void pop_frame();
  void finish(Value result);
  void stop(Ending ending);
  void count_step();

  // The instruction cycle, in quick/loop.cpp.
  /// Runs the top frame until control leaves it.
  void run_frame();
  bool enter_quickly(Rc<Frame> entering);
  bool return_quickly(Frame& frame, Value result);

  // Instructions, in instructions.cpp.
  /// Does the current instruction, whatever its operands. Gives whether control stays in the frame.
  bool perform(Frame& frame, Observer* observer);
  Value execute(Frame& frame, const ir::Instruction& instruction);
  const Value& read(const Frame& frame, ir::Operand operand);
  [[noreturn]] void refuse_operand(const Frame& frame, ir::Operand operand);
  const Value& returned(const Frame& frame, ir::Operand operand);
  const Value& load_cell(const Frame& frame, ir::Operand cell);
  std::vector<Value> read_list(const Frame& frame, const ir::Instruction& instruction);
  Value call_listed(const Frame& frame, const ir::Instruction& instruction, const Value& callee);
  void begin_round(Frame& frame, std::size_t loop);
  /// Ends the path instead, if a bound allows no further round.
  bool admit_round(const Frame& frame, std::size_t loop);
  [[nodiscard]] bool has_forked(const Rounds& rounds) const {
    return rounds.counted > 0 || rounds.forks_before != run_.state->forks;
  }

  // Exceptions, in raising.cpp.
  enum class Raising : std::uint8_t {
    kByStatement,
    kByOperation,
    kThrown,    // into the generator that is entering
    kPassedIn,  // thrown, and turned down by what the generator delegates to
    kAgain,     // it goes on its way, through a frame that its traceback has already
  };
  void begin_raise(const Frame& frame, const ir::Instruction& instruction);
  void raise_statement(const Frame& frame, const ir::Instruction& instruction, Value exception);
  void raise_object(Value exception, Raising how);
  void unwind(Value exception, bool is_frame_listed);
  Value as_leaving_generator(const Value& generator, Value exception);

  Machine& machine_;
  Machine::Run& run_;
  std::optional<Ending> ending_;
  std::vector<Value> arguments_;  // kept between calls for its capacity
  bool resumed_ = false;  // the current instruction began in the state that this one split from
};

}  // namespace everypath
