#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/inputs/guess/project_index.h"

/// The kinds of evidence for the type of a parameter, one file each.
namespace everypath::guessing {

/// An annotation, and the file that defines the class in it, if there is one.
struct TypeText {
  std::string text;
  const IndexedFile* file = nullptr;

  /// `list` of `list[int]`.
  [[nodiscard]] std::string_view head() const {
    return std::string_view(text).substr(0, text.find('['));
  }
  friend bool operator==(const TypeText&, const TypeText&) = default;
};
using Types = std::vector<TypeText>;

/// Adds what `types` lacks. A container whose items are known replaces one whose items are not.
void unite(Types& types, const Types& more);
/// `head[item]` for the likeliest of `items`, which is `Any` if there is none.
TypeText container_of(std::string_view head, const Types& items);
/// A class of the standard library by its dotted name.
TypeText standard_class(std::string_view dotted);

/// One question, with the parameters that it has led through.
class Inquiry {
 public:
  explicit Inquiry(const ProjectIndex& project) : index(project) {}

  /// All the evidence together. Without `asks_callers`, it is only what the function itself wants.
  Types of_parameter(const IndexedFunction& function, std::size_t position, bool asks_callers);

  const ProjectIndex& index;

 private:
  std::set<std::pair<const IndexedFunction*, std::size_t>> open_;
  int questions_left_ = 200;
};

/// From the docstring of the function or its class, in Sphinx's, Google's or NumPy's form.
Types documented_types(const ProjectIndex& index, const IndexedFunction& function,
                       std::string_view parameter);
/// From the text of an expression, such as an argument.
Types expression_types(Inquiry& inquiry, const ast::Expr& expression, Surroundings where,
                       int depth = 0);
/// From the habits by which programmers name things.
Types named_types(std::string_view name);

/// What a function does with a parameter.
struct Uses {
  Types tested;                         // for which it asks
  Types supposed;                       // that suit all that it does
  std::set<std::string_view> excluded;  // the built-in types that do not
};
Uses uses_of(Inquiry& inquiry, const IndexedFunction& function, std::size_t position);

}  // namespace everypath::guessing
