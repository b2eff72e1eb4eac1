#include "analysis/diff/product_program.h"

#include "analysis/subject/failures/wording.h"
#include "analysis/subject/harness.h"
#include "machine/importing/modules.h"
#include "model/memory/reachability.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/ranges.h"

namespace everypath {
namespace {

/// What a stage that keeps its exception gives.
struct CallOutcome {
  bool has_raised = false;
  Value value;
};

CallOutcome outcome_at(Machine& machine, std::size_t stage) {
  const std::vector<Value> pair =
      items_of(machine, machine.state().anchors[stage]).enumerate(machine);
  return {pair[0].as_bool().is_true(), pair[1]};
}

bool may_have_changed(Machine& machine, const Value& argument) {
  const Heap& heap = machine.heap();
  bool is_edited = false;
  const auto enters = [&](const Value& object) {
    if (!is_data(object)) return false;
    const Object& found = machine.read<Object>(object);
    is_edited = is_edited || found.is_edited;
    return true;
  };
  Reachability reached(heap);
  reached.add(argument, enters);
  // A symbolic container does not point to the objects that were read out of it.
  if (argument.is_on_heap() || argument.is(Kind::kTuple)) {
    for (const NamedObject& named : heap.named_objects()) reached.add(named.object, enters);
  }
  return is_edited;
}

bool is_leading_assert(const Subject& subject, const RaiseSite& site) {
  if (!site.routine || site.routine->code != subject.code) return false;
  const auto leading = std::span(subject.code->sites).first(subject.code->leading_asserts_end);
  return contains(leading, site.span, &ir::Site::span);
}

}  // namespace

Value yielded_before(Machine& machine, const Value& exception) {
  const Value* items = machine.read<Instance>(exception).attributes.find("__everypath_yielded__");
  return items ? *items : make_list(machine, {});
}

ProductProgram::ProductProgram(Session& session, const FunctionPair& pair,
                               std::optional<std::int64_t> longest)
    : session_(session), pair_(pair) {
  Machine& machine = session.machine;
  write_script([&](const Subject& subject, std::size_t at) -> Stage {
    const bool is_first = &subject == &pair.first;
    const SymbolicInput& root =
        is_first
            ? machine.symbolic_inputs().root({.name = subject.inputs[at].name, .longest = longest},
                                             subject.inputs[at].type)
            : machine.symbolic_inputs().twin(*roots_[at], subject.inputs[at].type);
    (is_first ? roots_ : twins_).push_back(&root);
    if (!subject.inputs[at].is_used)
      return {[&machine, &root] { return lazy_value(machine, root); }};
    return {[&machine, &root] { return construct_root(machine, root); },
            Stage::OnException::kExclude};
  });
}

ProductProgram::ProductProgram(Session& session, const FunctionPair& pair, const Trial& first,
                               const Trial& second)
    : session_(session), pair_(pair) {
  write_script([&](const Subject& subject, std::size_t at) -> Stage {
    const Witness& input = (&subject == &pair.first ? first : second).inputs[at];
    return {[this, &input] { return construct_witness(session_.machine, input); },
            Stage::OnException::kExclude};
  });
}

State ProductProgram::start() const {
  State state = pair_.first.state;
  state.has_symbols = state.has_symbols || !roots_.empty();
  return state;
}

State ProductProgram::without_first_outcome(State state) {
  state.anchors.push_back(make_tuple({Bool(false), Value::none()}));
  state.frame = {};
  state.forks = 0;
  return state;
}

void ProductProgram::add_assumptions(const Leaf& leaf, std::set<std::string>& assumptions) {
  for (Note& note : leaf.state.notes.of_kind(Note::Kind::kAssumption))
    assumptions.insert(std::move(note.text));
  // A decorator or a leading assert turns an input away from outside the function's code.
  if (leaf.ending.is(Ending::Kind::kExcluded) && !leaf.ending.where.code)
    assumptions.emplace(kBothPreconditions);
}

void ProductProgram::write_script(InputStage input_stage) {
  script_.add({[this] { return session_.machine.hand_over("runtime.entry.watch_yields", {}); }});
  const Side first = add_side(pair_.first, input_stage);
  first_call_ = first.call;
  script_.add({[this] { return switch_imports(); }});
  const Side second = add_side(pair_.second, input_stage);
  const std::size_t comparison =
      script_.add({[this, first, second] { return compare(first, second); }});
  script_.add({[&machine = session_.machine, comparison] {
    return Value(Bool(machine.decide(machine.state().anchors[comparison].as_bool())));
  }});
}

ProductProgram::Side ProductProgram::add_side(const Subject& subject, InputStage input_stage) {
  Side side{.inputs = script_.size()};
  for (std::size_t at = 0; at < subject.inputs.size(); ++at) script_.add(input_stage(subject, at));
  add_preconditions(script_, session_.machine, subject, side.inputs);
  const auto call = [&machine = session_.machine, &subject, inputs = side.inputs] {
    return subject.call(machine,
                        Values(machine.state().anchors).subspan(inputs, subject.inputs.size()));
  };
  side.call = script_.add({call, Stage::OnException::kKeep, /*is_program=*/true});
  if (session_.options.leading_asserts == Options::LeadingAsserts::kAssume)
    add_leading_asserts(subject, side.call);
  return side;
}

void ProductProgram::add_leading_asserts(const Subject& subject, std::size_t call) {
  script_.add({[&machine = session_.machine, &subject, call] {
    const CallOutcome outcome = outcome_at(machine, call);
    if (outcome.has_raised) {
      const std::optional<RaiseSite> site = machine.read<Instance>(outcome.value).raised;
      machine.assume(!site || !is_leading_assert(subject, *site));
    }
    return Value::none();
  }});
}

/// Lets an `import` inside the second function find that function's own modules.
Value ProductProgram::switch_imports() {
  switch_project(session_.machine);
  return Value::none();
}

Value ProductProgram::compare(const Side& first, const Side& second) {
  Machine& machine = session_.machine;
  const CallOutcome left = outcome_at(machine, first.call);
  const CallOutcome right = outcome_at(machine, second.call);
  if (left.has_raised != right.has_raised) return Bool(false);
  if (left.has_raised && type_name(machine, left.value) != type_name(machine, right.value))
    return Bool(false);

  std::vector<Value> pairs;
  if (left.has_raised) {
    pairs.push_back(
        make_tuple({yielded_before(machine, left.value), yielded_before(machine, right.value)}));
  }
  bool is_settled = left.has_raised;  // or both return the same argument
  for (std::size_t at = 0; at < pair_.first.inputs.size(); ++at) {
    if (!pair_.first.inputs[at].is_used && !pair_.second.inputs[at].is_used) continue;
    const Value mine = undefer(machine, Value(machine.state().anchors[first.inputs + at]));
    const Value theirs = undefer(machine, Value(machine.state().anchors[second.inputs + at]));
    is_settled = is_settled || (same(left.value, mine) && same(right.value, theirs));
    if (may_have_changed(machine, mine) || may_have_changed(machine, theirs)) {
      pairs.push_back(make_tuple({mine, theirs}));
    }
  }
  if (!is_settled) pairs.push_back(make_tuple({left.value, right.value}));
  return machine.hand_over("runtime.likeness.all_alike", {make_tuple(std::move(pairs))});
}

}  // namespace everypath
