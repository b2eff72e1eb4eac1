#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "model/text/text.h"
#include "native/sre/expression.h"

/// A subject is the text that a pattern is matched against, up to where the search must stop.
/// Each kind answers the same questions about any position from -1 on.
namespace everypath::sre {

class ConstantSubject {
 public:
  explicit ConstantSubject(std::u32string_view text) : text_(text) {}

  [[nodiscard]] bool has(std::int64_t at) const { return at < std::ssize(text_); }
  [[nodiscard]] bool has_one_of(std::int64_t at, const CharSet& set) const {
    return static_cast<std::size_t>(at) < text_.size() && set.contains(text_[at]);
  }
  [[nodiscard]] Int letter(std::int64_t at) const { return text_[at]; }
  static bool decide(const Bool& constant) { return constant.is_true(); }

 private:
  std::u32string_view text_;
};

/// Its answers are formulas.
class SymbolicSubject {
 public:
  SymbolicSubject(const Text& text, Int end) : text_(text), end_(std::move(end)) {}

  [[nodiscard]] const Int& end() const { return end_; }
  [[nodiscard]] Bool has(const Int& at) const { return at < end_; }
  [[nodiscard]] Bool has_one_of(const Int& at, const CharSet& set) const {
    const Bool is_inside = at >= 0 && has(at);
    return is_inside.is_false() ? is_inside : is_inside && set.contains(letter(at));
  }
  [[nodiscard]] Int letter(const Int& at) const { return text_[at]; }

 private:
  const Text& text_;
  Int end_;
};

/// The path forks at each question.
class ForkingSubject {
 public:
  ForkingSubject(Step& step, const SymbolicSubject& subject) : step_(step), subject_(subject) {}

  [[nodiscard]] bool has(std::int64_t at) const { return decide(subject_.has(at)); }
  [[nodiscard]] bool has_one_of(std::int64_t at, const CharSet& set) const {
    return decide(subject_.has_one_of(at, set));
  }
  [[nodiscard]] Int letter(std::int64_t at) const { return subject_.letter(at); }
  [[nodiscard]] bool decide(const Bool& condition) const { return step_.decide(condition); }

 private:
  Step& step_;
  const SymbolicSubject& subject_;
};

template <typename Subject, typename Position>
auto anchor_holds(const Expression& anchor, const Subject& subject, const Position& at)
    -> decltype(subject.has(at)) {
  const auto is_boundary = [&] {
    const auto before = subject.has_one_of(at - 1, CharSet::word(anchor.alphabet));
    const auto after = subject.has_one_of(at, CharSet::word(anchor.alphabet));
    return (before && !after) || (!before && after);
  };
  switch (anchor.anchor) {
    case Anchor::kStart:
      return at == 0;
    case Anchor::kLineStart:
      return at == 0 || subject.has_one_of(at - 1, CharSet::newline());
    case Anchor::kEnd:
      return !subject.has(at);
    case Anchor::kLastLineEnd:
      return !subject.has(at) ||
             (!subject.has(at + 1) && subject.has_one_of(at, CharSet::newline()));
    case Anchor::kLineEnd:
      return !subject.has(at) || subject.has_one_of(at, CharSet::newline());
    case Anchor::kBoundary:
      return is_boundary();
    case Anchor::kNonBoundary:
      return !is_boundary();
    case Anchor::kNonBoundaryOfSomeText:
      return subject.has(0) && !is_boundary();
  }
  return false;
}

}  // namespace everypath::sre
