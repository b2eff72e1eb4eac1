// The shapes of the user's classes.

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/inputs/mutability.h"
#include "analysis/inputs/shape_reader.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/exceptions.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "model/tables.h"
#include "model/unknown.h"

namespace everypath {
namespace {

/// `is_subclass`, which a class can answer even if its attributes are not known.
bool descends_from(Machine& machine, const Value& derived, const Value& base) {
  if (derived.ref() & Step::kPreludeBit) return is_subclass(machine, derived, base);
  const auto& ancestors = static_cast<const Class&>(machine.heap().at(derived.ref())).ancestors;
  return std::ranges::any_of(ancestors, [&](const Value& each) { return same(each, base); });
}

constexpr int kMostObjectsInAShape = 400;
/// Each optional key of a typed dict doubles its options.
constexpr std::size_t kMostOptionalKeys = 6;

std::string constant_name(Machine& machine, const Value& text) {
  return std::string(name_in(machine, text, "name").text());
}

bool derives_from_library(Machine& machine, const Value& type, std::string_view name) {
  return std::ranges::any_of(resolution_order(machine, type), [&](const Value& ancestor) {
    return ancestor.is(Kind::kClass) && machine.read<Class>(ancestor).is_model() &&
           class_name(machine, ancestor) == name;
  });
}

bool is_protocol_class(Machine& machine, const Value& type) {
  return std::ranges::any_of(machine.read<Class>(type).bases, [&](const Value& base) {
    return class_name(machine, base) == "Protocol";
  });
}

bool is_abstract(Machine& machine, const Value& type) {
  const Value methods = find_own(machine, type, "__abstractmethods__");
  if (methods.is(Kind::kFrozenSet) && !entries_of(machine, methods).empty()) return true;
  return is_protocol_class(machine, type);
}

/// Whether a descriptor of the class takes over assignment to that attribute.
bool has_setter(Machine& machine, const Value& type, Name name) {
  const Value definition = find_in_type(machine, type, name);
  return definition.is(Kind::kInstance) &&
         find_in_type(machine, class_of(machine, definition), "__set__").is_bound();
}

/// Where a class was written. One that no class statement made counts as the subject's.
AnnotationScope scope_of(Machine& machine, const Value& type, const Subject& subject,
                         std::string_view field = {}) {
  const auto& defined = machine.read<Class>(type);
  const bool is_written = defined.body.is_bound() && !defined.is_model();
  return {is_written ? machine.read<Function>(defined.body).module : subject.module, type, nullptr,
          field};
}

/// The function that the user wrote under that name, inside any decorators; else unbound.
Value written_method(Machine& machine, const Value& type, Name name) {
  const Value function = unwrapped(machine, find_override(machine, type, name));
  const bool is_written =
      function.is(Kind::kFunction) && !machine.read<Function>(function).routine->is_model();
  return is_written ? function : Value();
}

void note_missing_attributes(Shape& object) {
  object.approximation = Approximation::kUnder;
  object.caveat =
      fmt::format("attributes that the methods of {} may add are not tried", object.text);
}

Name name_in_class(Machine& machine, const Subject& method) {
  return machine.intern(mangled(class_name(machine, method.owner), method.code->name));
}

std::vector<TableEntry> own_annotations(Machine& machine, const Value& type) {
  const Value annotations = find_own(machine, type, "__annotations__");
  return annotations.is(Kind::kDict) ? entries_of(machine, annotations) : std::vector<TableEntry>();
}

}  // namespace

Receiver receiver_of(Machine& machine, const Subject& subject) {
  if (!subject.owner.is_bound() || subject.code->parameters.empty() ||
      subject.code->parameters[0].kind > ir::Parameter::Kind::kPositionalOrKeyword) {
    return Receiver::kNone;
  }
  const Name name = name_in_class(machine, subject);
  const Value definition = find_own(machine, subject.owner, name);
  const Value decorator = definition.is_bound() ? class_of(machine, definition) : Value();
  if (name == "__new__" || is_exactly(decorator, classmethod_type())) return Receiver::kClass;
  return is_exactly(decorator, staticmethod_type()) ? Receiver::kNone : Receiver::kObject;
}

ShapeRef ShapeReader::of_receiver() {
  const Value& owner = subject_.owner;
  const Receiver receiver = receiver_of(machine_, subject_);
  if (receiver == Receiver::kNone) return {};
  const Name name = name_in_class(machine_, subject_);
  const Value definition = find_own(machine_, owner, name);
  const auto inherits_it = [&](const Value& subclass) {
    return same(find_in_type(machine_, subclass, name), definition);
  };
  if (receiver == Receiver::kObject && name != "__init__") return of_class(owner, inherits_it);

  const std::vector<Value> heirs =
      heirs_ == Heirs::kIncluded ? family_of(owner, inherits_it) : std::vector{owner};
  if (receiver == Receiver::kObject) return of_uninitialised(heirs);
  std::vector<ShapeRef> options;
  options.reserve(heirs.size());
  for (const Value& heir : heirs) options.push_back(Shape::constant(heir, spelling_of(heir)));
  return Shape::one_of(options);
}

/// What `__init__` is given. A class with a `__new__` of its own is left out, since that would have
/// to run on the same arguments.
ShapeRef ShapeReader::of_uninitialised(const std::vector<Value>& classes) {
  std::vector<Rc<Shape>> blanks;
  std::string gap;
  for (const Value& type : classes) {
    if (is_abstract(machine_, type)) continue;
    if (!find_override(machine_, type, "__new__").is_bound()) {
      blanks.push_back(of_blank_instance(type));
    } else if (gap.empty()) {
      gap = fmt::format("what {}.__new__ hands to __init__ is not modelled",
                        class_name(machine_, type));
    }
  }
  if (blanks.empty())
    refuse(gap.empty() ? "the constructor of an abstract class is not modelled" : gap);
  for (const Rc<Shape>& blank : blanks) {
    if (!gap.empty()) blank->approximation = Approximation::kUnder;
    blank->caveat = gap;
  }
  return Shape::one_of({blanks.begin(), blanks.end()});
}

Rc<Shape> ShapeReader::of_blank_instance(const Value& type) {
  const Value maker(built_in_base(machine_, type));
  Rc<Shape> blank =
      call_shape(Shape::Form::kBuilt, maker, {{"", Shape::constant(type, spelling_of(type))}});
  blank->value = find_in_type(machine_, maker, "__new__");
  blank->text += ".__new__";
  return blank;
}

/// The class, and those of its subclasses that its module or the subject's names.
std::vector<Value> ShapeReader::family_of(const Value& type,
                                          FunctionRef<bool(const Value&)> admits_subclass) {
  std::vector<Value> classes{type};
  const auto is_listed = [&](const Value& candidate) {
    return std::ranges::any_of(classes, [&](const Value& other) { return same(other, candidate); });
  };
  for (const Value& module : {scope_of(machine_, type, subject_).module, subject_.module}) {
    for (const auto& [name, value] : machine_.read<Module>(module).globals.entries()) {
      if (value.is(Kind::kClass) && descends_from(machine_, value, type) && !is_listed(value) &&
          admits_subclass(value))
        classes.push_back(value);
      if (is_unknown(machine_, value))
        assume("no input is of a class whose definition is not modelled");
    }
  }
  if (!derives_from_library(machine_, type, "Enum")) {
    assume(fmt::format("{} has no subclass in another module or an inner scope",
                       class_name(machine_, type)));
  }
  return classes;
}

ShapeRef ShapeReader::of_class(const Value& type, FunctionRef<bool(const Value&)> admits_subclass) {
  if (derives_from_library(machine_, type, "TypedDict")) return of_exact_class(type);
  std::vector<ShapeRef> options;
  for (const Value& member : family_of(type, admits_subclass)) {
    if (!is_abstract(machine_, member)) options.push_back(of_exact_class(member));
  }
  const std::string name = class_name(machine_, type);
  if (options.empty())
    refuse(fmt::format("an input of the abstract class {} is not modelled", name));
  if (is_protocol_class(machine_, type))
    assume(fmt::format("a subclass of {0} stands for any {0}", name));
  return Shape::one_of(options);
}

ShapeRef ShapeReader::of_exact_class(const Value& type) {
  if (derives_from_library(machine_, type, "Enum")) return of_enum(type);
  if (std::ranges::count_if(open_classes_, [&](const Value& open) { return same(open, type); }) >=
      unfoldings_) {
    was_cut_ = owes_note_ = true;
    return Shape::one_of({});
  }
  if (++objects_ > kMostObjectsInAShape) {
    if (unfoldings_ == 1)
      refuse(fmt::format("{} holds too many objects", class_name(machine_, type)));
    was_cut_ = owes_note_ = true;
    return Shape::one_of({});
  }
  const bool owed_note = std::exchange(owes_note_, false);
  const int nesting = std::exchange(nesting_, 0);
  open_classes_.push_back(type);
  const ShapeRef made = of_instances(type);
  open_classes_.pop_back();
  nesting_ = nesting;

  std::vector<ShapeRef> options;
  for (const ShapeRef& option :
       made->form == Shape::Form::kUnion ? made->parts : std::vector{made}) {
    const auto is_empty = [](const ShapeRef& part) {
      return part->form == Shape::Form::kUnion && part->parts.empty();
    };
    if (std::ranges::any_of(option->parts, is_empty)) continue;
    auto noted = make_rc<Shape>(*option);
    if (owes_note_) {
      noted->approximation = Approximation::kUnder;
      noted->caveat = fmt::format("the recursive type {} is cut off", class_name(machine_, type));
    }
    options.emplace_back(noted);
  }
  owes_note_ = owed_note || (owes_note_ && options.empty());
  return Shape::one_of(options);
}

ShapeRef ShapeReader::of_instances(const Value& type) {
  if (derives_from_library(machine_, type, "TypedDict")) return of_typed_dict(type);
  for (const Name name : {Name("__init__"), Name("__new__")}) {
    const Value constructor = written_method(machine_, type, name);
    if (constructor.is_bound()) return of_constructed(type, constructor);
  }
  const Value declared = find_in_type(machine_, type, "__dataclass_fields__");
  if (declared.is(Kind::kDict)) return of_dataclass(type, declared);
  if (find_in_type(machine_, type, "_fields").is(Kind::kTuple) &&
      &built_in_base(machine_, type) == &tuple_type()) {
    return of_named_tuple(type);
  }
  return of_constructed(type, {});
}

ShapeRef ShapeReader::of_enum(const Value& type) {
  if (derives_from_library(machine_, type, "Flag"))
    refuse("an input that is a Flag is not modelled");
  std::vector<ShapeRef> members;
  for (const TableEntry& member : entries_of(machine_, find_own(machine_, type, "_member_map_"))) {
    members.push_back(of_literal(member.value, {}));
  }
  return Shape::one_of(members);
}

ShapeRef ShapeReader::of_field(const Value& type, Name name) {
  for (const Value& ancestor : resolution_order(machine_, type)) {
    for (const TableEntry& declared : own_annotations(machine_, ancestor)) {
      if (name_in(machine_, declared.key, "name") != name) continue;
      const AnnotationScope scope = scope_of(machine_, ancestor, subject_, name.text());
      Value annotation = declared.value;
      if (annotation.is(Kind::kStr)) {
        const Value evaluated = evaluate(constant_name(machine_, annotation), scope);
        if (evaluated.is(Kind::kInstance) && type_name(machine_, evaluated) == "InitVar") {
          annotation = get_attribute(machine_, evaluated, "type");
        }
      }
      if (ShapeRef shape = of_annotation(annotation, scope)) return shape;
      refuse(fmt::format("the type of {}.{} is not modelled", class_name(machine_, type),
                         name.text()));
    }
  }
  guess(fmt::format("{}.{} is an int", class_name(machine_, type), name.text()));
  return Shape::integer();
}

ShapeRef ShapeReader::of_named_tuple(const Value& type) {
  std::vector<Field> fields;
  for (const Value& name :
       items_of(machine_, find_in_type(machine_, type, "_fields")).enumerate(machine_)) {
    fields.push_back(
        {constant_name(machine_, name), of_field(type, name_in(machine_, name, "name"))});
  }
  const Rc<Shape> record = call_shape(Shape::Form::kRecord, type, fields);
  if (may_gain_attributes(machine_, *record, subject_.module)) note_missing_attributes(*record);
  return record;
}

std::vector<ShapeReader::DeclaredKey> ShapeReader::keys_of_typed_dict(const Value& type) {
  std::vector<DeclaredKey> keys;
  std::vector<Value> ancestors = resolution_order(machine_, type);
  std::ranges::reverse(ancestors);
  for (const Value& ancestor : ancestors) {
    for (const TableEntry& declared : own_annotations(machine_, ancestor)) {
      const Name name = name_in(machine_, declared.key, "name");
      const std::string qualifier =
          head_of(declared.value, scope_of(machine_, ancestor, subject_, name.text()));
      const bool is_total = same(find_own(machine_, ancestor, "__total__"), Bool(true));
      auto key = std::ranges::find(keys, name, &DeclaredKey::name);
      if (key == keys.end()) key = keys.insert(key, {name});
      key->is_optional |= is_total ? qualifier == "NotRequired" : qualifier != "Required";
    }
  }
  return keys;
}

ShapeRef ShapeReader::of_typed_dict(const Value& type) {
  assume(
      fmt::format("a {} has only its declared keys, in their order", class_name(machine_, type)));
  std::vector<std::vector<Field>> layouts(1);
  for (const DeclaredKey& key : keys_of_typed_dict(type)) {
    const Field field{std::string(key.name.text()), of_field(type, key.name)};
    std::vector<std::vector<Field>> longer = layouts;
    for (std::vector<Field>& layout : longer) layout.push_back(field);
    if (!key.is_optional) layouts.clear();
    layouts.insert(layouts.end(), longer.begin(), longer.end());
    if (layouts.size() > 1U << kMostOptionalKeys) {
      refuse(fmt::format("{} has too many optional keys", class_name(machine_, type)));
    }
  }
  std::vector<ShapeRef> options;
  for (const std::vector<Field>& layout : layouts) {
    const Rc<Shape> record = call_shape(Shape::Form::kRecord, type, layout);
    record->kind = Kind::kDict;
    options.emplace_back(record);
  }
  return Shape::one_of(options);
}

ShapeRef ShapeReader::of_dataclass(const Value& type, const Value& declared) {
  std::vector<Field> arguments;
  bool stores_arguments = &built_in_base(machine_, type) == &object_type();
  for (const TableEntry& entry : entries_of(machine_, declared)) {
    const std::string role = constant_name(machine_, get_attribute(machine_, entry.value, "role"));
    if (role == "ClassVar") continue;
    const bool is_argument = same(get_attribute(machine_, entry.value, "init"), Bool(true));
    const Name name = name_in(machine_, entry.key, "name");
    stores_arguments =
        stores_arguments && is_argument && role == "field" && !has_setter(machine_, type, name);
    if (is_argument) {
      arguments.push_back({std::string(name.text()), of_field(type, name)});
    }
  }
  const Value init = find_override(machine_, type, "__init__");
  if (!init.is_bound()) refuse("an input of a dataclass without __init__ is not modelled");
  const Rc<Shape> record = call_shape(Shape::Form::kRecord, type, arguments);
  const bool runs_code = find_override(machine_, type, "__post_init__").is_bound() ||
                         written_method(machine_, type, "__setattr__").is_bound() ||
                         !same(unwrapped(machine_, init), init);
  if (stores_arguments && may_gain_attributes(machine_, *record, subject_.module)) {
    const Rc<Shape> fresh = runs_code ? call_shape(Shape::Form::kBuilt, type, arguments) : record;
    note_missing_attributes(*fresh);
    return fresh;
  }
  if (stores_arguments && !runs_code) return record;

  const Rc<Shape> built = call_shape(Shape::Form::kBuilt, type, arguments);
  if (!stores_arguments || same(find_in_type(machine_, type, "__everypath_frozen__"), Bool(true))) {
    note_changes(*built);
    return built;
  }
  // What the constructor makes gives real inputs, and arbitrary fields cover all later states.
  record->approximation = Approximation::kOver;
  record->caveat =
      fmt::format("the fields of a {} may be any, whatever its constructor checks", record->text);
  return Shape::one_of({built, record});
}

/// `constructor` is unbound if the user wrote none.
ShapeRef ShapeReader::of_constructed(const Value& type, const Value& constructor) {
  std::vector<Field> arguments;
  bool omits_arguments =
      !constructor.is_bound() && &built_in_base(machine_, type) != &object_type();
  if (constructor.is_bound()) {
    const auto& function = machine_.read<Function>(constructor);
    const std::vector<ir::Parameter>& parameters = function.routine->code->parameters;
    const AnnotationScope scope{function.module, type};
    for (std::size_t at = 1; at < parameters.size(); ++at) {
      using enum ir::Parameter::Kind;
      const ir::Parameter& parameter = parameters[at];
      if (parameter.kind == kVarPositional || parameter.kind == kVarKeyword) {
        omits_arguments = true;
        continue;
      }
      ShapeRef shape = of_parameter(constructor, at, scope);
      if (!shape) {
        refuse(fmt::format("the parameter {} of {}() has no type", parameter.name,
                           class_name(machine_, type)));
      }
      arguments.push_back(
          {parameter.kind == kPositionalOnly ? "" : parameter.name, std::move(shape)});
    }
  }
  const Rc<Shape> built = call_shape(Shape::Form::kBuilt, type, arguments);
  note_changes(*built);
  if (omits_arguments) {
    built->approximation = Approximation::kUnder;
    built->caveat = fmt::format("not all arguments of {}() are tried", built->text);
  }
  return built;
}

void ShapeReader::note_changes(Shape& built) {
  built.caveat = fmt::format("a {} is only tried as its constructor leaves it", built.text);
  if (may_be_reassigned(machine_, built.value, subject_.module)) {
    built.approximation = Approximation::kUnder;
  } else {
    assume(fmt::format("no other module changes a {}", built.text));
  }
}

Rc<Shape> ShapeReader::call_shape(Shape::Form form, const Value& type,
                                  const std::vector<Field>& fields) {
  auto shape = make_rc<Shape>();
  shape->form = form;
  shape->kind = Kind::kInstance;
  shape->value = type;
  shape->text = spelling_of(type);
  for (const Field& field : fields) {
    shape->names.push_back(field.name);
    shape->parts.push_back(field.shape);
  }
  return shape;
}

std::string ShapeReader::spelling_of(const Value& value) {
  if (value.is(Kind::kType)) return std::string(value.as_type().name());
  if (value.is(Kind::kNative)) return std::string(value.as_native().name.text());
  if (!value.is(Kind::kClass)) refuse("an input needs a built-in that its module has replaced");
  // Breadth first through the modules and classes that the subject's module names.
  std::vector<std::pair<std::string, Value>> holders{{"", subject_.module}};
  for (std::size_t next = 0; next < holders.size(); ++next) {
    const auto [prefix, holder] = holders[next];
    const Name own_name = machine_.intern(class_name(machine_, value));
    if (holder.is(Kind::kModule) && same(module_type().field(machine_, holder, own_name), value)) {
      return prefix + std::string(own_name.text());
    }
    for (const auto& [name, held] : own_attributes(machine_, holder)->entries()) {
      if (same(held, value)) return prefix + std::string(name.text());
      const Value& inner = held;
      const auto is_it = [&](const auto& other) { return same(other.second, inner); };
      if ((held.is(Kind::kModule) || held.is(Kind::kClass)) && !is_tainted(machine_, held) &&
          std::ranges::none_of(holders, is_it)) {
        holders.emplace_back(fmt::format("{}{}.", prefix, name.text()), held);
      }
    }
  }
  refuse(fmt::format("an input holds a {}, for which this module has no name",
                     class_name(machine_, value)));
}

}  // namespace everypath
