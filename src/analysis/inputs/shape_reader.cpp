// The shapes of annotations, up to classes.

#include "analysis/inputs/shape_reader.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/well_founded.h"
#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/namespaces.h"
#include "model/errors/exceptions.h"
#include "model/memory/library_state.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/override.h"
#include "unparse/unparser.h"

namespace everypath {
namespace {

constexpr int kDeepestAnnotation = 40;
/// The classes of one subject's inputs. Those that lie deepest are left out.
constexpr std::size_t kMostClasses = 64;
constexpr std::size_t kMostTestedTypes = 12;

Rc<Shape> new_reference(std::string name) {
  auto reference = make_rc<Shape>();
  reference->form = Shape::Form::kReference;
  reference->kind = Kind::kInstance;
  reference->text = std::move(name);
  return reference;
}

bool is_unhashable(const ShapeRef& shape) {
  return shape->form != Shape::Form::kConstant &&
         (shape->kind == Kind::kList || shape->kind == Kind::kDict || shape->kind == Kind::kSet);
}

ShapeRef only_hashable(const ShapeRef& shape) {
  std::vector<ShapeRef> options = shape->options();
  std::erase_if(options, is_unhashable);
  return Shape::one_of(options);
}

std::optional<std::int64_t> bound_in(const Value& end) {
  return end.is(Kind::kInt) ? end.as_int().small() : std::nullopt;
}

}  // namespace

ShapeRef amended(const ShapeRef& shape, FunctionRef<void(Shape&)> amend) {
  std::vector<ShapeRef> options;
  for (const ShapeRef& option : shape->options()) {
    auto copy = make_rc<Shape>(*option);
    if (option->form == Shape::Form::kReference) {
      // A place has the shape that a reference leads to, so the notes go on a union around it.
      copy = make_rc<Shape>();
      copy->form = Shape::Form::kUnion;
      copy->parts = {option};
    }
    amend(*copy);
    options.emplace_back(copy);
  }
  return Shape::one_of(options);
}

ShapeRef as_guess(const ShapeRef& shape, std::string_view label, Shape::Basis basis) {
  const std::string type = basis == Shape::Basis::kUnfounded ? "Any" : shape->describe();
  return amended(shape, [&](Shape& option) {
    option.basis = basis;
    option.assumption = fmt::format("{}: {}{}", label, type, kByAGuess);
  });
}

ShapeReader::ShapeReader(Session& session, const Subject& subject, Value function,
                         SideEffects& effects, Circumstances circumstances)
    : session_(session),
      machine_(session.machine),
      subject_(subject),
      function_(std::move(function)),
      effects_(effects),
      circumstances_(circumstances),
      scopes_(session),
      notations_(session.machine, subject.module) {}

Value ShapeReader::ask(std::string_view function, std::vector<Value> arguments, std::string& why) {
  const Value callee = machine_.find_in_prelude("runtime.annotations", machine_.intern(function));
  return attempt(session_, [&] { return machine_.call(callee, arguments); }, &why);
}

Value ShapeReader::part_of(const Value& description, Name name) {
  return get_attribute(machine_, description, name);
}

std::vector<Value> ShapeReader::items_in(const Value& tuple) {
  return items_of(machine_, tuple).enumerate(machine_);
}

ShapeRef ShapeReader::of_text(std::string_view text, const AnnotationScope& scope) {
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
    return Shape::unbuildable(std::string(text),
                              fmt::format("`{}` cannot be evaluated: {}", text, why));
  }
  if (annotation.is(Kind::kClass)) return of_annotation(annotation, scope);
  open_aliases_.try_emplace(key);
  ShapeRef shape = of_annotation(annotation, scope);
  if (const Rc<Shape> reference = open_aliases_.extract(key).mapped()) {
    if (shape == reference) return Shape::unbuildable(std::string(text), "its type names itself");
    reference->target = definitions_.emplace_back(shape).get();
  }
  return shape;
}

