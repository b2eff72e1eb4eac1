#include "native/sre/backtracker.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace everypath::sre {
namespace {

template <typename Subject>
class Backtracker {
 public:
  Backtracker(const Program& program, const Subject& subject, const Request& request,
              Budget& budget)
      : program_(program),
        subject_(subject),
        request_(request),
        budget_(budget),
        slots_(program.last_group_slot() + 1),
        registers_(slots_ + 2 * program.loops(), -1) {
    constexpr std::size_t kUsualDepth = 8;
    writes_.reserve(kUsualDepth);
    alternatives_.reserve(kUsualDepth);
  }

  std::optional<Slots> find() {
    const bool moves_on = request_.mode == Mode::kSearch && !program_.is_anchored();
    const std::int64_t shortest = program_.root().width.least;
    for (Position start = request_.from.immediate();; ++start) {
      if (shortest > 0 && !subject_.has(start + shortest - 1)) return std::nullopt;
      if (const std::optional<Position> end = run({program_.entry(), start})) {
        registers_[start_slot(0)] = start;
        registers_[end_slot(0)] = *end;
        return Slots(registers_.begin(), registers_.begin() + slots_);
      }
      if (!moves_on || !subject_.has(start)) return std::nullopt;
    }
  }

 private:
  using Op = Instruction::Op;
  using Position = std::int64_t;

  struct Thread {
    Address address;
    Position at;
  };

  /// A way that is still to be tried.
  struct Alternative {
    enum class Action : std::uint8_t {
      kResume,
      kShortenRun,   // down to `limit`
      kLengthenRun,  // up to `limit`
      kRunRound,
    };

    Action action;
    Thread thread;
    Position limit;
    std::size_t writes;
  };
  using Action = typename Alternative::Action;

  struct Write {
    std::size_t place;
    std::int64_t before;
  };

  /// Where the code ends up. If it fails, the registers are as they were.
  std::optional<Position> run(Thread thread) {
    const std::size_t first_alternative = alternatives_.size();
    const std::size_t first_write = writes_.size();
    while (true) {
      budget_.tick();
      const Instruction& instruction = program_[thread.address];
      if (instruction.op == Op::kReturn || (instruction.op == Op::kAccept && accepts(thread.at))) {
        alternatives_.resize(first_alternative);
        return thread.at;
      }
      for (bool goes_on = execute(instruction, thread); !goes_on; goes_on = resume(thread)) {
        if (alternatives_.size() == first_alternative) {
          undo(first_write);
          return std::nullopt;
        }
      }
    }
  }

  [[nodiscard]] bool accepts(Position end) const {
    if (request_.must_advance && end == request_.from.immediate()) return false;
    return request_.mode != Mode::kFullMatch || !subject_.has(end);
  }

  /// Moves `thread` past one instruction, or fails.
  bool execute(const Instruction& instruction, Thread& thread) {
    const Thread here = thread;
    const Expression* source = instruction.source;
    thread.address = instruction.next;
    switch (instruction.op) {
      case Op::kLetter:
        return subject_.has_one_of(thread.at++, *source->set);
      case Op::kRun:
        return start_run(*source, here, thread.at);
      case Op::kAnchor:
        return anchor_holds(*source, subject_, here.at);
      case Op::kSplit:
        keep(Action::kResume, {instruction.other, here.at});
        return true;
      case Op::kOpenGroup:
        write(start_slot(source->group), here.at);
        return true;
      case Op::kCloseGroup:
        write(end_slot(source->group), here.at);
        write(program_.last_group_slot(), source->group);
        return true;
      case Op::kEnterLoop:
        write(rounds_of(instruction), 0);
        write(round_start_of(instruction), -1);
        return true;
      case Op::kLoop:
        thread.address = choose_round(instruction, here);
        return true;
      case Op::kAtomic: {
        const std::optional<Position> end = run({instruction.other, here.at});
        thread.at = end.value_or(here.at);
        return end.has_value();
      }
      case Op::kLook: {
        const Position start = here.at - (source->is_behind ? source->body().width.least : 0);
        return (start >= 0 && run({instruction.other, start})) != source->is_negated;
      }
      case Op::kBackreference:
        return match_again(*source, thread.at);
      case Op::kConditional:
        if (!has_taken_part(source->group)) thread.address = instruction.other;
        return true;
      case Op::kReturn:
      case Op::kAccept:
        break;
    }
    return false;
  }

