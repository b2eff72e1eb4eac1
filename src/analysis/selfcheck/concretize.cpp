#include "analysis/selfcheck/concretize.h"

#include <set>
#include <utility>
#include <vector>

#include "model/objects.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

class Concretizer {
 public:
  Concretizer(Machine& machine, const Model& model) : machine_(machine), model_(model) {}

  Value operator()(const Value& value) {
    const Step::Descent descent(machine_);
    if (descent.is_too_deep()) return value;
    switch (value.kind()) {
      case Kind::kBool:
        return model_.evaluate(value.as_bool());
      case Kind::kInt:
        return model_.evaluate(value.as_int());
      case Kind::kFloat:
        return model_.evaluate(value.as_float());
      case Kind::kStr:
      case Kind::kBytes:
      case Kind::kTuple:
        return make_sequence(value.kind(), items(value));
      default:
        if (value.is_on_heap() && (value.ref() & Step::kPreludeBit) == 0 &&
            seen_.insert(value.ref()).second) {
          update(value);
        }
        return value;
    }
  }

 private:
  Sequence items(const Value& sequence) {
    std::vector<Value> listed = items_of(machine_, sequence).enumerate(machine_);
    for (Value& item : listed) item = (*this)(item);
    return Sequence(std::move(listed));
  }

  Attributes attributes(Attributes named) {
    for (Attributes::Entry& entry : named.entries()) entry.value = (*this)(entry.value);
    return named;
  }

  template <typename T, typename Field>
  void replace(const Value& object, Field T::* field, Field content) {
    machine_.edit<T>(object).*field = std::move(content);
    machine_.commit();
  }

  void update(const Value& object) {
    if (machine_.heap().at(object.ref()).taint.is_bound()) return;
    if (object.is(Kind::kList)) {
      replace(object, &List::items, items(object));
    } else if (object.is(Kind::kCell)) {
      replace(object, &Cell::content, (*this)(Value(machine_.read<Cell>(object).content)));
    } else if (object.is(Kind::kInstance)) {
      replace(object, &Instance::attributes,
              attributes(machine_.read<Instance>(object).attributes));
    } else if (object.is(Kind::kModule)) {
      replace(object, &Module::globals, attributes(machine_.read<Module>(object).globals));
    }
  }

  Machine& machine_;
  const Model& model_;
  std::set<Ref> seen_;
};

}  // namespace

std::optional<State> concretize(Machine& machine, State state, const Model& model,
                                const Bool& input) {
  state.path = state.path.with(input, Role::kAssumption).with_model(model);
  Rc<Frame> top = std::exchange(state.frame, {});
  const Policy policy{.bounds = {.forks = state.forks}, .collects_garbage = false};
  std::vector<State> siblings;
  const Ending ending = machine.run(state, policy, siblings, [&] {
    Concretizer concrete(machine, model);
    for (Rc<Frame>* link = &top; *link; link = &(*link)->caller) {
      Frame& frame = link->edit();
      concrete(frame.module);
      for (Value& content : frame.registers) content = concrete(content);
    }
    return Value::none();
  });
  if (!ending.is(Ending::Kind::kReturn)) return std::nullopt;
  state.frame = std::move(top);
  return state;
}

}  // namespace everypath
