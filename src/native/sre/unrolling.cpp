#include "native/sre/unrolling.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

namespace everypath::sre {
namespace {

class Unrolling {
 public:
  /// One place where the match may begin.
  struct Start {
    Bool is_allowed;
    std::int64_t offset;
    bool must_advance;
  };
  struct TooLarge {};

  /// Offsets count from `base`, and there is no character at `horizon`.
  Unrolling(const Program& program, const SymbolicSubject& subject, Mode mode, Int base,
            std::int64_t horizon, Budget& budget)
      : program_(program),
        subject_(subject),
        mode_(mode),
        base_(std::move(base)),
        horizon_(horizon),
        budget_(budget) {}

  /// The first of `starts` that matches wins.
  Outcome outcome(const std::vector<Start>& starts) {
    NodeId root = kFailure;
    for (auto start = starts.rbegin(); start != starts.rend(); ++start) {
      const NodeId first = node_for({program_.entry(), start->offset, 0, start->must_advance, {}});
      root = either(marking(start_slot(0), start->offset, guarded(start->is_allowed, first)), root);
    }
    return {nodes_[root].succeeds, slots_from(root)};
  }

 private:
  using Op = Instruction::Op;
  using NodeId = std::uint32_t;
  static constexpr NodeId kFailure = 0;
  static constexpr std::size_t kMostStates = 20'000;

  struct Loop {
    std::int64_t rounds = 0;
    bool is_round_empty = false;  // an optional round has begun, and has taken nothing yet
    friend auto operator<=>(const Loop&, const Loop&) = default;
  };

  struct State {
    Address address;
    std::int64_t offset;
    std::int64_t run_length;  // inside a kRun
    bool must_advance;
    std::vector<Loop> loops;  // innermost last
    friend auto operator<=>(const State&, const State&) = default;
  };

  /// Given that the match passes through a node, it goes on along the edge whose guard holds.
  struct Edge {
    Bool guard;
    NodeId target;
  };

  struct Mark {
    std::size_t slot;
    std::int64_t offset;
  };

  /// Edges lead to nodes that were made earlier.
  struct Node {
    Bool succeeds;
    std::vector<Edge> edges;
    std::optional<Mark> mark;
  };

  NodeId add(Node node) {
    if (node.succeeds.is_false()) return kFailure;
    nodes_.push_back(std::move(node));
    return static_cast<NodeId>(nodes_.size() - 1);
  }

  NodeId guarded(const Bool& condition, NodeId next) {
    if (condition.is_true()) return next;
    return add({condition && nodes_[next].succeeds, {{true, next}}});
  }

  NodeId marking(std::size_t slot, std::int64_t offset, NodeId next) {
    return add({nodes_[next].succeeds, {{true, next}}, Mark{slot, offset}});
  }

  NodeId either(NodeId first, NodeId second) {
    const Bool prefers = nodes_[first].succeeds;
    if (first == kFailure) return second;
    if (second == kFailure || prefers.is_true()) return first;
    return add({prefers || nodes_[second].succeeds, {{prefers, first}, {!prefers, second}}});
  }

  NodeId finish(const Bool& condition, std::int64_t offset) {
    return add({condition, {}, Mark{end_slot(0), offset}});
  }

  NodeId node_for(const State& state) {
    if (const auto known = known_.find(state); known != known_.end()) return known->second;
    budget_.tick();
    if (++states_ > kMostStates) throw TooLarge();
    const NodeId node = expand(program_[state.address], state);
    known_.emplace(state, node);
    return node;
  }

  NodeId go_to(Address address, State state) {
    state.address = address;
    return node_for(state);
  }

  NodeId go_if(const Bool& condition, Address address, const State& state) {
    return condition.is_false() ? kFailure : guarded(condition, go_to(address, state));
  }

  static State moved_to(std::int64_t offset, State state) {
    if (offset == state.offset) return state;
    state.offset = offset;
    state.must_advance = false;
    for (Loop& loop : state.loops) loop.is_round_empty = false;
    return state;
  }

  NodeId consume(const CharSet& set, Address next, const State& state) {
    if (state.offset >= horizon_) return kFailure;
    const auto [test, is_new] = tests_.try_emplace({&set, state.offset});
    if (is_new) test->second = subject_.has_one_of(base_ + state.offset, set);
    return go_if(test->second, next, moved_to(state.offset + 1, state));
  }

