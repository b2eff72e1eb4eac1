// Runs, and the services that operations get from them.

#include "machine/machine.h"

#include <algorithm>
#include <stdexcept>

#include "machine/calls/call_chain.h"
#include "machine/importing/usual_import.h"
#include "machine/interpreter.h"
#include "model/accidents.h"
#include "model/objects.h"
#include "support/ranges.h"

namespace everypath {
namespace {

/// A library that sets something up must cope with any hashes, so one outcome stands for all.
bool is_in_usual_import(Machine& machine) {
  const Frame* frame = machine.state().frame.get();
  while (frame && frame->routine->is_model()) frame = frame->caller.get();
  if (!frame) return false;
  const bool is_library = !frame->routine->is_project();
  while (frame && frame->purpose != Frame::Purpose::kImport) frame = frame->caller.get();
  return frame != nullptr && (is_library || are_imports_usual(machine));
}

}  // namespace

Machine::Machine(const Loader& loader, Library& library, Budget& budget,
                 SolverOptions solver_options)
    : Step(loader.python_version()),
      loader_(loader),
      library_(library),
      budget_(budget),
      symbolic_inputs_(terms_),
      solver_(terms_, budget, solver_options) {}

Ending Machine::run(State& state, const Policy& policy, std::vector<State>& siblings,
                    Action first) {
  Run run{.state = &state,
          .policy = &policy,
          .siblings = &siblings,
          .loads_prelude = run_ && run_->loads_prelude};
  return run_within(run, first);
}

Ending Machine::run_within(Run& run, Action first) {
  struct Scope {
    Machine& machine;
    Run* outer;
    void enter(Run* current) const {
      machine.run_ = current;
      machine.use_heaps(current ? &current->state->heap : nullptr, &machine.library_.prelude_heap);
    }
    ~Scope() { enter(outer); }
  };
  run.outer = run_;
  const Scope scope{*this, run_};
  scope.enter(&run);
  budget_.tick();
  ++work_;
  return Interpreter(*this).run(first);
}

const Frame* Machine::user_frame() const {
  for (const Run* run = run_; run; run = run->outer) {
    for (const Frame* frame = run->state->frame.get(); frame; frame = frame->caller.get()) {
      if (frame->routine->is_project()) return frame;
    }
  }
  return nullptr;
}

const Frame* Machine::find_frame(FunctionRef<bool(const Frame&)> test) const {
  for (const Run* run = run_; run; run = run->policy->is_fragment ? run->outer : nullptr) {
    for (const Frame* frame = run->state->frame.get(); frame; frame = frame->caller.get()) {
      if (test(*frame)) return frame;
    }
  }
  return nullptr;
}

bool Machine::knows_callers() const {
  const Run* run = run_;
  while (run->outer && run->policy->is_fragment) run = run->outer;
  return run->outer == nullptr;
}

bool Machine::is_running(const Routine& routine, const Value& first) const {
  return find_frame([&](const Frame& frame) {
           return frame.routine == &routine && same(frame.registers.front(), first);
         }) != nullptr;
}

Location Machine::location() const {
  const Frame* frame = user_frame();
  return frame ? Location{&frame->code(), frame->site().span} : Location{};
}

State Machine::snapshot() const {
  State copy = state();
  // The interpreter writes to the top frame without asking whether it is shared.
  if (copy.frame) copy.frame.edit();
  return copy;
}

void Machine::spawn(State sibling) { run_->siblings->push_back(std::move(sibling)); }

void Machine::end(Ending ending) {
  if (!ending.where.code) ending.where = location();
  throw ending;  // NOLINT(hicpp-exception-baseclass): only the interpreter may catch it
}

void Machine::unwind_with(Value exception) {
  throw Raised{std::move(exception)};  // NOLINT(hicpp-exception-baseclass)
}

void Machine::end_as_unsupported(std::string what) {
  end({.kind = Ending::Kind::kUnsupported,
       .message = with_call_chain(std::move(what), state().frame.get())});
}

void Machine::end_as_broken(Obligation broken, std::string clause) {
  if (broken == Obligation::kPrecondition && !user_frame()) end({.kind = Ending::Kind::kExcluded});
  for (const Frame* frame = state().frame.get(); frame; frame = frame->caller.get()) {
    if (!frame->routine->is_model() && frame->site().handler != ir::kAbsent) {
      unsupported("catching a broken contract is not modelled");
    }
  }
  end({.kind = Ending::Kind::kViolation, .message = std::move(clause), .broken = broken});
}

void Machine::approximate(Approximation direction, std::string why) {
  if (accidents::include(why) && is_in_usual_import(*this)) return;
  const bool is_under = direction == Approximation::kUnder;
  // Every path would carry what an import has noted, so its statement is skipped instead.
  for (const Frame* frame = state().frame.get(); is_under && frame; frame = frame->caller.get()) {
    if (frame->purpose == Frame::Purpose::kImport) unsupported("{}", why);
  }
  state().notes.add({is_under ? Note::Kind::kUnderApproximation : Note::Kind::kOverApproximation,
                     std::move(why), location()});
}

void Machine::rest_on(std::string_view assumption) {
  state().notes.add({Note::Kind::kAssumption, std::string(assumption)});
}

const SymbolicInput& Machine::new_root(Root::Role role, std::string_view name,
                                       std::string description, const SymbolicTypeRef& type) {
  journal();
  state().has_symbols = true;
  return symbolic_inputs_.root({.role = role,
                                .name = std::string(name),
                                .description = std::move(description),
                                .serial = state().next_serial++,
                                .binders = static_cast<unsigned>(state().binders.size())},
                               type);
}

Value Machine::fresh_value(const SymbolicTypeRef& type, std::string_view purpose) {
  const std::string description = fmt::format("{} at line {}", purpose, location().span.line);
  const SymbolicInput& place = new_root(Root::Role::kAuxiliary, "value", description, type);
  return symbolic_value(*this, place, state().binders);
}

Value Machine::choose(const SymbolicTypeRef& type, std::string_view name, const Value& usual) {
  if (!state().binders.empty()) unsupported("a choice inside a quantifier is not modelled");
  for (const Frame* frame = state().frame.get(); frame; frame = frame->caller.get()) {
    if (frame->purpose == Frame::Purpose::kImport) {
      unsupported("chance during an import is not modelled");
    }
  }
  // A replay makes the parts of an input in another order, so what they choose has no place.
  if (run_->construction_depth > 0) return policy().choices ? usual : fresh_value(type, name);
  journal();
  const std::uint32_t position = state().choices_made++;
  if (const std::optional<GivenChoices>& given = policy().choices) {
    Value value = given->value_at ? given->value_at(position, *type, usual) : Value();
    return value.is_bound() ? value : usual;
  }
  const std::string description = fmt::format("chosen at line {}", location().span.line);
  const SymbolicInput& place = new_root(Root::Role::kChoice, name, description, type);
  state().notes.add({Note::Kind::kChoice, description, location(), &place});
  return symbolic_value(*this, place);
}

std::uint32_t Machine::choices_made() const { return run_->state->choices_made; }

Value Machine::allocate(Kind kind, Rc<Object> object) {
  const Ref ref = run_->loads_prelude ? library_.prelude_heap.add(std::move(object)) | kPreludeBit
                                      : state().heap.add(std::move(object));
  run_->allocated.push_back(ref);
  return {kind, ref};
}

Object& Machine::edit_object(const Value& object) {
  read<Object>(object);
  if (object.ref() & kPreludeBit) {
    if (!run_->loads_prelude) unsupported("changing an object of a library is not modelled");
    return library_.prelude_heap.edit(object.ref() ^ kPreludeBit);
  }
  Object& edited = state().heap.edit(object.ref());
  // One that came out of a symbolic value was there before, however lately it was read.
  const auto is_it = [&](const NamedObject& named) { return same(named.object, object); };
  if (!contains(run_->allocated, object.ref()) ||
      std::ranges::any_of(state().heap.named_objects(), is_it)) {
    run_->has_written = true;
    edited.is_edited = true;
  }
  return edited;
}

Name Machine::intern(std::string_view text) {
  auto found = library_.names.find(text);
  if (found == library_.names.end()) found = library_.names.emplace(text).first;
  return Name(std::string_view(*found));
}

void Machine::print(const Value& text) {
  if (policy().observer) policy().observer->on_output(*this, text);
}

}  // namespace everypath
