#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/inputs/annotations.h"
#include "analysis/inputs/effects/side_effects.h"
#include "analysis/inputs/notations.h"
#include "analysis/inputs/types/annotation_scopes.h"
#include "analysis/session.h"
#include "analysis/subject/subject.h"
#include "model/objects.h"
#include "model/symbolic/symbolic_type.h"

namespace everypath {

Receiver receiver_of(Machine& machine, const Subject& subject);

/// A reference that leads nowhere yet.
Rc<SymbolicType> new_reference(std::string name);
/// A copy of each option of a type, changed by `amend`.
SymbolicTypeRef amended(const SymbolicTypeRef& type, FunctionRef<void(SymbolicType&)> amend);

/// Turns annotations, and failing those guesses, into types. It works inside a run of the machine
/// on the subject's state. A class that has no values to offer gives a type that cannot be built,
/// which costs only the paths that use it.
///
/// A class inside an object becomes a reference, which `finish` then fills in.
class TypeReader {
 public:
  /// A parameter of a call. Its name is empty if it is passed by position.
  struct Field {
    std::string name;
    SymbolicTypeRef type;
    SymbolicTypeRef fallback = {};
  };
  /// The parameters of a method or constructor, after its first.
  struct Signature {
    std::vector<Field> fields;
    bool is_complete = true;
  };

  /// `function` is the subject, inside any decorators.
  TypeReader(Session& session, const Subject& subject, Value function, SideEffects& effects,
             Circumstances circumstances);

  SymbolicTypeRef of_text(std::string_view text, const AnnotationScope& scope);
  /// From its annotation or a guess, with its default. Of `*args` and `**kwargs`, that of an item.
  SymbolicTypeRef of_parameter(const Value& function, std::size_t position, const Value& owner);
  /// The default of a parameter that a call can leave out by itself, if it is a plain constant.
  SymbolicTypeRef fallback_of(const Value& function, std::size_t position);
  Signature signature_of(const Value& function, const Value& owner, bool has_receiver = true);
  /// The first parameter of the subject if that is its object or its class, else null.
  SymbolicTypeRef of_receiver();
  SymbolicTypeRef of_constant(const Value& constant);
  /// What the subject's command passes for a parameter; null if that is not known.
  SymbolicTypeRef of_option(std::string_view name);

  /// Those whose instances the types so far can be or hold.
  const std::vector<Value>& classes_of_inputs();
  /// Completes the types, which must all be parts of `roots`. Gives what the references need.
  std::vector<SymbolicTypeRef> finish(const std::vector<SymbolicTypeRef>& roots);

  /// What the types so far suppose beyond the annotations.
  [[nodiscard]] const std::vector<std::string>& assumptions() const { return assumptions_; }

 private:
  using TypeArguments = std::vector<std::pair<Value, SymbolicTypeRef>>;  // the innermost is last
  struct OpenReference {
    Rc<SymbolicType> reference;
    Value type;
    TypeArguments arguments;
  };

  // type_reader.cpp
  SymbolicTypeRef of_annotation(const Value& annotation, const AnnotationScope& scope);
  SymbolicTypeRef union_of(Values annotations, const AnnotationScope& scope);
  SymbolicTypeRef of_built_in(const Value& annotation, const AnnotationScope& scope);
  SymbolicTypeRef with_hashable_keys(const SymbolicTypeRef& table);
  SymbolicTypeRef reference_to(const Value& type);
  /// One of the classes of `runtime.recipes` and `runtime.annotations`.
  SymbolicTypeRef of_description(const Value& description, const AnnotationScope& scope);
  SymbolicTypeRef of_options(const Value& annotations, const AnnotationScope& scope);
  SymbolicTypeRef of_recipe(const Value& recipe, const AnnotationScope& scope);
  SymbolicTypeRef of_variable(const Value& description, const AnnotationScope& scope);
  void follow_references();
  /// Calls a function of the prelude, by default of `runtime.annotations`. Unbound if it fails, and
  /// then `why` says so.
  Value ask(std::string_view function, std::vector<Value> arguments, std::string& why);
  Value part_of(const Value& description, Name name);
  std::vector<Value> items_in(const Value& tuple);
  void assume(std::string assumption);

