#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "analysis/inputs/effects/lasting_places.h"

namespace everypath {

/// How sure it is that a change reaches an object.
enum class Likelihood : std::uint8_t {
  kSure,
  kIfContainer,  // by `+=`, or by way of a container that holds other things too
  kRemote,       // by way of code that was not followed
};

/// As the name of an attribute: whichever one a constructor keeps its argument in.
inline constexpr std::string_view kKeptArgument = "(argument)";

/// Where a function has an object from.
struct Source {
  enum class Kind : std::uint8_t {
    kParameter,     // number `index`
    kOwnAttribute,  // `name`, of the object of a method
    kAttribute,     // `name`, of another object, which is declared as `annotation`
    kPlace,         // `index` is its holder
    kResult,        // of call number `index`
    kDefinition,    // number `index` among the functions and types that the code names
    kNested,        // number `index` among the functions that it defines
  };

  static Source at(const LastingPlace& place) {
    return {.kind = Kind::kPlace, .index = place.holder, .name = place.name};
  }
  [[nodiscard]] LastingPlace place() const { return {index, name}; }
  [[nodiscard]] bool is_code() const { return kind >= Kind::kDefinition; }

  Kind kind = Kind::kParameter;
  bool is_deep = false;  // it stands for anything inside that object
  Likelihood likelihood = Likelihood::kSure;
  std::uint32_t index = 0;
  std::string_view name = {};
  std::string_view annotation = {};

  friend bool operator==(const Source&, const Source&) = default;
  /// Member by member, but texts by their length first, since sorting is most of the analysis.
  friend std::strong_ordering operator<=>(const Source& left, const Source& right) {
    const auto numbers = [](const Source& it) {
      return std::tuple(it.kind, it.is_deep, it.likelihood, it.index, it.name.size(),
                        it.annotation.size());
    };
    if (const auto order = numbers(left) <=> numbers(right); order != 0) return order;
    const auto texts = [](std::string_view first, std::string_view second) {
      return first.data() == second.data() ? std::strong_ordering::equal : first <=> second;
    };
    const auto order = texts(left.name, right.name);
    return order != 0 ? order : texts(left.annotation, right.annotation);
  }
};

/// A set that is cheap to copy.
class Sources {
 public:
  Sources() = default;
  explicit Sources(std::vector<Source> members);

  /// Whether that made it grow.
  bool add(const Sources& others);
  [[nodiscard]] bool empty() const { return !members_; }
  [[nodiscard]] std::span<const Source> members() const {
    return members_ ? std::span<const Source>(*members_) : std::span<const Source>();
  }
  /// The same, with none likelier than that. An attribute of another object drops out once it is
  /// so unlikely that it would cost its class every proof for nothing.
  [[nodiscard]] Sources at_most(Likelihood likelihood) const;
  [[nodiscard]] Sources without_code() const;

 private:
  std::shared_ptr<const std::vector<Source>> members_;
};

/// The objects from outside that a value leads to.
struct Reach {
  static Reach of(Source source);

  bool add(const Reach& other);
  [[nodiscard]] bool empty() const { return itself.empty() && parts.empty(); }
  [[nodiscard]] Sources all() const;
  /// That of an item or an attribute.
  [[nodiscard]] Reach part() const { return {parts, parts}; }

  Sources itself;  // it may be one of these,
  Sources parts;   // and may hold these
};

}  // namespace everypath