ShapeRef ShapeReader::of_annotation(const Value& annotation, const AnnotationScope& scope) {
  machine_.budget().tick();
  if (nesting_ == kDeepestAnnotation) return Shape::unbuildable("...", "its type nests too deeply");
  const Override<int> deeper(nesting_, nesting_ + 1);
  if (!is_intact(machine_, annotation)) {
    return Shape::unbuildable("Unknown",
                              machine_.heap().at(annotation.ref()).taint.as<Opaque>().reason);
  }
  if (annotation.is_none()) return of_constant(annotation);
  if (annotation.is(Kind::kStr)) return of_text(text_in(annotation), scope);
  if (annotation.is(Kind::kInstance)) {
    if (ShapeRef shape = of_description(annotation, scope)) return shape;
  }

  const Value plain = in_built_in_spelling(machine_, annotation);
  const bool is_alias = plain.is(Kind::kAlias);
  const Value origin = is_alias ? plain.as<Alias>().origin : plain;
  const std::vector<Value> arguments =
      is_alias ? plain.as<Alias>().arguments : std::vector<Value>();
  if (same(plain, annotation)) {
    if (ShapeRef shape = of_built_in(plain, scope)) return shape;
  }
  std::string why;
  const Value options = ask("options_of", {annotation, origin, make_tuple(arguments)}, why);
  if (!options.is_bound()) return Shape::unbuildable(literal_of(machine_, origin), why);
  if (!options.is_none()) return of_options(options, scope);
  if (!same(plain, annotation)) return of_annotation(plain, scope);
  if (origin.is(Kind::kClass)) return of_generic_class(origin, arguments, scope);
  const std::string name = literal_of(machine_, annotation);
  return Shape::unbuildable(name, fmt::format("the type {} is not modelled", name));
}

/// A search takes the first option first, so None goes before objects, which may be many.
ShapeRef ShapeReader::union_of(Values annotations, const AnnotationScope& scope) {
  std::vector<ShapeRef> options;
  for (const Value& option : annotations) options.push_back(of_annotation(option, scope));
  if (std::ranges::any_of(options,
                          [](const ShapeRef& it) { return it->admits(Kind::kInstance); })) {
    std::ranges::stable_partition(options,
                                  [](const ShapeRef& it) { return it->kind == Kind::kNone; });
  }
  return Shape::one_of(options);
}

ShapeRef ShapeReader::of_options(const Value& annotations, const AnnotationScope& scope) {
  return union_of(items_in(annotations), scope);
}

/// Null unless it is a union, or a built-in type that has a shape of its own.
ShapeRef ShapeReader::of_built_in(const Value& annotation, const AnnotationScope& scope) {
  const bool is_bare = !annotation.is(Kind::kAlias);
  const Value origin = is_bare ? annotation : annotation.as<Alias>().origin;
  const Values arguments = is_bare ? Values() : annotation.as<Alias>().arguments;
  if (is_union(annotation)) return union_of(arguments, scope);
  if (!origin.is(Kind::kType)) return {};
  const bool is_python = subject_.code->module->language == ir::Module::Language::kPython;
  if (is_exactly(origin, float_type()) && is_python) return Shape::real();
  if (is_exactly(origin, object_type())) return anything();

  ShapeRef shape = shape_of_builtin_annotation(
      annotation, [&](const Value& part) { return of_annotation(part, scope); });
  if (!shape) return shape;
  const bool is_text = shape->kind == Kind::kStr || shape->kind == Kind::kBytes;
  if (is_bare && !shape->parts.empty() && !is_text && is_python) {
    if (shape->kind == Kind::kDict)
      shape = Shape::one_of({shape, Shape::table(Kind::kDict, {Shape::str(), anything()})});
    return as_guess(shape, fmt::format("a bare {}", origin.as_type().name()));
  }
  return shape->form == Shape::Form::kTable ? with_hashable_keys(shape) : shape;
}

