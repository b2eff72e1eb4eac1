// The types of parameters: from their annotations or from guesses, and with their defaults.

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/guess/guess.h"
#include "analysis/inputs/types/type_reader.h"
#include "analysis/subject/failures/announcements.h"
#include "machine/importing/modules.h"
#include "model/classes/hierarchy.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/conformance.h"
#include "model/tables/tables.h"
#include "support/override.h"
#include "support/ranges.h"
#include "support/utf8.h"
#include "unparse/unparser.h"

namespace everypath {
namespace {

constexpr int kDeepestExample = 6;

/// Annotations that leave open what a value holds.
constexpr std::array<std::string_view, 13> kBareContainers{
    "list", "tuple",     "dict",     "set",      "List",     "Dict",   "Tuple",
    "Set",  "frozenset", "Sequence", "Iterable", "Iterator", "Mapping"};

/// What these give as a default is no value, but tells their framework where to find one.
constexpr std::array<std::string_view, 5> kFrameworks{"fastapi", "typer", "pydantic", "litestar",
                                                      "ninja"};

bool is_marker_of_a_framework(Machine& machine, const Value& value) {
  if (!is_intact(machine, value)) return true;
  if (!value.is(Kind::kInstance)) return false;
  const std::string home = text_in(find_in_type(machine, class_of(machine, value), "__module__"));
  return contains(kFrameworks, home.substr(0, home.find('.')));
}

bool is_variadic(const ir::Parameter& parameter) {
  return parameter.kind == ParameterKind::kVarPositional ||
         parameter.kind == ParameterKind::kVarKeyword;
}

Value default_of(const Function& function, std::size_t position) {
  return position < function.defaults.size() ? function.defaults[position] : Value();
}

/// Whether tuples are more like records than like sequences: one length, and mixed types.
bool are_records(const std::vector<std::vector<Value>>& tuples, int depth) {
  const std::vector<Value>& first = tuples[0];
  const bool is_mixed =
      std::ranges::any_of(first, [&](const Value& item) { return item.kind() != first[0].kind(); });
  return (is_mixed || (depth > 0 && tuples.size() > 1)) &&
         std::ranges::all_of(tuples,
                             [&](const auto& tuple) { return tuple.size() == first.size(); });
}

}  // namespace

std::string TypeReader::annotation_of(const ir::Code& code, std::size_t position) {
  const ir::Parameter& parameter = code.parameters[position];
  const ir::Code* stub = parameter.annotation.empty() ? scopes_.stub_of(code) : nullptr;
  if (!stub) return parameter.annotation;
  const auto declared = std::ranges::find(stub->parameters, parameter.name, &ir::Parameter::name);
  return declared == stub->parameters.end() ? "" : declared->annotation;
}

SymbolicTypeRef TypeReader::of_parameter(const Value& function, std::size_t position,
                                         const Value& owner) {
  const Function defined = machine_.read<Function>(function);
  const ir::Code& code = *defined.routine->code;
  const std::string annotation = annotation_of(code, position);
  const AnnotationScope scope{defined.module, owner, &code, {}, function};
  const Value fallback = default_of(defined, position);
  SymbolicTypeRef type = annotation.empty() ? SymbolicTypeRef() : of_text(annotation, scope);
  if (type && is_marker_of_a_framework(machine_, fallback)) {
    std::string why;
    const Value declared = scopes_.evaluate(annotation, scope, why);
    const Value limited =
        declared.is_bound() ? ask("limited_by", {declared, fallback}, why) : Value();
    if (limited.is_bound()) return of_annotation(limited, scope);
  }
  const bool is_bare = contains(kBareContainers, annotation.substr(annotation.rfind('.') + 1));
  if (type && !is_bare) return with_default(type, fallback);

  std::vector<SymbolicTypeRef> guesses = guesses_for(defined, position);
  std::erase_if(guesses, [&](const SymbolicTypeRef& guess) {
    return guess->form == SymbolicType::Form::kUnbuildable || (type && !type->admits(guess->kind));
  });
  const std::string& name = code.parameters[position].name;
  const std::string label =
      &code == subject_.code ? name : fmt::format("{} of {}", name, code.qualified_name);
  if (!guesses.empty()) {
    type = as_guess(SymbolicType::one_of(guesses), label);
  } else if (!type) {
    // The default is no guess, so it must not get lost among the values of one.
    type = as_guess(anything(), label, SymbolicType::Basis::kUnfounded);
    if (fallback.is_bound())
      return SymbolicType::one_of({with_default(SymbolicType::one_of({}), fallback), type});
  }
  return with_default(type, fallback);
}

SymbolicTypeRef TypeReader::of_option(std::string_view name) {
  std::string why;
  const Value annotation = ask("option_of", {subject_.command, make_str(name)}, why);
  return annotation.is_bound() && !annotation.is_none()
             ? of_annotation(annotation, {subject_.module})
             : SymbolicTypeRef();
}

/// The exceptions that the docstring of a method announces.
std::vector<SymbolicTypeRef> TypeReader::announced_by(const Function& method) {
  std::vector<SymbolicTypeRef> errors;
  std::string why;
  for (const std::string& name :
       announced_in(encode_utf8(method.routine->code->with_body().docstring.value_or(U"")))) {
    const Value type = scopes_.evaluate(name, {method.module}, why);
    if (!is_type(type) || !is_intact(machine_, type) || !is_exception_class(machine_, type))
      continue;
    const Signature signature = type.is(Kind::kClass) ? constructor_of(type) : Signature();
    errors.push_back(
        named_call(call_type(SymbolicType::Form::kBuilt, type, signature.fields), type));
  }
  return errors;
}

SymbolicTypeRef TypeReader::of_result(const Value& function, const Value& owner, bool may_raise) {
  const std::vector<Value> written = functions_in(machine_, function);
  if (written.empty()) return as_guess(anything(), "a result", SymbolicType::Basis::kUnfounded);
  const Function defined = machine_.read<Function>(written.back());
  const ir::Code& code = *defined.routine->code;
  const ir::Code* stub = code.returns.empty() ? scopes_.stub_of(code) : nullptr;
  const std::string& annotation = stub ? stub->returns : code.returns;
  std::vector<SymbolicTypeRef> options =
      may_raise ? announced_by(defined) : std::vector<SymbolicTypeRef>();
  options.insert(options.begin(), annotation.empty()
                                      ? as_guess(anything(), code.qualified_name + "()",
                                                 SymbolicType::Basis::kUnfounded)
                                      : of_text(annotation, {defined.module, owner, &code}));
  return SymbolicType::one_of(options);
}

TypeReader::Signature TypeReader::signature_of(const Value& function, const Value& owner,
                                               bool has_receiver) {
  const Override<bool> inside(is_inside_an_object_, true);
  const Routine& routine = *machine_.read<Function>(function).routine;
  const std::vector<ir::Parameter>& parameters = routine.code->parameters;
  Signature signature;
  for (std::size_t at = 0; at < parameters.size(); ++at) {
    const ir::Parameter& parameter = parameters[at];
    if (at == 0 && has_receiver && !is_variadic(parameter)) continue;
    const bool is_positional = parameter.kind == ParameterKind::kPositionalOnly;
    // The options of a library seldom matter to the project, and are many.
    const bool is_left_out =
        is_variadic(parameter) || (parameter.has_default && !routine.is_project());
    if (is_left_out) {
      signature.is_complete =
          signature.is_complete && !reads_parameter(routine.code->with_body(), at);
    } else {
      signature.fields.push_back({is_positional ? "" : parameter.name,
                                  of_parameter(function, at, owner), fallback_of(function, at)});
    }
  }
  return signature;
}

SymbolicTypeRef TypeReader::fallback_of(const Value& function, std::size_t position) {
  const Function defined = machine_.read<Function>(function);
  const std::vector<ir::Parameter>& parameters = defined.routine->code->parameters;
  const ParameterKind kind = parameters[position].kind;
  const bool precedes_rest =
      contains(parameters, ParameterKind::kVarPositional, &ir::Parameter::kind);
  const bool is_named = kind == ParameterKind::kKeywordOnly ||
                        (kind == ParameterKind::kPositionalOrKeyword && !precedes_rest);
  return is_named ? as_fallback(default_of(defined, position)) : SymbolicTypeRef();
}

SymbolicTypeRef TypeReader::as_fallback(const Value& fallback) {
  if (!fallback.is_bound() || fallback.kind() > Kind::kBytes) return {};
  auto omitted =
      make_rc<SymbolicType>(*SymbolicType::constant(fallback, literal_of(machine_, fallback)));
  omitted->is_default = true;
  return omitted;
}

/// Adds the default where the annotation does not admit it, as in `limit: int = None`.
SymbolicTypeRef TypeReader::with_default(const SymbolicTypeRef& type, const Value& fallback) {
  if (!fallback.is_bound() || is_marker_of_a_framework(machine_, fallback)) return type;
  // What a reference leads to is not known yet, but only `Any` has None or a number behind one.
  const bool is_plain = fallback.kind() <= Kind::kBytes;
  const bool is_doubtful = fallback.is(Kind::kInstance)
                               ? type->contains(SymbolicType::Form::kReference)
                               : (fallback.is(Kind::kDict) || fallback.is(Kind::kSet) ||
                                  fallback.is(Kind::kFrozenSet)) &&
                                     !entries_of(machine_, fallback).empty();
  if (!is_doubtful && conforms(machine_, fallback, *type)) return type;
  SymbolicTypeRef constant = of_constant(fallback);
  if (!is_plain) {
    const bool has_name = constant->form == SymbolicType::Form::kConstant;
    auto omitted = make_rc<SymbolicType>(
        has_name ? *constant : *SymbolicType::constant(fallback, literal_of(machine_, fallback)));
    omitted->is_default = true;
    constant = omitted;
  }
  return SymbolicType::one_of({constant, type});
}

std::vector<SymbolicTypeRef> TypeReader::guesses_for(const Function& function,
                                                     std::size_t position) {
  const ir::Code& code = *function.routine->code;
  std::vector<Value> examples;
  std::string why;
  for (const std::string& text : code.parameters[position].examples) {
    const Value example = scopes_.evaluate(text, {function.module}, why);
    if (example.is_bound() && is_intact(machine_, example)) examples.push_back(example);
  }
  // A default such as None or a sentinel says nothing about the values that callers pass.
  const Value fallback = default_of(function, position);
  const bool is_telling = fallback.kind() > Kind::kNotImplemented &&
                          !is_marker_of_a_framework(machine_, fallback) &&
                          !is_exactly(class_of(machine_, fallback), object_type());
  if (is_telling) examples.push_back(fallback);

  std::vector<SymbolicTypeRef> guesses;
  if (const SymbolicTypeRef type =
          examples.empty() ? SymbolicTypeRef() : like_examples(std::move(examples)))
    guesses = type->options();
  std::vector<Guess> written;
  // The first guess in a package reads all of its files.
  session_.run_once_for_all([&] { written = guess_types(session_.workspace, code, position); });
  for (const Guess& guess : written) {
    Value module = function.module;
    for (const Value& other : guess.scope ? project_modules(machine_) : std::vector<Value>()) {
      const Routine* top_level =
          is_intact(machine_, other) ? machine_.read<Module>(other).top_level : nullptr;
      if (top_level && top_level->code->module == guess.scope) module = other;
    }
    for (const SymbolicTypeRef& option : of_text(guess.annotation, {module})->options()) {
      // Examples say best what a container holds.
      const bool is_covered =
          option->kind != Kind::kInstance && option->form != SymbolicType::Form::kConstant &&
          contains(guesses, option->kind, [](const SymbolicTypeRef& it) { return it->kind; }) &&
          !code.parameters[position].examples.empty();
      if (!is_covered) guesses.push_back(option);
    }
  }
  return guesses;
}

/// The first example sets the type, since later ones often show what is refused. Null if it has
/// none.
SymbolicTypeRef TypeReader::like_examples(std::vector<Value> examples, int depth) {
  if (examples.empty()) return SymbolicType::integer();
  if (depth > kDeepestExample) return {};
  std::vector<SymbolicTypeRef> options;
  if (std::erase_if(examples, [](const Value& example) { return example.is_none(); }) > 0) {
    options.push_back(SymbolicType::constant(Value::none(), "None"));
  }
  if (examples.empty()) return options[0];
  const Value type = class_of(machine_, examples[0]);
  std::erase_if(examples,
                [&](const Value& example) { return !same(class_of(machine_, example), type); });

  const Kind kind = examples[0].kind();
  if (kind <= Kind::kBytes) {
    options.push_back(type_like(machine_, examples[0]));
  } else if (kind == Kind::kInstance) {
    options.push_back(of_annotation(type, {subject_.module}));
  } else if (kind == Kind::kClass || kind == Kind::kType || kind == Kind::kFunction) {
    options.push_back(of_constant(examples[0]));
  } else {
    options.push_back(like_containers(examples, depth));
  }
  return options.back() ? SymbolicType::one_of(options) : SymbolicTypeRef();
}

SymbolicTypeRef TypeReader::like_containers(const std::vector<Value>& examples, int depth) {
  const Kind kind = examples[0].kind();
  const bool is_sequence = kind == Kind::kTuple || kind == Kind::kList;
  if (!is_sequence && kind != Kind::kDict && kind != Kind::kSet && kind != Kind::kFrozenSet)
    return {};
  std::vector<std::vector<Value>> rows;
  for (const Value& example : examples) {
    if (is_sequence) {
      rows.push_back(items_of(machine_, example).enumerate(machine_));
      continue;
    }
    for (const TableEntry& entry : entries_of(machine_, example))
      rows.push_back({entry.key, entry.value});
  }
  const bool is_record = kind == Kind::kTuple && are_records(rows, depth);
  std::vector<std::vector<Value>> columns(is_record ? rows[0].size() : kind == Kind::kDict ? 2 : 1);
  for (const std::vector<Value>& row : rows) {
    for (std::size_t at = 0; at < row.size() && row[at].is_bound(); ++at)
      columns[at % columns.size()].push_back(row[at]);
  }
  std::vector<SymbolicTypeRef> parts;
  for (std::vector<Value>& column : columns) {
    parts.push_back(like_examples(std::move(column), depth + 1));
    if (!parts.back()) return {};
  }
  if (is_record) return SymbolicType::tuple(std::move(parts));
  return is_sequence ? SymbolicType::sequence(kind, parts[0])
                     : SymbolicType::table(kind, std::move(parts));
}

}  // namespace everypath