  /// Takes up the latest alternative, which may fail too.
  bool resume(Thread& thread) {
    const Alternative taken = alternatives_.back();
    alternatives_.pop_back();
    undo(taken.writes);
    thread = taken.thread;
    if (taken.action == Action::kResume) return true;
    const Instruction& instruction = program_[thread.address];
    if (taken.action == Action::kRunRound) {
      thread.address = start_optional_round(instruction, thread.at);
      return true;
    }
    if (taken.action == Action::kShortenRun) {
      --thread.at;
    } else if (!subject_.has_one_of(thread.at++, *instruction.source->body().set)) {
      return false;
    }
    if (thread.at != taken.limit) keep(taken.action, thread, taken.limit);
    thread.address = instruction.next;
    return true;
  }

  bool start_run(const Expression& run, const Thread& here, Position& end) {
    const Position shortest = here.at + run.rounds.least;
    const Position longest = here.at + run.rounds.most;
    const Position goal = run.is_lazy ? shortest : longest;
    for (; end < goal && subject_.has_one_of(end, *run.body().set); ++end) budget_.tick();
    if (end < shortest) return false;
    const Position limit = run.is_lazy ? longest : shortest;
    if (end != limit) {
      keep(run.is_lazy ? Action::kLengthenRun : Action::kShortenRun, {here.address, end}, limit);
    }
    return true;
  }

  /// An optional round that took nothing is the last.
  Address choose_round(const Instruction& loop, const Thread& here) {
    const Expression& repeat = *loop.source;
    const std::int64_t rounds = registers_[rounds_of(loop)];
    if (rounds < repeat.rounds.least) {
      write(rounds_of(loop), rounds + 1);
      return loop.other;
    }
    if (rounds == repeat.rounds.most || registers_[round_start_of(loop)] == here.at) {
      return loop.next;
    }
    if (repeat.is_lazy) {
      keep(Action::kRunRound, here);
      return loop.next;
    }
    keep(Action::kResume, {loop.next, here.at});
    return start_optional_round(loop, here.at);
  }

  Address start_optional_round(const Instruction& loop, Position at) {
    write(rounds_of(loop), registers_[rounds_of(loop)] + 1);
    write(round_start_of(loop), at);
    return loop.other;
  }

  [[nodiscard]] bool has_taken_part(std::uint32_t group) const {
    const Position start = registers_[start_slot(group)];
    return start >= 0 && registers_[end_slot(group)] >= start;
  }

  bool match_again(const Expression& reference, Position& at) {
    if (!has_taken_part(reference.group)) return false;
    const auto letter = [&](Position place) {
      const Int code = subject_.letter(place);
      return reference.ignores_case ? lower_case(code, reference.alphabet) : code;
    };
    const Position end = registers_[end_slot(reference.group)];
    for (Position from = registers_[start_slot(reference.group)]; from < end; ++from, ++at) {
      budget_.tick();
      if (!subject_.has(at) || !subject_.decide(letter(from) == letter(at))) return false;
    }
    return true;
  }

  [[nodiscard]] std::size_t rounds_of(const Instruction& loop) const {
    return slots_ + 2 * loop.loop;
  }
  [[nodiscard]] std::size_t round_start_of(const Instruction& loop) const {
    return rounds_of(loop) + 1;
  }

  void keep(Action action, Thread thread, Position limit = 0) {
    alternatives_.push_back({action, thread, limit, writes_.size()});
  }

  void write(std::size_t place, std::int64_t value) {
    writes_.push_back({place, registers_[place]});
    registers_[place] = value;
  }

  void undo(std::size_t kept) {
    for (; writes_.size() > kept; writes_.pop_back()) {
      registers_[writes_.back().place] = writes_.back().before;
    }
  }

  const Program& program_;
  const Subject& subject_;
  const Request& request_;
  Budget& budget_;
  std::size_t slots_;
  std::vector<std::int64_t> registers_;  // the slots, and two for each loop
  std::vector<Write> writes_;
  std::vector<Alternative> alternatives_;
};

}  // namespace

template <typename Subject>
std::optional<Slots> backtrack(const Program& program, const Subject& subject,
                               const Request& request, Budget& budget) {
  return Backtracker<Subject>(program, subject, request, budget).find();
}

template std::optional<Slots> backtrack(const Program&, const ConstantSubject&, const Request&,
                                        Budget&);
template std::optional<Slots> backtrack(const Program&, const ForkingSubject&, const Request&,
                                        Budget&);

}  // namespace everypath::sre