/// Keys of many types at once cannot be told apart by one formula, so each type is tried alone.
ShapeRef ShapeReader::with_hashable_keys(const ShapeRef& table) {
  const auto with_keys = [&](ShapeRef keys) {
    std::vector<ShapeRef> parts = table->parts;
    parts[0] = std::move(keys);
    return Shape::table(table->kind, std::move(parts));
  };
  const Shape& keys = table->parts[0]->resolved();
  const bool is_open = &keys == anything_definition_.get() ||
                       (keys.form == Shape::Form::kUnion && !keys.parts.empty() &&
                        keys.parts[0]->basis == Shape::Basis::kGuessed);
  if (!is_open) return with_keys(only_hashable(table->parts[0]));
  return as_guess(Shape::one_of({with_keys(Shape::str()), with_keys(Shape::integer())}),
                  fmt::format("a {} of any keys", table->kind == Kind::kDict ? "dict" : "set"));
}

/// Those that a value of `Any` is tried as, besides the types of JSON. `gap` hears what is left
/// out.
std::vector<Value> ShapeReader::tested_types(std::string& gap) {
  std::vector<Value> known{Value(list_type()), Value(dict_type())};
  const std::size_t plain = known.size();
  if (circumstances_.is_compared)
    known.insert(known.end(), {Value(tuple_type()), Value(bytes_type())});
  const std::size_t most = circumstances_.is_compared ? known.size() : plain + kMostTestedTypes;
  for (const Value& function :
       function_.is_bound() ? effects_.reached_from(function_) : std::vector<Value>()) {
    const DirectEffects& effects = effects_.of(function);
    if (effects.probes_attributes)
      gap = "a value of Any is not tried with the attributes that the code asks for";
    for (const Value& type : effects.tested_types) {
      const auto is_it = [&](const Value& other) { return same(other, type); };
      if (std::ranges::any_of(known, is_it) || is_exception_class(machine_, type)) continue;
      if (known.size() < most) {
        known.push_back(type);
      } else {
        gap = "a value of Any is not tried as each type that the code tests for";
      }
    }
  }
  return {known.begin() + static_cast<std::ptrdiff_t>(plain), known.end()};
}

ShapeRef ShapeReader::anything() {
  if (anything_) return anything_;
  const Rc<Shape> reference = new_reference("Any");
  anything_ = reference;
  anything_definition_ = make_rc<Shape>();
  anything_definition_->form = Shape::Form::kUnion;
  anything_definition_->basis = Shape::Basis::kAnything;
  anything_definition_->assumption = kWellBehaved;
  reference->target = definitions_.emplace_back(anything_definition_).get();

  std::vector<ShapeRef> options{of_constant(Value::none()),
                                Shape::integer(),
                                Shape::str(),
                                Shape::boolean(),
                                Shape::floating(),
                                Shape::sequence(Kind::kList, anything_),
                                Shape::table(Kind::kDict, {Shape::str(), anything_})};
  const Override<bool> inside(is_inside_an_object_, true);
  const Rc<Shape> other = call_shape(Shape::Form::kBuilt, Value(object_type()), {});
  for (const Value& type : tested_types(other->caveat)) {
    const bool is_container = is_exactly(type, tuple_type());
    options.push_back(is_container ? Shape::sequence(Kind::kTuple, anything_)
                                   : of_annotation(type, {subject_.module}));
  }
  if (!other->caveat.empty()) other->approximation = Approximation::kUnder;
  options.push_back(named_call(other, other->value));
  anything_definition_->parts = Shape::one_of(options)->parts;
  return anything_;
}

/// Whether the code could tell the built-in containers from others with the same interface.
bool ShapeReader::can_tell_containers() {
  const auto tells = [&](const Value& function) {
    const DirectEffects& effects = effects_.of(function);
    return effects.needs_concrete_container ||
           std::ranges::any_of(effects.tested_types, [](const Value& type) {
             return is_exactly(type, list_type()) || is_exactly(type, tuple_type());
           });
  };
  if (!function_.is_bound() || std::ranges::none_of(effects_.reached_from(function_), tells))
    return false;
  if (circumstances_.is_compared) assume(fmt::format("a Sequence: list | tuple{}", kByAGuess));
  return !circumstances_.is_compared;
}

