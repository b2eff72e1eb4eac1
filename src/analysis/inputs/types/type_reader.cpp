// The types of annotations, up to classes.

#include "analysis/inputs/types/type_reader.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/types/well_founded.h"
#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/errors/exceptions.h"
#include "model/memory/library_state.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/override.h"
#include "support/ranges.h"
#include "unparse/unparser.h"

namespace everypath {
namespace {

constexpr int kDeepestAnnotation = 40;
/// The classes of one subject's inputs. Those that lie deepest are left out.
constexpr std::size_t kMostClasses = 64;

bool is_unhashable(const SymbolicTypeRef& type) {
  return type->form != SymbolicType::Form::kConstant &&
         (type->kind == Kind::kList || type->kind == Kind::kDict || type->kind == Kind::kSet);
}

SymbolicTypeRef only_hashable(const SymbolicTypeRef& type) {
  std::vector<SymbolicTypeRef> options = type->options();
  std::erase_if(options, is_unhashable);
  return SymbolicType::one_of(options);
}

std::optional<std::int64_t> bound_in(const Value& end) {
  return end.is(Kind::kInt) ? end.as_int().small() : std::nullopt;
}

}  // namespace

Rc<SymbolicType> new_reference(std::string name) {
  auto reference = make_rc<SymbolicType>();
  reference->form = SymbolicType::Form::kReference;
  reference->kind = Kind::kInstance;
  reference->text = std::move(name);
  return reference;
}

SymbolicTypeRef amended(const SymbolicTypeRef& type, FunctionRef<void(SymbolicType&)> amend) {
  std::vector<SymbolicTypeRef> options;
  for (const SymbolicTypeRef& option : type->options()) {
    auto copy = make_rc<SymbolicType>(*option);
    if (option->form == SymbolicType::Form::kReference) {
      // A place has the type that a reference leads to, so the notes go on a union around it.
      copy = make_rc<SymbolicType>();
      copy->form = SymbolicType::Form::kUnion;
      copy->parts = {option};
    }
    amend(*copy);
    options.emplace_back(copy);
  }
  return SymbolicType::one_of(options);
}

SymbolicTypeRef as_guess(const SymbolicTypeRef& type, std::string_view label,
                         SymbolicType::Basis basis) {
  const std::string annotation =
      basis == SymbolicType::Basis::kUnfounded ? "Any" : type->describe();
  return amended(type, [&](SymbolicType& option) {
    option.basis = basis;
    option.assumption = fmt::format("{}: {}{}", label, annotation, kByAGuess);
  });
}

TypeReader::TypeReader(Session& session, const Subject& subject, Value function,
                       SideEffects& effects, Circumstances circumstances)
    : session_(session),
      machine_(session.machine),
      subject_(subject),
      function_(std::move(function)),
      effects_(effects),
      circumstances_(circumstances),
      scopes_(session),
      notations_(session.machine, subject.module) {}

Value TypeReader::ask(std::string_view function, std::vector<Value> arguments, std::string& why) {
  const Value callee =
      function.starts_with("runtime.")
          ? machine_.prelude_function(Name(function))
          : machine_.find_in_prelude("runtime.annotations", machine_.intern(function));
  return attempt(session_, [&] { return machine_.call(callee, arguments); }, &why);
}

Value TypeReader::part_of(const Value& description, Name name) {
  return get_attribute(machine_, description, name);
}

std::vector<Value> TypeReader::items_in(const Value& tuple) {
  return items_of(machine_, tuple).enumerate(machine_);
}

SymbolicTypeRef TypeReader::of_text(std::string_view text, const AnnotationScope& scope) {
  // An alias that holds itself comes back to the same text.
  const std::string key = fmt::format("{} {}", scope.module.ref(), text);
  if (const auto open = open_aliases_.find(key); open != open_aliases_.end()) {
    if (!open->second) open->second = new_reference(std::string(text));
    return open->second;
  }
  std::string why;
  const Value annotation = scopes_.evaluate(text, scope, why);
  if (!annotation.is_bound()) {
    // One option that is not known leaves the others as they are.
    std::vector<Value> options;
    for (const std::string& option : options_written_in(text)) options.push_back(make_str(option));
    if (!options.empty()) return union_of(options, scope);
    return SymbolicType::unbuildable(std::string(text),
                                     fmt::format("`{}` cannot be evaluated: {}", text, why));
  }
  if (annotation.is(Kind::kClass)) return of_annotation(annotation, scope);
  open_aliases_.try_emplace(key);
  SymbolicTypeRef type = of_annotation(annotation, scope);
  if (const Rc<SymbolicType> reference = open_aliases_.extract(key).mapped()) {
    if (type == reference)
      return SymbolicType::unbuildable(std::string(text), "its type names itself");
    reference->target = definitions_.emplace_back(type).get();
  }
  return type;
}

SymbolicTypeRef TypeReader::of_annotation(const Value& annotation, const AnnotationScope& scope) {
  machine_.budget().tick();
  if (nesting_ == kDeepestAnnotation)
    return SymbolicType::unbuildable("...", "its type nests too deeply");
  const Override<int> deeper(nesting_, nesting_ + 1);
  if (!is_intact(machine_, annotation)) {
    return SymbolicType::unbuildable(
        "Unknown", machine_.heap().at(annotation.ref()).taint.as<Opaque>().reason);
  }
  if (annotation.is_none()) return of_constant(annotation);
  if (annotation.is(Kind::kStr)) return of_text(text_in(annotation), scope);
  if (annotation.is(Kind::kInstance)) {
    if (SymbolicTypeRef type = of_description(annotation, scope)) return type;
  }

  const Value plain = in_built_in_spelling(machine_, annotation);
  const bool is_alias = plain.is(Kind::kAlias);
  const Value origin = is_alias ? plain.as<Alias>().origin : plain;
  const std::vector<Value> arguments =
      is_alias ? plain.as<Alias>().arguments : std::vector<Value>();
  if (same(plain, annotation)) {
    if (SymbolicTypeRef type = of_built_in(plain, scope)) return type;
  }
  std::string why;
  const Value options = ask("options_of", {annotation, origin, make_tuple(arguments)}, why);
  if (!options.is_bound()) return SymbolicType::unbuildable(literal_of(machine_, origin), why);
  if (!options.is_none())
    return with_tested_kinds(of_options(options, scope), origin, arguments, scope);
  if (!same(plain, annotation)) return of_annotation(plain, scope);
  if (origin.is(Kind::kClass))
    return with_tested_kinds(of_generic_class(origin, arguments, scope), origin, arguments, scope);
  const std::string name = literal_of(machine_, annotation);
  return SymbolicType::unbuildable(name, fmt::format("the type {} is not modelled", name));
}

/// A search takes the first option first, so None goes before objects, which may be many.
SymbolicTypeRef TypeReader::union_of(Values annotations, const AnnotationScope& scope) {
  std::vector<SymbolicTypeRef> options;
  for (const Value& option : annotations) options.push_back(of_annotation(option, scope));
  if (std::ranges::any_of(options,
                          [](const SymbolicTypeRef& it) { return it->admits(Kind::kInstance); })) {
    std::ranges::stable_partition(
        options, [](const SymbolicTypeRef& it) { return it->kind == Kind::kNone; });
  }
  return SymbolicType::one_of(options);
}

SymbolicTypeRef TypeReader::of_options(const Value& annotations, const AnnotationScope& scope) {
  return union_of(items_in(annotations), scope);
}

/// Null unless it is a union, or a built-in type that has a symbolic type of its own.
SymbolicTypeRef TypeReader::of_built_in(const Value& annotation, const AnnotationScope& scope) {
  const bool is_bare = !annotation.is(Kind::kAlias);
  const Value origin = is_bare ? annotation : annotation.as<Alias>().origin;
  const Values arguments = is_bare ? Values() : annotation.as<Alias>().arguments;
  if (is_union(annotation)) return union_of(arguments, scope);
  if (!origin.is(Kind::kType)) return {};
  const bool is_python = subject_.code->module->language == ir::Module::Language::kPython;
  if (is_exactly(origin, float_type()) && is_python) return SymbolicType::real();
  if (is_exactly(origin, object_type())) return anything();

  SymbolicTypeRef type = type_of_builtin_annotation(
      annotation, [&](const Value& part) { return of_annotation(part, scope); });
  if (!type) return type;
  const bool is_text = type->kind == Kind::kStr || type->kind == Kind::kBytes;
  if (is_bare && !type->parts.empty() && !is_text && is_python) {
    if (type->kind == Kind::kDict)
      type = SymbolicType::one_of(
          {type, SymbolicType::table(Kind::kDict, {SymbolicType::str(), anything()})});
    return as_guess(type, fmt::format("a bare {}", origin.as_type().name()));
  }
  return type->form == SymbolicType::Form::kTable ? with_hashable_keys(type) : type;
}

/// Keys of many types at once cannot be told apart by one formula, so each type is tried alone.
SymbolicTypeRef TypeReader::with_hashable_keys(const SymbolicTypeRef& table) {
  const auto with_keys = [&](SymbolicTypeRef keys) {
    std::vector<SymbolicTypeRef> parts = table->parts;
    parts[0] = std::move(keys);
    return SymbolicType::table(table->kind, std::move(parts));
  };
  const SymbolicType& keys = table->parts[0]->resolved();
  const bool is_open = &keys == anything_definition_.get() ||
                       (keys.form == SymbolicType::Form::kUnion && !keys.parts.empty() &&
                        keys.parts[0]->basis == SymbolicType::Basis::kGuessed);
  if (!is_open) return with_keys(only_hashable(table->parts[0]));
  return as_guess(
      SymbolicType::one_of({with_keys(SymbolicType::str()), with_keys(SymbolicType::integer())}),
      fmt::format("a {} of any keys", table->kind == Kind::kDict ? "dict" : "set"));
}

SymbolicTypeRef TypeReader::of_description(const Value& description, const AnnotationScope& scope) {
  const Value type = class_of(machine_, description);
  if (!type.is(Kind::kClass) || (type.ref() & Step::kPreludeBit) == 0) return {};
  const std::string kind = class_name(machine_, type);
  const auto part = [&](Name name) { return part_of(description, name); };
  if (kind == "Recipe") return of_recipe(description, scope);
  if (kind == "Record") return of_record(description, scope);
  if (kind == "Variable") return of_variable(description, scope);
  if (kind == "Constant") return of_constant(part("value"));
  if (kind == "Between")
    return SymbolicType::integer({bound_in(part("lowest")), bound_in(part("highest"))});
  if (kind == "Unbuildable") return SymbolicType::unbuildable("Unknown", text_in(part("why")));
  if (kind == "Subclasses") return of_subclasses(part("base"), scope);
  if (kind == "OwnClass")
    return scope.owner.is_bound() ? of_annotation(scope.owner, scope) : anything();
  if (kind == "Member") {
    const Name name = name_in(machine_, part("name"), "name");
    return of_annotation(part("annotation"), scope_of(part("owner"), name.text()));
  }
  if (kind == "Result")
    return of_result(part("function"), part("owner"), same(part("may_raise"), Bool(true)));
  if (kind == "Guessed") {
    const Value guessed = part("annotation");
    if (guessed.is_none())
      return as_guess(anything(), text_in(part("label")), SymbolicType::Basis::kUnfounded);
    return as_guess(of_annotation(guessed, scope), text_in(part("label")));
  }
  if (kind == "IfTold")
    return can_tell_containers(part("by")) ? of_annotation(part("annotation"), scope)
                                           : SymbolicType::one_of({});
  if (kind != "Partial") return {};
  return amended(of_annotation(part("annotation"), scope), [&](SymbolicType& option) {
    if (option.form == SymbolicType::Form::kUnbuildable) return;
    option.approximation = Approximation::kUnder;
    option.caveat = text_in(part("caveat"));
  });
}

SymbolicTypeRef TypeReader::of_recipe(const Value& recipe, const AnnotationScope& scope) {
  const std::vector<Value> names = items_in(part_of(recipe, "names"));
  const std::vector<Value> annotations = items_in(part_of(recipe, "annotations"));
  Signature signature;
  for (std::size_t at = 0; at < names.size(); ++at)
    signature.fields.push_back({text_in(names[at]), of_annotation(annotations[at], scope)});
  if (const Value base = part_of(recipe, "constructed"); !base.is_none()) {
    Signature more = constructor_of(base);
    signature.is_complete = more.is_complete;
    std::ranges::move(more.fields, std::back_inserter(signature.fields));
  }
  const Rc<SymbolicType> call =
      call_type(SymbolicType::Form::kBuilt, part_of(recipe, "make"), signature.fields);
  call->assumption = text_in(part_of(recipe, "assumption"));
  call->caveat = text_in(part_of(recipe, "caveat"));
  if (call->caveat.empty() && asks_for(part_of(recipe, "telltales")))
    call->caveat = fmt::format("it is only tried where {}", call->assumption);
  if (!signature.is_complete) call->caveat = "not all arguments of a constructor are tried";
  if (!call->caveat.empty()) call->approximation = Approximation::kUnder;

  const Value notation = part_of(recipe, "notation");
  const std::string title = text_in(part_of(recipe, "title"));
  if (notation.is(Kind::kStr) && text_in(notation).empty()) return named_call(call, call->value);
  if (!notation.is(Kind::kStr)) call->writer = notation;
  call->notation = notations_.parse(notation.is(Kind::kStr) ? text_in(notation) : title + "({*})");
  call->text = title;
  return call;
}

SymbolicTypeRef TypeReader::of_variable(const Value& description, const AnnotationScope& scope) {
  const Value variable = part_of(description, "variable");
  for (auto given = type_arguments_.rbegin(); given != type_arguments_.rend(); ++given) {
    if (same(given->first, variable)) return given->second;
  }
  return of_annotation(part_of(description, "otherwise"), scope);
}

SymbolicTypeRef TypeReader::of_constant(const Value& constant) {
  if (constant.kind() <= Kind::kBytes)
    return SymbolicType::constant(constant, literal_of(machine_, constant));
  std::optional<Notation> notation;
  const bool is_member = constant.is(Kind::kInstance) && is_intact(machine_, constant) &&
                         find_own_attribute(machine_, constant, "_name_").is(Kind::kStr);
  if (is_member) notation = notations_.of(class_of(machine_, constant));
  if (notation) {
    const std::string name = text_in(find_own_attribute(machine_, constant, "_name_"));
    notation->pieces.push_back({.text = '.' + name});
  } else {
    notation = notations_.of(constant);
  }
  if (!notation && constant.is_on_heap()) {
    const std::string name = is_type(constant) && is_intact(machine_, constant)
                                 ? class_name(machine_, constant)
                                 : "a constant";
    return SymbolicType::unbuildable(name, fmt::format("no import reaches {}", name));
  }
  auto type = make_rc<SymbolicType>(*SymbolicType::constant(
      constant, notation ? local_text(*notation) : literal_of(machine_, constant)));
  type->notation = notation.value_or(Notation());
  return type;
}

SymbolicTypeRef TypeReader::reference_to(const Value& type) {
  std::string key = std::to_string(type.ref());
  for (const auto& [variable, argument] : type_arguments_) key += ' ' + argument->describe();
  SymbolicTypeRef& known = references_[key];
  if (!known) {
    known = open_references_
                .emplace_back(
                    OpenReference{new_reference(class_name(machine_, type)), type, type_arguments_})
                .reference;
  }
  return known;
}

void TypeReader::follow_references() {
  while (!open_references_.empty()) {
    OpenReference open = std::move(open_references_.front());
    open_references_.pop_front();
    const Override<TypeArguments> binding(type_arguments_, std::move(open.arguments));
    SymbolicTypeRef type =
        followed_references_++ < kMostClasses
            ? of_class(
                  open.type, [](const Value& /*subclass*/) { return true; })
            : SymbolicType::unbuildable(
                  open.reference->text,
                  fmt::format("the inputs hold more than {} classes", kMostClasses));
    open.reference->target = definitions_.emplace_back(std::move(type)).get();
  }
}

const std::vector<Value>& TypeReader::classes_of_inputs() {
  follow_references();
  return classes_;
}

std::vector<SymbolicTypeRef> TypeReader::finish(const std::vector<SymbolicTypeRef>& roots) {
  follow_references();
  if (!definitions_.empty()) make_well_founded(roots, definitions_);
  keep_identities_of_parts(roots);

  std::vector<Value> needed = scopes_.modules();
  for (const SymbolicTypeRef& root : roots) {
    root->for_each_part([&](const SymbolicType& part) {
      for (const Value& value : {part.value, part.writer, part.validator}) {
        if (value.kind() >= Kind::kTuple) needed.push_back(value);
      }
    });
  }
  // The state must keep these alive, also those of an earlier subject.
  needed.push_back(recall(machine_, "inputs.makers"));
  if (needed.size() > 1) remember(machine_, "inputs.makers", make_tuple(std::move(needed)));
  return std::move(definitions_);
}

void TypeReader::assume(std::string assumption) {
  if (!contains(assumptions_, assumption)) assumptions_.push_back(std::move(assumption));
}

}  // namespace everypath
