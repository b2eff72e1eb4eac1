// The types of classes.

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/histories/history.h"
#include "analysis/inputs/types/type_reader.h"
#include "machine/importing/modules.h"
#include "model/abstraction/generalize.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"
#include "support/mangling.h"
#include "support/override.h"
#include "support/ranges.h"

namespace everypath {
namespace {

constexpr std::size_t kLargestFamily = 16;

bool is_abstract(Machine& machine, const Value& type) {
  const Value methods = find_own(machine, type, "__abstractmethods__");
  return methods.is(Kind::kFrozenSet) && !entries_of(machine, methods).empty();
}

/// The function that is written under that name, inside any decorators; else unbound.
Value written_method(Machine& machine, const Value& type, Name name) {
  const std::vector<Value> functions = functions_in(machine, find_override(machine, type, name));
  return functions.empty() ? Value() : functions.back();
}

bool takes_arguments(Machine& machine, const Value& type, Name method) {
  const Value function = find_override(machine, type, method);
  return function.is(Kind::kFunction) &&
         machine.read<Function>(function).routine->code->parameters.size() > 1;
}

/// Whether a function of the project that wraps another has a use for arguments which that lacks.
bool takes_further_arguments(Machine& machine, const Value& wrapper, const Value& wrapped) {
  const Routine& outer = *machine.read<Function>(wrapper).routine;
  if (same(wrapper, wrapped) || !outer.is_project()) return false;
  const ir::Code& code = outer.code->with_body();
  const std::vector<ir::Parameter>& known =
      machine.read<Function>(wrapped).routine->code->parameters;
  for (std::size_t at = 0; at < code.parameters.size(); ++at) {
    const ir::Parameter& parameter = code.parameters[at];
    const auto looks_into_it = [&](const ir::Instruction& each) {
      return (each.opcode == ir::Opcode::kGetAttribute || each.opcode == ir::Opcode::kGetItem) &&
             each.a.is_register() && each.a.index() == at;
    };
    const bool is_further = parameter.kind == ParameterKind::kVarKeyword
                                ? std::ranges::any_of(code.instructions, looks_into_it)
                                : at > 0 && parameter.kind != ParameterKind::kVarPositional &&
                                      !contains(known, parameter.name, &ir::Parameter::name);
    if (is_further) return true;
  }
  return false;
}

Name name_in_class(Machine& machine, const Subject& method) {
  return machine.intern(mangled(class_name(machine, method.owner), method.code->name));
}

void leave_out(SymbolicType& type, std::string caveat) {
  if (type.approximation || type.form == SymbolicType::Form::kUnbuildable) return;
  type.approximation = Approximation::kUnder;
  type.caveat = std::move(caveat);
}

void forget_fallbacks(TypeReader::Signature& signature) {
  for (TypeReader::Field& field : signature.fields) field.fallback = {};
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

SymbolicTypeRef TypeReader::of_receiver() {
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
      circumstances_.heirs ? family_of(owner, inherits_it) : std::vector{owner};
  if (receiver == Receiver::kObject) return of_uninitialised(heirs);
  std::vector<SymbolicTypeRef> options;
  options.reserve(heirs.size());
  for (const Value& heir : heirs) options.push_back(of_constant(heir));
  return SymbolicType::one_of(options);
}

/// What `__init__` is given. A class with a `__new__` of its own is left out, since that would have
/// to run on the same arguments.
SymbolicTypeRef TypeReader::of_uninitialised(const std::vector<Value>& classes) {
  std::vector<SymbolicTypeRef> blanks;
  std::string gap;
  for (const Value& type : classes) {
    const std::string name = class_name(machine_, type);
    if (find_override(machine_, type, "__new__").is_bound()) {
      gap = fmt::format("what {}.__new__ hands to __init__ is not modelled", name);
    } else if (!is_abstract(machine_, type)) {
      const Value maker(built_in_base(machine_, type));
      const Rc<SymbolicType> blank =
          call_type(SymbolicType::Form::kBuilt, find_in_type(machine_, maker, "__new__"),
                    {{"", of_constant(type)}});
      blank->text = fmt::format("{}.__new__", maker.as_type().name());
      blank->notation = notations_.parse(blank->text + "({0})");
      blanks.emplace_back(blank);
    }
  }
  if (blanks.empty() && gap.empty()) {
    std::string why;
    const Value blank = ask("blank_collaborator", {classes[0]}, why);
    return blank.is_bound() ? of_annotation(blank, scope_of(classes[0]))
                            : SymbolicType::unbuildable("self", why);
  }
  if (blanks.empty()) return SymbolicType::unbuildable("self", gap);
  return amended(SymbolicType::one_of(blanks), [&](SymbolicType& blank) {
    if (!gap.empty()) leave_out(blank, gap);
  });
}

/// The class, and those of its subclasses that the project's imported modules name.
std::vector<Value> TypeReader::family_of(const Value& type,
                                         FunctionRef<bool(const Value&)> admits_subclass) {
  std::vector<Value> classes{type};
  for (const Value& candidate : effects_.project().classes()) {
    const std::vector<Value>& ancestors = machine_.read<Class>(candidate).ancestors;
    const bool descends =
        std::ranges::any_of(ancestors, [&](const Value& it) { return same(it, type); });
    if (descends && is_wholly_intact(machine_, candidate) && admits_subclass(candidate))
      classes.push_back(candidate);
  }
  if (!find_in_type(machine_, type, "_member_map_").is_bound())
    assume("no input is of a subclass in an inner scope, or in a module that is not imported");
  return classes;
}

SymbolicTypeRef TypeReader::of_subclasses(Value base, const AnnotationScope& scope) {
  std::string why;
  if (base.is(Kind::kStr)) base = scopes_.evaluate(text_in(base), scope, why);
  if (base.is_none()) base = scope.owner;
  if (!is_type(base) || !is_intact(machine_, base))
    return SymbolicType::unbuildable("type", "the classes that it may be are not known");
  std::vector<SymbolicTypeRef> options;
  for (const Value& member : family_of(base, [](const Value& /*subclass*/) { return true; })) {
    if (!is_abstract(machine_, member)) options.push_back(of_constant(member));
  }
  if (options.empty()) options.push_back(of_constant(base));
  const bool is_own =
      base.is(Kind::kClass) && machine_.read<Class>(base).provenance == Provenance::kProject;
  return amended(SymbolicType::one_of(options), [&](SymbolicType& option) {
    if (!is_own)
      leave_out(option,
                fmt::format("not all subclasses of {} are tried", class_name(machine_, base)));
  });
}

SymbolicTypeRef TypeReader::of_generic_class(const Value& type, Values arguments,
                                             const AnnotationScope& scope) {
  TypeArguments bound;
  std::string why;
  if (const Value declared = arguments.empty() ? Value() : ask("parameters_of", {type}, why);
      declared.is_bound()) {
    const std::vector<Value> parameters = items_in(declared);
    for (std::size_t at = 0; at < std::min(arguments.size(), parameters.size()); ++at)
      bound.emplace_back(parameters[at], of_annotation(arguments[at], scope));
  }
  const Override<TypeArguments> binding(type_arguments_, std::move(bound));
  const bool is_enum = find_in_type(machine_, type, "_member_map_").is_bound();
  if (is_inside_an_object_ && !is_enum) return reference_to(type);
  return of_class(type, [](const Value& /*subclass*/) { return true; });
}

SymbolicTypeRef TypeReader::of_class(const Value& type,
                                     FunctionRef<bool(const Value&)> admits_subclass) {
  const Override<bool> inside(is_inside_an_object_, true);
  const Override<int> afresh(nesting_, 0);
  const Override<std::map<std::string, Rc<SymbolicType>>> other_aliases(open_aliases_, {});
  std::vector<Value> family = family_of(type, admits_subclass);
  // One that is abstract is met as the annotation's own class, or not at all.
  std::erase_if(family, [&](const Value& member) {
    return !same(member, type) && is_abstract(machine_, member);
  });
  // A mixin may rely on what only its subclasses have.
  if (family.size() > 1 && class_name(machine_, type).ends_with("Mixin") &&
      !is_abstract(machine_, type))
    family.erase(family.begin());
  const bool is_too_large = family.size() > kLargestFamily;
  family.resize(std::min(family.size(), kLargestFamily));
  std::vector<SymbolicTypeRef> options;
  options.reserve(family.size());
  for (const Value& member : family) options.push_back(of_exact_class(member));
  // The project's own implementations make better witnesses than a stand-in.
  if (is_abstract(machine_, type)) std::rotate(options.begin(), options.begin() + 1, options.end());
  if (!is_too_large) return SymbolicType::one_of(options);
  return amended(SymbolicType::one_of(options), [&](SymbolicType& option) {
    leave_out(option, fmt::format("only {} subclasses of {} are tried", kLargestFamily,
                                  class_name(machine_, type)));
  });
}

SymbolicTypeRef TypeReader::of_exact_class(const Value& type) {
  add_once(classes_, type);
  std::string why;
  const bool has_constructor = written_method(machine_, type, "__init__").is_bound() ||
                               written_method(machine_, type, "__new__").is_bound();
  const Value options = ask("instances_of", {type, Bool(has_constructor)}, why);
  if (!options.is_bound()) return SymbolicType::unbuildable(class_name(machine_, type), why);
  const SymbolicTypeRef instances =
      options.is_none() ? of_constructed(type) : of_options(options, scope_of(type));
  return amended(instances, [&](SymbolicType& option) {
    if (option.form == SymbolicType::Form::kConstant && option.value.is(Kind::kInstance))
      return note_open_changes(option);
    if (option.form != SymbolicType::Form::kRecord && option.form != SymbolicType::Form::kBuilt)
      return;
    option.instance_of = type;
    option.is_interchangeable = is_interchangeable(option);
    note_changes(option);
  });
}

bool TypeReader::is_interchangeable(const SymbolicType& object) {
  const Value& type = object.instance_of;
  const bool is_compared_by_value = object.form == SymbolicType::Form::kRecord &&
                                    object.kind == Kind::kInstance &&
                                    find_override(machine_, type, "__eq__").is_bound();
  if (!is_compared_by_value || !function_.is_bound()) return false;
  const bool is_immutable = is_frozen(machine_, type) &&
                            std::ranges::none_of(object.parts, [](const SymbolicTypeRef& part) {
                              return makes_objects(*part);
                            });
  // Its history would run code that is not looked at here.
  if (!is_immutable && subject_.owner.is_bound()) return false;
  if (!is_immutable && life_of(machine_, effects_, object).changes_in_hiding) return false;
  return std::ranges::none_of(effects_.reached_from(function_), [&](const Value& function) {
    const DirectEffects& effects = effects_.of(function);
    return effects.compares_identities ||
           (!is_immutable && (!effects.changed.empty() || !effects.assigned_places.empty()));
  });
}

/// A copy of a record has copies of its parts, and `==` can tell those from the originals. This
/// waits until the references have their targets.
void TypeReader::keep_identities_of_parts(const std::vector<SymbolicTypeRef>& roots) {
  const auto is_unique = [&](const SymbolicType& part) {
    const bool is_made =
        part.form == SymbolicType::Form::kRecord || part.form == SymbolicType::Form::kBuilt;
    if (!is_made || part.kind == Kind::kDict || part.is_interchangeable) return false;
    const bool is_value_of_a_library =
        part.value.is(Kind::kClass) &&
        machine_.read<Class>(part.value).provenance != Provenance::kProject &&
        find_override(machine_, part.value, "__eq__").is_bound();
    return !is_value_of_a_library;
  };
  SymbolicType::tuple(roots)->for_each_part([&](const SymbolicType& record) {
    if (!record.is_interchangeable) return;
    bool holds_a_unique_object = false;
    record.for_each_part(
        [&](const SymbolicType& part) { holds_a_unique_object |= is_unique(part); });
    // NOLINTNEXTLINE(*-const-cast): nothing has seen it yet
    if (holds_a_unique_object) const_cast<SymbolicType&>(record).is_interchangeable = false;
  });
}

void TypeReader::note_changes(SymbolicType& object) {
  const ObjectLife life = life_of(machine_, effects_, object);
  if (!life.gap.empty()) {
    leave_out(object, life.gap);
  } else if (life.changes_in_hiding) {
    leave_out(object, unlived_caveat(object));
  }
}

/// Of an object that the import has made, such as a member of an enum.
void TypeReader::note_open_changes(SymbolicType& constant) {
  for (const OpenChange& change : effects_.open_changes()) {
    if (!same(change.object, constant.value)) continue;
    leave_out(constant,
              fmt::format("what {} does to {} is not tried",
                          machine_.read<Function>(change.method).qualified_name, constant.text));
  }
}

AnnotationScope TypeReader::scope_of(const Value& type, std::string_view field) {
  const auto& defined = machine_.read<Class>(type);
  Value module = defined.body.is_bound() && !defined.is_model()
                     ? machine_.read<Function>(defined.body).module
                     : find_imported(machine_, text_in(find_own(machine_, type, "__module__")));
  const bool has_code = module.is(Kind::kModule) && is_intact(machine_, module) &&
                        machine_.read<Module>(module).top_level;
  return {has_code ? module : subject_.module, type, nullptr, field};
}

SymbolicTypeRef TypeReader::of_record(const Value& description, const AnnotationScope& scope) {
  const Value type = part_of(description, "cls");
  const bool is_called = same(part_of(description, "is_called"), Bool(true));
  std::vector<Field> fields;
  for (const Value& field : items_in(part_of(description, "fields"))) {
    const std::vector<Value> parts = items_in(field);  // its name, its annotation, and any default
    SymbolicTypeRef values = of_annotation(parts[1], scope);
    if (parts.size() > 2) values = with_default(values, parts[2]);
    // A validating constructor can tell a default from the same value given.
    const bool may_be_left_out = parts.size() > 2 && !is_called;
    fields.push_back({text_in(parts[0]), std::move(values),
                      may_be_left_out ? as_fallback(parts[2]) : SymbolicTypeRef()});
  }
  const Rc<SymbolicType> record =
      call_type(is_called ? SymbolicType::Form::kBuilt : SymbolicType::Form::kRecord, type, fields);
  if (const Value validator = part_of(description, "validator"); !validator.is_none())
    record->validator = validator;
  const Value optional_keys = part_of(description, "optional_keys");
  if (optional_keys.is_none()) return named_call(record, type);

  record->kind = Kind::kDict;
  record->text = class_name(machine_, type);
  record->assumption = fmt::format("a {} has only its declared keys, in their order", record->text);
  auto absent = make_rc<SymbolicType>(*SymbolicType::constant({}, "..."));
  absent->is_default = true;
  for (const Value& key : items_in(optional_keys)) {
    SymbolicTypeRef& part = record->parts.at(static_cast<std::size_t>(key.as_int().immediate()));
    part = SymbolicType::one_of({absent, part});
  }
  return record;
}

TypeReader::Signature TypeReader::constructor_of(const Value& type) {
  // A `__new__` that takes whatever it is given says less than an `__init__`, and the other way
  // round.
  Signature best{.is_complete = &built_in_base(machine_, type) == &object_type()};
  bool is_found = false;
  for (const Name name : {Name("__init__"), Name("__new__")}) {
    const Value constructor = written_method(machine_, type, name);
    // A model declares no types for its parameters.
    if (!constructor.is_bound() && !is_found && takes_arguments(machine_, type, name))
      best.is_complete = false;
    if (!constructor.is_bound() || (is_found && !best.fields.empty())) continue;
    best = signature_of(constructor, type);
    for (const Value& wrapper : functions_in(machine_, find_override(machine_, type, name)))
      best.is_complete &= !takes_further_arguments(machine_, wrapper, constructor);
    is_found = true;
  }
  // Only a lone and undecorated constructor is sure to treat its defaults as values given.
  const Value initialiser = find_in_type(machine_, type, "__init__");
  const bool is_plain = same(initialiser, written_method(machine_, type, "__init__")) &&
                        !find_override(machine_, type, "__new__").is_bound();
  if (!is_plain) forget_fallbacks(best);
  if (best.is_complete || !is_found) return best;
  // `*args` and `**kwargs` mostly go on to the constructor of a base.
  for (const Value& base : machine_.read<Class>(type).bases) {
    if (!base.is(Kind::kClass)) continue;
    const Value inherited = written_method(machine_, base, "__init__");
    if (!inherited.is_bound() || same(inherited, written_method(machine_, type, "__init__")))
      continue;
    if (!best.fields.empty()) continue;
    best.fields = constructor_of(base).fields;
    forget_fallbacks(best);
    break;
  }
  return best;
}

SymbolicTypeRef TypeReader::of_constructed(const Value& type) {
  const Signature signature = constructor_of(type);
  const Rc<SymbolicType> built = call_type(SymbolicType::Form::kBuilt, type, signature.fields);
  if (!signature.is_complete)
    leave_out(*built,
              fmt::format("not all arguments of {}() are tried", class_name(machine_, type)));
  return named_call(built, type);
}

Rc<SymbolicType> TypeReader::call_type(SymbolicType::Form form, const Value& maker,
                                       const std::vector<Field>& fields) {
  auto type = make_rc<SymbolicType>();
  type->form = form;
  type->kind = Kind::kInstance;
  type->value = maker;
  for (const Field& field : fields) {
    type->names.push_back(field.name);
    type->parts.push_back(field.type);
    type->fallbacks.push_back(field.fallback);
  }
  return type;
}

SymbolicTypeRef TypeReader::named_call(Rc<SymbolicType> call, const Value& type) {
  const std::optional<Notation> name = notations_.of(type);
  if (!name) {
    const std::string title = is_type(type) ? class_name(machine_, type) : "its maker";
    return SymbolicType::unbuildable(title, fmt::format("no import reaches {}", title));
  }
  call->text = name->pieces[0].name.name;
  call->notation = followed_by(*name, notations_.parse("({*})"));
  return call;
}

}  // namespace everypath
