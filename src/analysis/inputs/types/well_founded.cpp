#include "analysis/inputs/types/well_founded.h"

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

/// The number of parts in the smallest value of each type.
class SmallestSizes {
 public:
  explicit SmallestSizes(const std::vector<SymbolicType*>& types) {
    for (bool has_shrunk = true; std::exchange(has_shrunk, false);) {
      for (auto type = types.rbegin(); type != types.rend(); ++type) {
        const std::size_t size = from_parts(**type);
        if (size >= (*this)[**type]) continue;
        sizes_[*type] = size;
        has_shrunk = true;
      }
    }
  }

  std::size_t operator[](const SymbolicType& type) const {
    const auto found = sizes_.find(&type);
    return found == sizes_.end() ? kEndless : found->second;
  }

 private:
  [[nodiscard]] std::size_t from_parts(const SymbolicType& type) const {
    if (type.target) return (*this)[*type.target] + 1;
    if (type.form == SymbolicType::Form::kUnbuildable) return kSizeOfAPlaceholder;
    if (type.form == SymbolicType::Form::kSequence || type.form == SymbolicType::Form::kTable)
      return 1;
    const bool is_union = type.form == SymbolicType::Form::kUnion && !type.parts.empty();
    std::size_t size = is_union ? kEndless : 1;
    for (const SymbolicTypeRef& part : type.parts)
      size = is_union ? std::min(size, (*this)[*part]) : size + (*this)[*part];
    return size;
  }

  std::unordered_map<const SymbolicType*, std::size_t> sizes_;
};

/// They are new, so nothing has seen them yet.
std::vector<SymbolicType*> all_types(const std::vector<SymbolicTypeRef>& roots) {
  std::vector<SymbolicType*> types;
  const SymbolicTypeRef whole = SymbolicType::tuple(roots);
  whole->for_each_part([&](const SymbolicType& part) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
    if (&part != whole.get()) types.push_back(const_cast<SymbolicType*>(&part));
  });
  return types;
}

}  // namespace

void make_well_founded(const std::vector<SymbolicTypeRef>& roots,
                       std::vector<SymbolicTypeRef>& definitions) {
  const std::vector<SymbolicType*> large = all_types(roots);
  const SmallestSizes before(large);
  for (SymbolicType* type : large) {
    if (!type->target || before[*type] <= kLargestPlainValue) continue;
    const bool is_endless = before[*type] == kEndless;
    definitions.push_back(SymbolicType::unbuildable(
        type->text, fmt::format(is_endless ? fmt::runtime("each {} needs another, or one that does")
                                           : fmt::runtime("even the smallest {} is huge"),
                                type->text)));
    type->target = definitions.back().get();
  }
  const std::vector<SymbolicType*> types = all_types(roots);
  const SmallestSizes sizes(types);
  for (SymbolicType* type : types) {
    if (type->form != SymbolicType::Form::kUnion || !type->admits(Kind::kInstance)) continue;
    std::ranges::stable_sort(type->parts, {}, [&](const SymbolicTypeRef& option) {
      return std::pair(option->resolved().form == SymbolicType::Form::kUnbuildable, sizes[*option]);
    });
  }
}

}  // namespace everypath
