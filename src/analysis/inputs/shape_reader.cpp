// The shapes of annotations, up to the user's own classes.

#include "analysis/inputs/shape_reader.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/inputs/class_scope.h"
#include "explore/search.h"
#include "machine/importing/imports.h"
#include "machine/importing/modules.h"
#include "machine/summary.h"
#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "spell/speller.h"

namespace everypath {
namespace {

constexpr int kDeepestAnnotation = 40;
constexpr int kMostUnfoldings = 5;
/// A recursive type is unfolded once more only while that adds no more objects than this.
constexpr int kMostAddedObjects = 7;

/// The built-in container that stands for an abstract one.
struct StandIn {
  std::string_view abstract;
  const Type& (*concrete)();
};
constexpr std::array<StandIn, 12> kStandIns{{
    {"Sequence", list_type},
    {"MutableSequence", list_type},
    {"Iterable", list_type},
    {"Iterator", list_type},
    {"Collection", list_type},
    {"Container", list_type},
    {"Reversible", list_type},
    {"Mapping", dict_type},
    {"MutableMapping", dict_type},
    {"Set", set_type},
    {"AbstractSet", set_type},
    {"MutableSet", set_type},
}};

/// The classes of `collections` that are built from a list or dict.
struct Wrapper {
  std::string_view annotation;
  Name type;
};
constexpr std::array<Wrapper, 6> kWrappers{{
    {"deque", "deque"},
    {"Deque", "deque"},
    {"Counter", "Counter"},
    {"OrderedDict", "OrderedDict"},
    {"defaultdict", "defaultdict"},
    {"DefaultDict", "defaultdict"},
}};

Value subscripted(const Value& type, Values arguments) {
  if (arguments.empty()) return type;
  return {Kind::kAlias, *new Alias(type, {arguments.begin(), arguments.end()})};
}

bool has_no_values(const ShapeRef& shape) {
  return shape->form == Shape::Form::kUnion && shape->parts.empty();
}

/// A part without values, which a recursive type leaves where it is cut off, is never made.
ShapeRef without_empty_parts(const ShapeRef& shape) {
  if (std::ranges::none_of(shape->parts, has_no_values)) return shape;
  if (shape->form == Shape::Form::kTuple) return Shape::one_of({});
  if (shape->form != Shape::Form::kTable) return shape;
  return Shape::table(shape->kind, std::vector(shape->parts.size(), Shape::one_of({})));
}

/// A search takes the first option first, so None goes before objects, which may be many.
ShapeRef with_none_first(const ShapeRef& shape) {
  if (shape->form != Shape::Form::kUnion || !shape->admits(Kind::kInstance)) return shape;
  std::vector<ShapeRef> options = shape->parts;
  const auto none =
      std::ranges::find(options, Kind::kNone, [](const ShapeRef& it) { return it->kind; });
  if (none != options.end()) std::rotate(options.begin(), none, none + 1);
  return Shape::one_of(options);
}

/// The name of something that `typing` or another module of the prelude defines, or nothing.
std::string library_name(Machine& machine, const Value& value) {
  const Value type = value.is(Kind::kInstance) ? class_of(machine, value) : value;
  const bool is_model = type.is(Kind::kFunction)
                            ? machine.read<Function>(type).routine->is_model()
                            : type.is(Kind::kClass) && machine.read<Class>(type).is_model();
  if (!is_model) return "";
  if (value.is(Kind::kClass)) return class_name(machine, value);
  const Attributes* attributes = own_attributes(machine, value);
  const Value* name = attributes ? attributes->find("__name__") : nullptr;
  return name ? std::string(name_in(machine, *name, "name").text()) : "";
}

const Value* attribute_of(Machine& machine, const Value& object, Name name) {
  return object.is(Kind::kInstance) ? machine.read<Instance>(object).attributes.find(name)
                                    : nullptr;
}

/// The type variables of a generic class, in the order of its subscript.
std::vector<Value> type_parameters(Machine& machine, const Value& type) {
  std::vector<Value> found;
  const Value written = find_own(machine, type, "__orig_bases__");
  if (!written.is(Kind::kTuple)) return found;
  for (const Value& base : items_of(machine, written).enumerate(machine)) {
    if (!base.is(Kind::kAlias)) continue;
    const auto& alias = base.as<Alias>();
    if (library_name(machine, alias.origin) == "Generic") return alias.arguments;
    for (const Value& argument : alias.arguments) {
      const auto is_it = [&](const Value& other) { return same(other, argument); };
      if (attribute_of(machine, argument, "__bound__") && std::ranges::none_of(found, is_it)) {
        found.push_back(argument);
      }
    }
  }
  return found;
}

bool is_type_like(Machine& machine, const Value& value) {
  return is_type(value) || value.is(Kind::kAlias) || !library_name(machine, value).empty();
}

/// The class in whose body an annotation stands, and what that had bound by then if it is known.
struct Surrounding {
  Value type;
  std::optional<BindingOrder> order;
};

Surrounding surrounding_of(Machine& machine, const AnnotationScope& scope) {
  for (const Value& type :
       scope.method ? resolution_order(machine, scope.owner) : std::vector{scope.owner}) {
    if (!type.is(Kind::kClass) || !machine.read<Class>(type).body.is_bound()) continue;
    const ir::Code& body = *machine.read<Function>(machine.read<Class>(type).body).routine->code;
    const std::optional<ir::Address> place =
        scope.method ? place_of_method(body, *scope.method) : place_of_field(body, scope.field);
    if (place) return {type, binding_order(body, *place)};
  }
  return {scope.owner, std::nullopt};
}

/// Adds the types among `attributes` that `names` lacks, and that `hiding` does not have either.
void add_types(Machine& machine, const Attributes& attributes, const Attributes& hiding,
               std::vector<NamedValue>& names) {
  for (const auto& [name, value] : attributes.entries()) {
    if (is_type_like(machine, value) && !hiding.find(name) &&
        std::ranges::count(names, name.text(), &NamedValue::name) == 0) {
      names.push_back({name.text(), value});
    }
  }
}

}  // namespace

ShapeRef ShapeReader::unfold(FunctionRef<ShapeRef()> read) {
  ShapeRef shape;
  int fewest_objects = 0;
  for (unfoldings_ = 1; unfoldings_ <= kMostUnfoldings; ++unfoldings_) {
    objects_ = 0;
    was_cut_ = owes_note_ = false;
    ShapeRef deeper = read();
    if (deeper && (owes_note_ || has_no_values(deeper)))
      refuse("a type without end is not modelled");
    if (unfoldings_ == 1) fewest_objects = objects_;
    if (unfoldings_ > 2 && objects_ - fewest_objects > kMostAddedObjects) break;
    shape = std::move(deeper);
    if (!was_cut_) break;
  }
  return shape;
}

Value ShapeReader::attempt(Action action) {
  State scratch = machine_.snapshot();
  const Ending ending = perform(machine_, scratch, action);
  if (!ending.is(Ending::Kind::kReturn)) return {};
  machine_.state().heap = scratch.heap;
  machine_.state().may_owe_cleanup = scratch.may_owe_cleanup;
  return ending.value;
}

std::vector<NamedValue> ShapeReader::names_from_class(const AnnotationScope& scope) {
  if (!scope.owner.is_bound()) return {};
  const auto [type, order] = surrounding_of(machine_, scope);
  const Attributes attributes = machine_.read<Class>(type).attributes;
  std::vector<NamedValue> names;
  for (const auto& [text, when] : order.value_or(BindingOrder())) {
    if (when != Bound::kOnBothSides) continue;
    const Name name = machine_.intern(text);
    const Value* last = attributes.find(name);
    // A property and its setter share a name, which is often that of their type.
    const bool is_property = last && is_exactly(class_of(machine_, *last), property_type());
    if (!is_property) names.push_back({name.text(), Value()});
  }
  for (const Attributes::Entry& entry : attributes.entries()) {
    const std::string_view name = entry.name.text();
    if (!is_type_like(machine_, entry.value) ||
        std::ranges::count(names, name, &NamedValue::name) > 0) {
      continue;
    }
    if (order && order->contains(name) && order->find(name)->second == Bound::kBefore) {
      names.push_back({name, entry.value});
      continue;
    }
    const Value* global = machine_.read<Module>(scope.module).globals.find(entry.name);
    const Value outer =
        global ? *global : attempt([&] { return session_.evaluate(name, scope.module); });
    if (!outer.is_bound()) {
      names.push_back({name, entry.value});  // a forward reference
    } else if (!order && !same(outer, entry.value)) {
      names.push_back({name, Value()});
    }
  }
  return names;
}

/// Unbound if it does not evaluate.
Value ShapeReader::evaluate(std::string_view text, const AnnotationScope& scope) {
  std::vector<NamedValue> names = names_from_class(scope);
  const auto in_scope = [&] { return session_.evaluate(text, scope.module, names); };
  if (Value value = attempt(in_scope); value.is_bound()) return value;
  // The names of `typing` are often imported under `TYPE_CHECKING` only.
  const Value typing = attempt([&] { return import_absolute(machine_, "typing"); });
  add_types(machine_, machine_.read<Module>(typing).globals,
            machine_.read<Module>(scope.module).globals, names);
  if (Value value = attempt(in_scope); value.is_bound()) return value;
  for (const NamedValue& named : names) {
    if (!named.value.is_bound() && text.find(named.name) != std::string_view::npos)
      refuse(fmt::format("the name {} in an annotation has more than one meaning", named.name));
  }
  return {};
}

std::string ShapeReader::head_of(Value annotation, const AnnotationScope& scope) {
  for (int depth = 0; annotation.is(Kind::kStr) && depth < kDeepestAnnotation; ++depth)
    annotation = evaluate(name_in(machine_, annotation, "annotation").text(), scope);
  const Value plain = in_built_in_spelling(machine_, annotation);
  return plain.is(Kind::kAlias) ? library_name(machine_, plain.as<Alias>().origin) : "";
}

ShapeRef ShapeReader::of_text(std::string_view text, const AnnotationScope& scope) {
  const Value annotation = evaluate(text, scope);
  ShapeRef shape = annotation.is_bound() ? of_annotation(annotation, scope) : ShapeRef();
  if (!shape) refuse(fmt::format("the type {} is not modelled", text));
  return shape;
}

/// Null if it has no shape.
ShapeRef ShapeReader::of_annotation(const Value& written, const AnnotationScope& scope) {
  const Value annotation = in_built_in_spelling(machine_, written);
  if (nesting_ == kDeepestAnnotation) refuse("a recursive alias is not modelled");
  machine_.budget().tick();
  ++nesting_;
  ShapeRef shape;
  if (annotation.is(Kind::kStr)) {
    shape = of_text(name_in(machine_, annotation, "annotation").text(), scope);
  } else if (!annotation.is(Kind::kAlias)) {
    shape = of_generic(annotation, {}, scope);
  } else if (const auto& alias = annotation.as<Alias>(); alias.origin.is_on_heap()) {
    shape = of_generic(alias.origin, alias.arguments, scope);
  } else {
    shape = of_built_in(annotation, scope);
  }
  --nesting_;
  return shape;
}

ShapeRef ShapeReader::of_built_in(const Value& annotation, const AnnotationScope& scope) {
  ShapeRef shape = shape_of_builtin_annotation(annotation, [&](const Value& part) {
    const bool is_anything =
        library_name(machine_, in_built_in_spelling(machine_, part)) == "Any" ||
        is_exactly(part, object_type());
    if (!is_anything) return of_annotation(part, scope);
    guess("an int stands for Any");
    return Shape::integer();
  });
  if (!shape) return shape;
  const bool is_bare = annotation.is(Kind::kType) && !shape->parts.empty() &&
                       shape->kind != Kind::kStr && shape->kind != Kind::kBytes;
  if (is_bare && subject_.code->module->language == ir::Module::Language::kPython) {
    guess(fmt::format("a bare {} holds ints", annotation.as_type().name()));
  }
  return with_none_first(without_empty_parts(shape));
}

/// `origin[arguments]`, or `origin` alone if there are none.
ShapeRef ShapeReader::of_generic(const Value& origin, Values arguments,
                                 const AnnotationScope& scope) {
  if (is_exactly(origin, object_type()) && scope.owner.is_bound()) {
    guess(fmt::format("an object is a {}, an int or None", class_name(machine_, scope.owner)));
    return Shape::one_of(
        {of_annotation(Value::none(), scope), Shape::integer(), of_annotation(scope.owner, scope)});
  }
  if (!origin.is_on_heap()) return of_built_in(origin, scope);
  if (attribute_of(machine_, origin, "__bound__")) return of_type_variable(origin, scope);
  if (const Value* supertype = attribute_of(machine_, origin, "__supertype__")) {
    return of_annotation(*supertype, scope);
  }
  if (const std::string name = library_name(machine_, origin); !name.empty()) {
    return of_library_type(name, arguments, scope);
  }
  if (!origin.is(Kind::kClass)) return {};

  const std::vector<Value> parameters = type_parameters(machine_, origin);
  if (!arguments.empty() && arguments.size() != parameters.size()) return {};
  auto bound = type_arguments_;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    if (ShapeRef given = of_annotation(arguments[at], scope))
      bound.emplace_back(parameters[at], given);
  }
  std::swap(bound, type_arguments_);
  ShapeRef shape = of_class(origin, [](const Value& /*subclass*/) { return true; });
  std::swap(bound, type_arguments_);
  return shape;
}

