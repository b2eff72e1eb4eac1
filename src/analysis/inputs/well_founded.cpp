#include "analysis/inputs/well_founded.h"

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <utility>

namespace everypath {
namespace {

constexpr std::size_t kLargestPlainValue = 300;
/// What cannot be built is the last resort among options, but ends a recursion.
constexpr std::size_t kSizeOfAPlaceholder = 20;
constexpr std::size_t kEndless = 1U << 30;

/// The number of parts in the smallest value of each shape.
class SmallestSizes {
 public:
  explicit SmallestSizes(const std::vector<Shape*>& shapes) {
    for (bool has_shrunk = true; std::exchange(has_shrunk, false);) {
      for (auto shape = shapes.rbegin(); shape != shapes.rend(); ++shape) {
        const std::size_t size = from_parts(**shape);
        if (size >= (*this)[**shape]) continue;
        sizes_[*shape] = size;
        has_shrunk = true;
      }
    }
  }

  std::size_t operator[](const Shape& shape) const {
    const auto found = sizes_.find(&shape);
    return found == sizes_.end() ? kEndless : found->second;
  }

 private:
  [[nodiscard]] std::size_t from_parts(const Shape& shape) const {
    if (shape.target) return (*this)[*shape.target] + 1;
    if (shape.form == Shape::Form::kUnbuildable) return kSizeOfAPlaceholder;
    if (shape.form == Shape::Form::kSequence || shape.form == Shape::Form::kTable) return 1;
    const bool is_union = shape.form == Shape::Form::kUnion && !shape.parts.empty();
    std::size_t size = is_union ? kEndless : 1;
    for (const ShapeRef& part : shape.parts)
      size = is_union ? std::min(size, (*this)[*part]) : size + (*this)[*part];
    return size;
  }

  std::unordered_map<const Shape*, std::size_t> sizes_;
};

/// They are new, so nothing has seen them yet.
std::vector<Shape*> all_shapes(const std::vector<ShapeRef>& roots) {
  std::vector<Shape*> shapes;
  const ShapeRef whole = Shape::tuple(roots);
  whole->for_each_part([&](const Shape& part) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
    if (&part != whole.get()) shapes.push_back(const_cast<Shape*>(&part));
  });
  return shapes;
}

}  // namespace

void make_well_founded(const std::vector<ShapeRef>& roots, std::vector<ShapeRef>& definitions) {
  const std::vector<Shape*> large = all_shapes(roots);
  const SmallestSizes before(large);
  for (Shape* shape : large) {
    if (!shape->target || before[*shape] <= kLargestPlainValue) continue;
    const bool is_endless = before[*shape] == kEndless;
    definitions.push_back(Shape::unbuildable(
        shape->text,
        fmt::format(is_endless ? fmt::runtime("each {} needs another, or one that does")
                               : fmt::runtime("even the smallest {} is huge"),
                    shape->text)));
    shape->target = definitions.back().get();
  }
  const std::vector<Shape*> shapes = all_shapes(roots);
  const SmallestSizes sizes(shapes);
  for (Shape* shape : shapes) {
    if (shape->form != Shape::Form::kUnion || !shape->admits(Kind::kInstance)) continue;
    std::ranges::stable_sort(shape->parts, {}, [&](const ShapeRef& option) {
      return std::pair(option->resolved().form == Shape::Form::kUnbuildable, sizes[*option]);
    });
  }
}

}  // namespace everypath