ShapeRef ShapeReader::of_description(const Value& description, const AnnotationScope& scope) {
  const Value type = class_of(machine_, description);
  if (!type.is(Kind::kClass) || (type.ref() & Step::kPreludeBit) == 0) return {};
  const std::string kind = class_name(machine_, type);
  const auto part = [&](Name name) { return part_of(description, name); };
  if (kind == "Recipe") return of_recipe(description, scope);
  if (kind == "Record") return of_record(description, scope);
  if (kind == "Variable") return of_variable(description, scope);
  if (kind == "Constant") return of_constant(part("value"));
  if (kind == "Between")
    return Shape::integer({bound_in(part("lowest")), bound_in(part("highest"))});
  if (kind == "Unbuildable") return Shape::unbuildable("Unknown", text_in(part("why")));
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
      return as_guess(anything(), text_in(part("label")), Shape::Basis::kUnfounded);
    return as_guess(of_annotation(guessed, scope), text_in(part("label")));
  }
  if (kind == "IfTold")
    return can_tell_containers() ? of_annotation(part("annotation"), scope) : Shape::one_of({});
  if (kind != "Partial") return {};
  return amended(of_annotation(part("annotation"), scope), [&](Shape& option) {
    if (option.form == Shape::Form::kUnbuildable) return;
    option.approximation = Approximation::kUnder;
    option.caveat = text_in(part("caveat"));
  });
}

ShapeRef ShapeReader::of_recipe(const Value& recipe, const AnnotationScope& scope) {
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
  const Rc<Shape> call = call_shape(Shape::Form::kBuilt, part_of(recipe, "make"), signature.fields);
  call->assumption = text_in(part_of(recipe, "assumption"));
  call->caveat = text_in(part_of(recipe, "caveat"));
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

ShapeRef ShapeReader::of_variable(const Value& description, const AnnotationScope& scope) {
  const Value variable = part_of(description, "variable");
  for (auto given = type_arguments_.rbegin(); given != type_arguments_.rend(); ++given) {
    if (same(given->first, variable)) return given->second;
  }
  return of_annotation(part_of(description, "otherwise"), scope);
}

ShapeRef ShapeReader::of_constant(const Value& constant) {
  if (constant.kind() <= Kind::kBytes)
    return Shape::constant(constant, literal_of(machine_, constant));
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
    return Shape::unbuildable(name, fmt::format("no import reaches {}", name));
  }
  auto shape = make_rc<Shape>(*Shape::constant(
      constant, notation ? local_text(*notation) : literal_of(machine_, constant)));
  shape->notation = notation.value_or(Notation());
  return shape;
}

ShapeRef ShapeReader::reference_to(const Value& type) {
  std::string key = std::to_string(type.ref());
  for (const auto& [variable, shape] : type_arguments_) key += ' ' + shape->describe();
  ShapeRef& known = references_[key];
  if (!known) {
    known = open_references_
                .emplace_back(
                    OpenReference{new_reference(class_name(machine_, type)), type, type_arguments_})
                .reference;
  }
  return known;
}

std::vector<ShapeRef> ShapeReader::finish(const std::vector<ShapeRef>& roots) {
  for (std::size_t count = 0; !open_references_.empty(); ++count) {
    OpenReference open = std::move(open_references_.front());
    open_references_.pop_front();
    type_arguments_ = std::move(open.arguments);
    ShapeRef shape =
        count < kMostClasses
            ? of_class(
                  open.type, [](const Value& /*subclass*/) { return true; })
            : Shape::unbuildable(open.reference->text,
                                 fmt::format("the inputs hold more than {} classes", kMostClasses));
    open.reference->target = definitions_.emplace_back(std::move(shape)).get();
  }
  if (!definitions_.empty()) make_well_founded(roots, definitions_);

  std::vector<Value> needed = scopes_.modules();
  for (const ShapeRef& root : roots) {
    root->for_each_part([&](const Shape& part) {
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

void ShapeReader::assume(std::string assumption) {
  if (std::ranges::count(assumptions_, assumption) == 0)
    assumptions_.push_back(std::move(assumption));
}

}  // namespace everypath