  NodeId expand(const Instruction& instruction, State state) {
    const Expression* source = instruction.source;
    const Int at = base_ + state.offset;
    switch (instruction.op) {
      case Op::kLetter:
        return consume(*source->set, instruction.next, state);
      case Op::kRun:
        return expand_run(instruction, state);
      case Op::kAnchor:
        return go_if(anchor_holds(*source, subject_, at), instruction.next, state);
      case Op::kSplit: {
        const NodeId first = go_to(instruction.next, state);
        if (nodes_[first].succeeds.is_true()) return first;
        return either(first, go_to(instruction.other, state));
      }
      case Op::kOpenGroup:
        return marking(start_slot(source->group), state.offset, go_to(instruction.next, state));
      case Op::kCloseGroup:
        return marking(end_slot(source->group), state.offset, go_to(instruction.next, state));
      case Op::kEnterLoop:
        state.loops.emplace_back();
        return go_to(instruction.next, state);
      case Op::kLoop:
        return expand_loop(instruction, state);
      case Op::kAtomic:
        return expand_atomic(instruction, state);
      case Op::kLook: {
        const std::int64_t back = source->is_behind ? source->body().width.least : 0;
        const NodeId inside =
            go_if(at >= back, instruction.other, {0, state.offset - back, 0, false, {}});
        const Bool found = nodes_[inside].succeeds;
        return go_if(source->is_negated ? !found : found, instruction.next, state);
      }
      case Op::kReturn:
        return finish(true, state.offset);
      case Op::kAccept:
        if (state.must_advance) return kFailure;
        return finish(mode_ == Mode::kFullMatch ? !subject_.has(at) : Bool(true), state.offset);
      case Op::kBackreference:
      case Op::kConditional:
        break;
    }
    throw std::logic_error("this pattern cannot be unrolled");
  }

  /// The count after one more round. Counts that no longer differ in their effect are one.
  [[nodiscard]] std::int64_t counted(std::int64_t rounds, const Extent& wanted) const {
    const bool is_out_of_reach = !wanted.is_bounded() || wanted.most - wanted.least > horizon_ + 1;
    return is_out_of_reach ? std::min(rounds + 1, wanted.least) : rounds + 1;
  }

  NodeId more_or_done(const Expression& repeat, NodeId more, NodeId done) {
    return repeat.is_lazy ? either(done, more) : either(more, done);
  }

  NodeId expand_run(const Instruction& instruction, State state) {
    const Expression& run = *instruction.source;
    const std::int64_t length = state.run_length;
    state.run_length = counted(length, run.rounds);
    const NodeId more =
        length < run.rounds.most ? consume(*run.body().set, state.address, state) : kFailure;
    if (length < run.rounds.least) return more;
    state.run_length = 0;
    return more_or_done(run, more, go_to(instruction.next, state));
  }

  NodeId expand_loop(const Instruction& instruction, State state) {
    const Expression& repeat = *instruction.source;
    const Loop loop = state.loops.back();
    const bool is_optional = loop.rounds >= repeat.rounds.least;
    state.loops.back() = {counted(loop.rounds, repeat.rounds), is_optional};
    const bool may_go_on = loop.rounds < repeat.rounds.most && !loop.is_round_empty;
    const NodeId more = may_go_on ? go_to(instruction.other, state) : kFailure;
    if (!is_optional) return more;
    state.loops.pop_back();
    return more_or_done(repeat, more, go_to(instruction.next, state));
  }

  NodeId expand_atomic(const Instruction& instruction, const State& state) {
    const NodeId inside = go_to(instruction.other, {0, state.offset, 0, false, {}});
    std::vector<Edge> edges;
    std::vector<Bool> ways;
    for (const auto& [mark, is_passed] : marks_from(inside)) {
      const NodeId next = go_to(instruction.next, moved_to(mark.offset, state));
      edges.push_back({is_passed, next});
      ways.push_back(is_passed && nodes_[next].succeeds);
    }
    return add({nodes_[inside].succeeds && disjunction(ways), std::move(edges)});
  }

