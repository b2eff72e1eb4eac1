#include "unparse/witnesses/sampling.h"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <vector>

#include "support/override.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

/// Those that cannot be built come last.
std::int64_t buildable_options(const SymbolicType& choice) {
  const auto is_buildable = [](const SymbolicTypeRef& option) {
    return option->form != SymbolicType::Form::kUnbuildable;
  };
  return std::max<std::int64_t>(1, std::ranges::count_if(choice.parts, is_buildable));
}

class Sampler {
 public:
  Sampler(std::mt19937_64& random, unsigned size) : random_(random), size_(size) {}

  void draw(const SymbolicInput& place, const std::vector<Int>& indices) {
    const SymbolicType& type = place.type();
    // An object in an object is smaller, so that a recursive type comes to an end.
    const Override<std::int64_t> shrinking(size_,
                                           type.is_object() && depth_ > 0 ? size_ / 2 : size_);
    const Override<int> descending(depth_, depth_ + (type.is_object() ? 1 : 0));
    switch (type.form) {
      case SymbolicType::Form::kBool:
        return assign(place.value(indices), Bool(size_ > 0 && below(2) == 0));
      case SymbolicType::Form::kInt:
        return assign(place.value(indices), integer(place));
      case SymbolicType::Form::kFloat:
        return assign(place.value(indices),
                      Float(static_cast<double>(signed_up_to(4 * reach())) / 4));
      case SymbolicType::Form::kUnion: {
        const std::int64_t option = size_ > 0 ? below(buildable_options(type)) : 0;
        assign(place.option(indices), Int(option));
        return draw(place.part(static_cast<std::size_t>(option)), indices);
      }
      case SymbolicType::Form::kSequence:
      case SymbolicType::Form::kTable:
        return draw_items(place, indices);
      default:
        for (std::size_t at = 0; at < type.parts.size(); ++at) draw(place.part(at), indices);
    }
  }

  [[nodiscard]] const Model& model() const { return model_; }

 private:
  std::int64_t below(std::int64_t limit) {
    return static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(limit));
  }
  std::int64_t signed_up_to(std::int64_t limit) { return below(2 * limit + 1) - limit; }
  /// Mostly near zero, so that equal values turn up.
  std::int64_t reach() { return below(2) == 0 ? std::min<std::int64_t>(size_, 3) : size_ * size_; }

  void assign(const Term& unknown, Term constant) {
    if (!unknown.is_constant()) model_.assign(unknown, std::move(constant));
  }

  Int integer(const SymbolicInput& place) {
    const Interval& range = place.type().range;
    const SymbolicInput* whole = place.parent();
    if (whole && (whole->type().kind == Kind::kStr || whole->type().kind == Kind::kBytes)) {
      static constexpr std::u32string_view kLetters = U"aaabbcAB0019  ,.-_()\né";
      return std::int64_t{kLetters[static_cast<std::size_t>(below(std::ssize(kLetters)))]};
    }
    const std::int64_t number = below(3) == 0 ? signed_up_to(reach()) : below(reach() + 1);
    return std::clamp(number, range.lower.value_or(INT64_MIN), range.upper.value_or(INT64_MAX));
  }

  void draw_items(const SymbolicInput& place, const std::vector<Int>& indices) {
    const Int length = place.length(indices);
    if (length.is_constant()) return;
    const std::int64_t longest =
        std::min<std::int64_t>(size_ >> indices.size(), place.root().longest.value_or(INT64_MAX));
    const bool is_table = place.type().form == SymbolicType::Form::kTable;
    std::set<std::string> keys;
    std::int64_t count = 0;
    for (std::int64_t tries = size_ > 0 ? below(longest + 2) : 0; tries > 0; --tries) {
      std::vector<Int> inner = indices;
      inner.emplace_back(count);
      for (std::size_t at = 0; at < place.type().parts.size(); ++at) draw(place.part(at), inner);
      if (is_table && !keys.insert(literal_at(place.part(0), model_, inner)).second) continue;
      if (is_table && place.part(0).type().form == SymbolicType::Form::kInt) {
        inner.back() = Int(place.part(0).value(inner));
        assign(place.key_position(inner), Int(count));
      }
      ++count;
    }
    assign(length, Int(count));
  }

  std::mt19937_64& random_;
  std::int64_t size_;
  int depth_ = 0;  // the objects around the part that is being drawn
  Model model_;
};

}  // namespace

Model random_model(std::span<const SymbolicInput* const> roots, std::mt19937_64& random,
                   unsigned size) {
  Sampler sampler(random, size);
  for (const SymbolicInput* root : roots) sampler.draw(*root, {});
  return sampler.model();
}

}  // namespace everypath