  // open_types.cpp
  SymbolicTypeRef anything();
  const std::vector<Value>& reached_functions();
  const std::vector<Value>& tested_types();
  std::vector<Value> further_types(std::string& gap);
  /// By that class, or by anything if it is None.
  bool can_tell_containers(const Value& type);
  SymbolicTypeRef with_tested_kinds(const SymbolicTypeRef& type, const Value& interface,
                                    const std::vector<Value>& arguments,
                                    const AnnotationScope& scope);
  bool asks_for(const Value& names);

  // classes.cpp
  SymbolicTypeRef of_generic_class(const Value& type, Values arguments,
                                   const AnnotationScope& scope);
  SymbolicTypeRef of_class(const Value& type, FunctionRef<bool(const Value&)> admits_subclass);
  std::vector<Value> family_of(const Value& type, FunctionRef<bool(const Value&)> admits_subclass);
  SymbolicTypeRef of_subclasses(Value base, const AnnotationScope& scope);
  SymbolicTypeRef of_uninitialised(const std::vector<Value>& classes);
  SymbolicTypeRef of_exact_class(const Value& type);
  SymbolicTypeRef of_record(const Value& description, const AnnotationScope& scope);
  SymbolicTypeRef of_constructed(const Value& type);
  Signature constructor_of(const Value& type);
  bool is_interchangeable(const SymbolicType& object);
  void keep_identities_of_parts(const std::vector<SymbolicTypeRef>& roots);
  void note_changes(SymbolicType& object);
  void note_open_changes(SymbolicType& constant);
  Rc<SymbolicType> call_type(SymbolicType::Form form, const Value& maker,
                             const std::vector<Field>& fields);
  /// The same with the notation of a call of `type` by its name.
  SymbolicTypeRef named_call(Rc<SymbolicType> call, const Value& type);
  AnnotationScope scope_of(const Value& type, std::string_view field = {});

  // parameters.cpp
  std::string annotation_of(const ir::Code& code, std::size_t position);
  std::vector<SymbolicTypeRef> guesses_for(const Function& function, std::size_t position);
  std::vector<SymbolicTypeRef> announced_by(const Function& method);
  SymbolicTypeRef of_result(const Value& function, const Value& owner, bool may_raise);
  SymbolicTypeRef as_fallback(const Value& fallback);
  SymbolicTypeRef with_default(const SymbolicTypeRef& type, const Value& fallback);
  SymbolicTypeRef like_examples(std::vector<Value> examples, int depth = 0);
  SymbolicTypeRef like_containers(const std::vector<Value>& examples, int depth);

  Session& session_;
  Machine& machine_;
  const Subject& subject_;
  Value function_;
  SideEffects& effects_;
  Circumstances circumstances_;
  AnnotationScopes scopes_;
  Notations notations_;
  std::vector<std::string> assumptions_;

  std::vector<Value> classes_;
  std::vector<Value> reached_functions_;
  std::optional<std::vector<Value>> tested_types_;
  std::map<Ref, Value> tested_kinds_;  // for an interface, a tuple of those that fit it
  std::size_t followed_references_ = 0;
  TypeArguments type_arguments_;
  int nesting_ = 0;
  bool is_inside_an_object_ = false;
  bool is_adding_tested_kinds_ = false;
  SymbolicTypeRef anything_;
  Rc<SymbolicType> anything_definition_;
  std::map<std::string, Rc<SymbolicType>> open_aliases_;  // with a reference once one is met again
  std::map<std::string, SymbolicTypeRef> references_;     // by a class and its arguments
  std::deque<OpenReference> open_references_;
  std::vector<SymbolicTypeRef> definitions_;  // the targets of the references
};

/// A guess is named in the verdict of each proof that uses it.
SymbolicTypeRef as_guess(const SymbolicTypeRef& type, std::string_view label,
                         SymbolicType::Basis basis = SymbolicType::Basis::kGuessed);

}  // namespace everypath