  /// Each mark, in the order of the match, and whether a match that succeeds from `root` passes it.
  std::vector<std::pair<Mark, Bool>> marks_from(NodeId root) {
    std::vector<std::pair<Mark, Bool>> marks;
    std::map<NodeId, std::vector<Bool>, std::greater<>> arrivals{{root, {true}}};
    for (; !arrivals.empty(); arrivals.erase(arrivals.begin())) {
      budget_.tick();
      const Node& node = nodes_[arrivals.begin()->first];
      const Bool is_passed = disjunction(arrivals.begin()->second);
      if (node.mark) marks.emplace_back(*node.mark, is_passed);
      for (const Edge& edge : node.edges) arrivals[edge.target].push_back(is_passed && edge.guard);
    }
    return marks;
  }

  Slots slots_from(NodeId root) {
    std::vector<std::map<std::int64_t, std::vector<Bool>>> writes(program_.last_group_slot());
    Int last_group = -1;
    for (const auto& [mark, is_passed] : marks_from(root)) {
      writes[mark.slot][mark.offset].push_back(is_passed);
      const std::size_t group = mark.slot / 2;
      if (group > 0 && mark.slot == end_slot(group)) {
        last_group = select(is_passed, Int(group), last_group);
      }
    }
    Slots slots;
    for (std::size_t slot = 0; slot < writes.size(); ++slot) {
      const bool is_certain = program_.always_captures(slot / 2);
      Int value = is_certain && !writes[slot].empty() ? base_ + writes[slot].begin()->first : -1;
      // A later write has no smaller offset.
      for (const auto& [offset, ways] : writes[slot]) {
        value = select(disjunction(ways), base_ + offset, value);
      }
      slots.push_back(value);
    }
    slots.push_back(last_group);
    return slots;
  }

  const Program& program_;
  const SymbolicSubject& subject_;
  Mode mode_;
  Int base_;
  std::int64_t horizon_;
  Budget& budget_;
  std::vector<Node> nodes_{Node()};
  std::map<State, NodeId> known_;
  std::map<std::pair<const CharSet*, std::int64_t>, Bool> tests_;
  std::size_t states_ = 0;
};

std::optional<Outcome> outcome_of(Unrolling unrolling,
                                  const std::vector<Unrolling::Start>& starts) {
  try {
    return unrolling.outcome(starts);
  } catch (const Unrolling::TooLarge&) {
    return std::nullopt;
  }
}

/// Adds the ways to begin at `position`, which lies `offset` past the base.
void add_starts(const Request& request, const Bool& is_allowed, const Int& position,
                std::int64_t offset, std::vector<Unrolling::Start>& starts) {
  const Bool must_advance = request.must_advance ? position == request.from : Bool(false);
  for (const bool must : {true, false}) {
    const Bool applies = is_allowed && (must ? must_advance : !must_advance);
    if (!applies.is_false()) starts.push_back({applies, offset, must});
  }
}

}  // namespace

bool can_unroll(const Program& program) {
  return !program.root().has_node([](const Expression& node) {
    if (node.form == Form::kLook || node.form == Form::kAtomic) return node.has_node(Form::kGroup);
    return node.form == Form::kBackreference || node.form == Form::kConditional;
  });
}

std::optional<Outcome> unroll(const Program& program, const SymbolicSubject& subject,
                              const Request& request, std::int64_t longest, Budget& budget) {
  std::vector<Unrolling::Start> starts;
  for (std::int64_t at = 0; at + program.root().width.least <= longest; ++at) {
    const Bool is_inside = at == 0 ? Bool(true) : subject.has(at - 1);
    const Bool is_allowed =
        request.mode == Mode::kSearch ? request.from <= at && is_inside : request.from == at;
    add_starts(request, is_allowed, at, at, starts);
  }
  return outcome_of({program, subject, request.mode, 0, longest, budget}, starts);
}

std::optional<Outcome> unroll_at(const Program& program, const SymbolicSubject& subject,
                                 const Request& request, const Int& start, Budget& budget) {
  std::vector<Unrolling::Start> starts;
  add_starts(request, true, start, 0, starts);
  return outcome_of({program, subject, request.mode, start, Extent::kUnbounded, budget}, starts);
}

}  // namespace everypath::sre
