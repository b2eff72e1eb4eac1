#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/inputs/annotations.h"
#include "analysis/session.h"
#include "analysis/subject/subject.h"
#include "explore/search.h"
#include "model/objects.h"
#include "model/shape.h"

namespace everypath {

/// Where an annotation was written.
struct AnnotationScope {
  Value module;
  Value owner;                       // the class that has it, if any
  const ir::Code* method = nullptr;  // whose parameter it annotates,
  std::string_view field;            // or else the field
};

/// What Python passes for the first parameter of a method.
enum class Receiver : std::uint8_t { kNone, kObject, kClass };
Receiver receiver_of(Machine& machine, const Subject& subject);

/// Turns annotations, and failing those examples, into shapes. It works inside a run of the
/// machine on the subject's state, and throws `NotModelled` for a type that has no shape.
class ShapeReader {
 public:
  ShapeReader(Session& session, const Subject& subject, Heirs heirs = Heirs::kIncluded)
      : session_(session), machine_(session.machine), subject_(subject), heirs_(heirs) {}

  /// Runs `read`, which uses the functions below, with recursive types unfolded as far as is cheap.
  ShapeRef unfold(FunctionRef<ShapeRef()> read);

  ShapeRef of_text(std::string_view text, const AnnotationScope& scope);
  /// From its annotation, else from its doctests or its default. Null with nothing to go on.
  ShapeRef of_parameter(const Value& function, std::size_t position, AnnotationScope scope);
  /// The first parameter of the subject if that is its object or its class, else null.
  ShapeRef of_receiver();

  /// What the shapes so far suppose beyond the annotations.
  [[nodiscard]] const std::vector<std::string>& assumptions() const { return assumptions_; }
  /// Whether a type was guessed since the last call.
  bool take_guessed() { return std::exchange(has_guessed_, false); }

 private:
  struct Field {
    std::string name;  // empty if it is passed by position
    ShapeRef shape;
  };
  struct DeclaredKey {
    Name name;
    bool is_optional = false;
  };

  // shape_reader.cpp
  /// Unbound if the action does not return.
  Value attempt(Action action);
  /// The types that an annotation takes from its class. One that is in doubt is unbound.
  std::vector<NamedValue> names_from_class(const AnnotationScope& scope);
  Value evaluate(std::string_view text, const AnnotationScope& scope);
  /// The name in `typing` of what an annotation subscripts, such as "Required", or nothing.
  std::string head_of(Value annotation, const AnnotationScope& scope);
  ShapeRef of_annotation(const Value& annotation, const AnnotationScope& scope);
  ShapeRef of_generic(const Value& origin, Values arguments, const AnnotationScope& scope);
  ShapeRef of_library_type(std::string_view name, Values arguments, const AnnotationScope& scope);
  ShapeRef of_collection(Name name, Values arguments, const AnnotationScope& scope);
  ShapeRef of_type_variable(const Value& variable, const AnnotationScope& scope);
  ShapeRef of_literal(const Value& constant, const AnnotationScope& scope);
  ShapeRef of_built_in(const Value& annotation, const AnnotationScope& scope);
  [[noreturn]] void refuse(std::string what) const;
  void assume(std::string assumption);
  void guess(std::string assumption);

  // classes.cpp
  ShapeRef of_class(const Value& type, FunctionRef<bool(const Value&)> admits_subclass);
  std::vector<Value> family_of(const Value& type, FunctionRef<bool(const Value&)> admits_subclass);
  ShapeRef of_uninitialised(const std::vector<Value>& classes);
  Rc<Shape> of_blank_instance(const Value& type);
  ShapeRef of_exact_class(const Value& type);
  ShapeRef of_instances(const Value& type);
  ShapeRef of_enum(const Value& type);
  ShapeRef of_named_tuple(const Value& type);
  std::vector<DeclaredKey> keys_of_typed_dict(const Value& type);
  ShapeRef of_typed_dict(const Value& type);
  ShapeRef of_dataclass(const Value& type, const Value& declared);
  ShapeRef of_constructed(const Value& type, const Value& constructor);
  ShapeRef of_field(const Value& type, Name name);
  Rc<Shape> call_shape(Shape::Form form, const Value& type, const std::vector<Field>& fields);
  void note_changes(Shape& built);
  /// An expression that gives `value` in the subject's module.
  std::string spelling_of(const Value& value);

  // guesses.cpp
  ShapeRef like_examples(std::vector<Value> examples, int depth = 0);
  ShapeRef like_containers(const std::vector<Value>& examples, int depth);
  std::vector<Value> examples_of(const Function& function, std::size_t position);

  Session& session_;
  Machine& machine_;
  const Subject& subject_;
  Heirs heirs_;
  std::vector<std::string> assumptions_;
  bool has_guessed_ = false;

  std::vector<std::pair<Value, ShapeRef>> type_arguments_;  // the innermost is last
  std::vector<Value> open_classes_;                         // whose fields are being read
  int nesting_ = 0;
  int unfoldings_ = 1;      // how often a class may lie inside itself
  int objects_ = 0;         // in the shape so far
  bool was_cut_ = false;    // whether the shape leaves out deeper objects
  bool owes_note_ = false;  // and no object in it says so yet
};

}  // namespace everypath
