// The shapes of parameters, guessed from doctests and defaults where no annotation says enough.

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "analysis/inputs/shape_reader.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "model/tables.h"

namespace everypath {
namespace {

constexpr int kDeepestExample = 6;

/// Annotations that leave open what a value holds.
constexpr std::array<std::string_view, 15> kVagueAnnotations{
    "",     "Any",  "typing.Any", "object", "list",      "tuple",    "dict",    "set",
    "List", "Dict", "Tuple",      "Set",    "frozenset", "Sequence", "Iterable"};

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

ShapeRef ShapeReader::of_parameter(const Value& function, std::size_t position,
                                   AnnotationScope scope) {
  const Function defined = machine_.read<Function>(function);
  scope.method = defined.routine->code;
  const ir::Parameter& parameter = defined.routine->code->parameters[position];
  if (std::ranges::count(kVagueAnnotations, parameter.annotation) == 0) {
    return of_text(parameter.annotation, scope);
  }
  const bool says_nothing = parameter.annotation.empty() || parameter.annotation.ends_with("Any") ||
                            parameter.annotation == "object";
  std::vector<Value> examples = examples_of(defined, position);
  if (!says_nothing) {
    const Kind declared =
        ShapeReader(session_, subject_).of_text(parameter.annotation, scope)->kind;
    std::erase_if(examples, [&](const Value& example) { return !example.is(declared); });
  }
  if (ShapeRef shape = examples.empty() ? ShapeRef() : like_examples(std::move(examples))) {
    guess(fmt::format("{} is {}, by a guess", parameter.name, shape->describe()));
    return shape;
  }
  return parameter.annotation.empty() ? ShapeRef() : of_text(parameter.annotation, scope);
}

std::vector<Value> ShapeReader::examples_of(const Function& function, std::size_t position) {
  std::vector<Value> examples;
  for (const std::string& text : function.routine->code->parameters[position].examples) {
    if (Value example = evaluate(text, {function.module}); example.is_bound())
      examples.push_back(example);
  }
  if (!function.defaults.empty() && function.defaults[position].is_bound()) {
    examples.push_back(function.defaults[position]);
  }
  return examples;
}

/// The first example sets the type, since later ones often show what is refused. Null if it has
/// none.
ShapeRef ShapeReader::like_examples(std::vector<Value> examples, int depth) {
  if (examples.empty()) return Shape::integer();
  if (depth > kDeepestExample) return {};
  std::vector<ShapeRef> options;
  if (std::erase_if(examples, [](const Value& example) { return example.is_none(); }) > 0) {
    options.push_back(Shape::constant(Value::none(), "None"));
  }
  if (examples.empty()) return options[0];
  const Value type = class_of(machine_, examples[0]);
  std::erase_if(examples,
                [&](const Value& example) { return !same(class_of(machine_, example), type); });

  const Kind kind = examples[0].kind();
  if (kind <= Kind::kBytes) {
    options.push_back(shape_like(machine_, examples[0]));
  } else if (kind == Kind::kInstance) {
    options.push_back(of_annotation(type, {subject_.module}));
  } else {
    options.push_back(like_containers(examples, depth));
  }
  return options.back() ? Shape::one_of(options) : ShapeRef();
}

ShapeRef ShapeReader::like_containers(const std::vector<Value>& examples, int depth) {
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
  std::vector<ShapeRef> parts;
  for (std::vector<Value>& column : columns) {
    parts.push_back(like_examples(std::move(column), depth + 1));
    if (!parts.back()) return {};
  }
  if (is_record) return Shape::tuple(std::move(parts));
  return is_sequence ? Shape::sequence(kind, parts[0]) : Shape::table(kind, std::move(parts));
}

}  // namespace everypath