ShapeRef ShapeReader::of_library_type(std::string_view name, Values arguments,
                                      const AnnotationScope& scope) {
  if (name == "Literal") {
    std::vector<ShapeRef> options;
    for (const Value& constant : arguments) {
      options.push_back(of_literal(constant, scope));
      if (!options.back()) return {};
    }
    return Shape::one_of(options);
  }
  const bool is_qualifier = name == "Final" || name == "Required" || name == "NotRequired";
  if (is_qualifier && arguments.size() == 1) return of_annotation(arguments[0], scope);
  if (name == "Self" && scope.owner.is_bound()) return of_annotation(scope.owner, scope);

  const auto wrapper = std::ranges::find(kWrappers, name, &Wrapper::annotation);
  if (wrapper != kWrappers.end()) return of_collection(wrapper->type, arguments, scope);
  const auto stand_in = std::ranges::find(kStandIns, name, &StandIn::abstract);
  if (stand_in == kStandIns.end()) return {};
  const Value concrete(stand_in->concrete());
  ShapeRef items = of_built_in(subscripted(concrete, arguments), scope);
  if (!items) return {};
  if (name == "Iterator") {
    assume("an iterator over a list stands for any Iterator");
    return call_shape(Shape::Form::kBuilt, evaluate("iter", scope), {{"", items}});
  }
  assume(fmt::format("a {} stands for any {}", concrete.as_type().name(), name));
  return items;
}

