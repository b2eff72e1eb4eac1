#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/inputs/annotation_scopes.h"
#include "analysis/inputs/annotations.h"
#include "analysis/inputs/notations.h"
#include "analysis/inputs/side_effects.h"
#include "analysis/session.h"
#include "analysis/subject/subject.h"
#include "model/objects.h"
#include "model/symbolic/shape.h"

namespace everypath {

Receiver receiver_of(Machine& machine, const Subject& subject);

/// A copy of each option of a shape, changed by `amend`.
ShapeRef amended(const ShapeRef& shape, FunctionRef<void(Shape&)> amend);

/// Turns annotations, and failing those guesses, into shapes. It works inside a run of the machine
/// on the subject's state. A type that has no values to offer gives a shape that cannot be built,
/// which costs only the paths that use it.
///
/// A class inside an object becomes a reference, which `finish` then fills in.
class ShapeReader {
 public:
  /// A parameter of a call. Its name is empty if it is passed by position.
  struct Field {
    std::string name;
    ShapeRef shape;
    ShapeRef fallback = {};
  };
  /// The parameters of a method or constructor, after its first.
  struct Signature {
    std::vector<Field> fields;
    bool is_complete = true;
  };

  /// `function` is the subject, inside any decorators.
  ShapeReader(Session& session, const Subject& subject, Value function, SideEffects& effects,
              Circumstances circumstances);

  ShapeRef of_text(std::string_view text, const AnnotationScope& scope);
  /// From its annotation or a guess, with its default. Of `*args` and `**kwargs`, that of an item.
  ShapeRef of_parameter(const Value& function, std::size_t position, const Value& owner);
  /// The default of a parameter that a call can leave out by itself, if it is a plain constant.
  ShapeRef fallback_of(const Value& function, std::size_t position);
  Signature signature_of(const Value& function, const Value& owner, bool has_receiver = true);
  /// The first parameter of the subject if that is its object or its class, else null.
  ShapeRef of_receiver();
  ShapeRef of_constant(const Value& constant);
  /// What the subject's command passes for a parameter; null if that is not known.
  ShapeRef of_option(std::string_view name);

  /// Completes the shapes, which must all be parts of `roots`. Gives what the references need.
  std::vector<ShapeRef> finish(const std::vector<ShapeRef>& roots);

  /// What the shapes so far suppose beyond the annotations.
  [[nodiscard]] const std::vector<std::string>& assumptions() const { return assumptions_; }

 private:
  using TypeArguments = std::vector<std::pair<Value, ShapeRef>>;  // the innermost is last
  struct OpenReference {
    Rc<Shape> reference;
    Value type;
    TypeArguments arguments;
  };

  // shape_reader.cpp
  ShapeRef of_annotation(const Value& annotation, const AnnotationScope& scope);
  ShapeRef union_of(Values annotations, const AnnotationScope& scope);
  ShapeRef of_built_in(const Value& annotation, const AnnotationScope& scope);
  ShapeRef with_hashable_keys(const ShapeRef& table);
  ShapeRef reference_to(const Value& type);
  /// One of the classes of `runtime.recipes` and `runtime.annotations`.
  ShapeRef of_description(const Value& description, const AnnotationScope& scope);
  ShapeRef of_options(const Value& annotations, const AnnotationScope& scope);
  ShapeRef of_recipe(const Value& recipe, const AnnotationScope& scope);
  ShapeRef of_variable(const Value& description, const AnnotationScope& scope);
  ShapeRef anything();
  std::vector<Value> tested_types(std::string& gap);
  bool can_tell_containers();
  /// Calls a function of `runtime.annotations`. Unbound if it fails, and then `why` says so.
  Value ask(std::string_view function, std::vector<Value> arguments, std::string& why);
  Value part_of(const Value& description, Name name);
  std::vector<Value> items_in(const Value& tuple);
  void assume(std::string assumption);

  // classes.cpp
  ShapeRef of_generic_class(const Value& type, Values arguments, const AnnotationScope& scope);
  ShapeRef of_class(const Value& type, FunctionRef<bool(const Value&)> admits_subclass);
  std::vector<Value> family_of(const Value& type, FunctionRef<bool(const Value&)> admits_subclass);
  ShapeRef of_subclasses(Value base, const AnnotationScope& scope);
  ShapeRef of_uninitialised(const std::vector<Value>& classes);
  ShapeRef of_exact_class(const Value& type);
  ShapeRef of_record(const Value& description, const AnnotationScope& scope);
  ShapeRef of_constructed(const Value& type);
  Signature constructor_of(const Value& type);
  bool is_interchangeable(const Shape& object);
  void note_changes(Shape& object);
  Rc<Shape> call_shape(Shape::Form form, const Value& maker, const std::vector<Field>& fields);
  /// The same with the notation of a call of `type` by its name.
  ShapeRef named_call(Rc<Shape> call, const Value& type);
  AnnotationScope scope_of(const Value& type, std::string_view field = {});

  // parameters.cpp
  std::string annotation_of(const ir::Code& code, std::size_t position);
  std::vector<ShapeRef> guesses_for(const Function& function, std::size_t position);
  std::vector<ShapeRef> announced_by(const Function& method);
  ShapeRef of_result(const Value& function, const Value& owner, bool may_raise);
  ShapeRef as_fallback(const Value& fallback);
  ShapeRef with_default(const ShapeRef& shape, const Value& fallback);
  ShapeRef like_examples(std::vector<Value> examples, int depth = 0);
  ShapeRef like_containers(const std::vector<Value>& examples, int depth);

  Session& session_;
  Machine& machine_;
  const Subject& subject_;
  Value function_;
  SideEffects& effects_;
  Circumstances circumstances_;
  AnnotationScopes scopes_;
  Notations notations_;
  std::vector<std::string> assumptions_;

  TypeArguments type_arguments_;
  int nesting_ = 0;
  bool is_inside_an_object_ = false;
  ShapeRef anything_;
  Rc<Shape> anything_definition_;
  std::map<std::string, Rc<Shape>> open_aliases_;  // with a reference once one is met again
  std::map<std::string, ShapeRef> references_;     // by a class and its arguments
  std::deque<OpenReference> open_references_;
  std::vector<ShapeRef> definitions_;  // the targets of the references
};

/// A guess is named in the verdict of each proof that uses it.
ShapeRef as_guess(const ShapeRef& shape, std::string_view label,
                  Shape::Basis basis = Shape::Basis::kGuessed);

}  // namespace everypath
