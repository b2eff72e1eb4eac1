// The types that have more kinds of value than can be tried: `Any` and the interfaces. They get the
// kinds that the code could tell apart.

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/types/type_reader.h"
#include "model/classes/hierarchy.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/override.h"

namespace everypath {
namespace {

constexpr std::size_t kMostTestedTypes = 12;

}  // namespace

const std::vector<Value>& TypeReader::reached_functions() {
  if (reached_functions_.empty() && function_.is_bound())
    reached_functions_ = effects_.reached_from(function_);
  return reached_functions_;
}

/// The types that the code may test a value for.
const std::vector<Value>& TypeReader::tested_types() {
  if (tested_types_) return *tested_types_;
  std::vector<Value> types;
  bool has_tests = false;
  for (const Value& function : reached_functions()) {
    has_tests = has_tests || effects_.of(function).tests_types;
    for (const Value& type : effects_.of(function).handled_types) add_once(types, type);
  }
  return tested_types_.emplace(has_tests ? types : std::vector<Value>());
}

/// Those that a value of `Any` is tried as, besides the types of JSON. `gap` hears what is left
/// out.
std::vector<Value> TypeReader::further_types(std::string& gap) {
  const auto probes = [&](const Value& function) {
    return effects_.of(function).probes_attributes;
  };
  if (std::ranges::any_of(reached_functions(), probes))
    gap = "a value of Any is not tried with the attributes that the code asks for";
  std::vector<Value> types;
  if (circumstances_.is_compared) types = {Value(tuple_type()), Value(bytes_type())};
  const std::size_t most = circumstances_.is_compared ? types.size() : kMostTestedTypes;
  std::vector<Value> wanted = tested_types();
  for (const Value& function : reached_functions()) {
    for (const Value& type : effects_.of(function).compared_types) add_once(wanted, type);
  }
  for (const Value& type : wanted) {
    const bool is_of_json = is_exactly(type, list_type()) || is_exactly(type, dict_type()) ||
                            is_exactly(type, str_type());
    if (!is_of_json && !is_exactly(type, object_type())) add_once(types, type);
  }
  if (types.size() > most) {
    types.resize(most);
    gap = "a value of Any is not tried as each type that the code tests for";
  }
  return types;
}

SymbolicTypeRef TypeReader::anything() {
  if (anything_) return anything_;
  const Rc<SymbolicType> reference = new_reference("Any");
  anything_ = reference;
  anything_definition_ = make_rc<SymbolicType>();
  anything_definition_->form = SymbolicType::Form::kUnion;
  anything_definition_->basis = SymbolicType::Basis::kAnything;
  anything_definition_->assumption = kWellBehaved;
  reference->target = definitions_.emplace_back(anything_definition_).get();

  std::vector<SymbolicTypeRef> options{
      of_constant(Value::none()),
      SymbolicType::integer(),
      SymbolicType::str(),
      SymbolicType::boolean(),
      SymbolicType::floating(),
      SymbolicType::sequence(Kind::kList, anything_),
      SymbolicType::table(Kind::kDict, {SymbolicType::str(), anything_})};
  const Override<bool> inside(is_inside_an_object_, true);
  const Rc<SymbolicType> other = call_type(SymbolicType::Form::kBuilt, Value(object_type()), {});
  for (const Value& type : further_types(other->caveat)) {
    const bool is_container = is_exactly(type, tuple_type());
    options.push_back(is_container ? SymbolicType::sequence(Kind::kTuple, anything_)
                                   : of_annotation(type, {subject_.module}));
  }
  const auto is_mapping = [&](const Value& type) {
    return is_exactly(type, dict_type()) ||
           (is_intact(machine_, type) && class_name(machine_, type).ends_with("Mapping"));
  };
  if (!circumstances_.is_compared && std::ranges::any_of(tested_types(), is_mapping)) {
    // Code for JSON may well fail on other keys. That is no finding, but leaves no proof.
    options.push_back(
        amended(SymbolicType::table(Kind::kDict, {SymbolicType::integer(), anything_}),
                [](SymbolicType& it) { it.basis = SymbolicType::Basis::kUnfounded; }));
  }
  if (!other->caveat.empty()) other->approximation = Approximation::kUnder;
  options.push_back(named_call(other, other->value));
  anything_definition_->parts = SymbolicType::one_of(options)->parts;
  return anything_;
}

/// Whether the code could tell the built-in containers from others with the same interface.
bool TypeReader::can_tell_containers(const Value& type) {
  const auto is_telling = [&](const Value& tested) {
    return type.is_none() ? is_exactly(tested, list_type()) || is_exactly(tested, tuple_type())
                          : same(tested, type);
  };
  const auto needs_more = [&](const Value& function) {
    return type.is_none() && effects_.of(function).needs_concrete_container;
  };
  if (std::ranges::none_of(tested_types(), is_telling) &&
      std::ranges::none_of(reached_functions(), needs_more))
    return false;
  if (circumstances_.is_compared) assume(fmt::format("a Sequence: list | tuple{}", kByAGuess));
  return !circumstances_.is_compared;
}

/// Adds the classes that fit the interface without deriving from it, if the code tests for them.
SymbolicTypeRef TypeReader::with_tested_kinds(const SymbolicTypeRef& type, const Value& interface,
                                              const std::vector<Value>& arguments,
                                              const AnnotationScope& scope) {
  if (is_adding_tested_kinds_ || circumstances_.is_compared || !interface.is(Kind::kClass) ||
      !find_own(machine_, interface, "__abstractmethods__").is_bound())
    return type;
  if (tested_types().empty()) return type;
  std::string why;
  Value& fitting = tested_kinds_[interface.ref()];
  if (!fitting.is_bound()) {
    std::vector<Value> tested = tested_types();
    std::erase_if(tested, [&](const Value& each) { return !is_wholly_intact(machine_, each); });
    fitting = ask("runtime.interfaces.fitting", {interface, make_tuple(std::move(tested))}, why);
  }
  if (fitting.is_bound() && items_in(fitting).empty()) return type;
  const Override<bool> once(is_adding_tested_kinds_, true);
  const Value kinds = fitting.is_bound() ? ask("runtime.interfaces.annotations_of",
                                               {interface, make_tuple(arguments), fitting}, why)
                                         : Value();
  return SymbolicType::one_of({type, kinds.is_bound()
                                         ? of_options(kinds, scope)
                                         : SymbolicType::unbuildable(type->describe(), why)});
}

/// Whether the code mentions one of those names, which tell a recipe's values from the others.
bool TypeReader::asks_for(const Value& names) {
  return function_.is_bound() && std::ranges::any_of(items_in(names), [&](const Value& name) {
           return effects_.mentions(function_, text_in(name));
         });
}

}  // namespace everypath