ShapeRef ShapeReader::of_collection(Name name, Values arguments, const AnnotationScope& scope) {
  std::vector<Value> parts(arguments.begin(), arguments.end());
  if (name == "Counter" && !parts.empty()) parts.emplace_back(int_type());
  const ShapeRef content =
      of_built_in(subscripted(Value(name == "deque" ? list_type() : dict_type()), parts), scope);
  if (!content) return {};
  std::vector<Field> fields{{"", content}};
  if (name == "deque") assume("a deque has no maxlen");
  if (name == "defaultdict") {
    const Shape& item = *content->parts[1];
    if (item.kind < Kind::kBool || item.kind == Kind::kInstance) return {};
    const Type& factory = behaviour_of(Value(item.kind, Ref{0}));
    guess(fmt::format("the factory of a defaultdict is {}", factory.name()));
    fields.insert(fields.begin(),
                  {"", Shape::constant(Value(factory), std::string(factory.name()))});
  }
  const Value module = find_imported(machine_, "collections");
  return call_shape(Shape::Form::kBuilt, get_attribute(machine_, module, name), fields);
}

ShapeRef ShapeReader::of_type_variable(const Value& variable, const AnnotationScope& scope) {
  for (auto given = type_arguments_.rbegin(); given != type_arguments_.rend(); ++given) {
    if (same(given->first, variable)) return given->second;
  }
  const std::vector<Value> constraints =
      items_of(machine_, *attribute_of(machine_, variable, "__constraints__")).enumerate(machine_);
  const Value limit =
      constraints.empty() ? *attribute_of(machine_, variable, "__bound__") : constraints[0];
  const Value resolved =
      limit.is(Kind::kStr) ? evaluate(name_in(machine_, limit, "bound").text(), scope) : limit;
  // A protocol usually asks for an order or for arithmetic, which an int has.
  const bool is_protocol =
      resolved.is(Kind::kClass) && type_name(machine_, resolved) == "_ProtocolMeta";
  ShapeRef shape =
      resolved.is_none() || is_protocol ? Shape::integer() : of_annotation(limit, scope);
  if (!shape) return {};
  guess(fmt::format("{} is {}",
                    name_in(machine_, *attribute_of(machine_, variable, "__name__"), "name").text(),
                    shape->describe()));
  return shape;
}

ShapeRef ShapeReader::of_literal(const Value& constant, const AnnotationScope& scope) {
  if (constant.is(Kind::kAlias)) return of_annotation(constant, scope);
  if (const Value* member = attribute_of(machine_, constant, "_name_")) {
    return Shape::constant(constant, fmt::format("{}.{}", spelling_of(class_of(machine_, constant)),
                                                 name_in(machine_, *member, "name").text()));
  }
  if (constant.kind() > Kind::kBytes) return {};
  return Shape::constant(constant, literal_of(machine_, constant));
}

void ShapeReader::refuse(std::string what) const {
  throw NotModelled{std::move(what), subject_.location()};
}

void ShapeReader::assume(std::string assumption) {
  if (std::ranges::count(assumptions_, assumption) == 0)
    assumptions_.push_back(std::move(assumption));
}

void ShapeReader::guess(std::string assumption) {
  has_guessed_ = true;
  assume(std::move(assumption));
}

}  // namespace everypath
