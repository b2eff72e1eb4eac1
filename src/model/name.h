#pragma once

#include <cstdint>
#include <string_view>

namespace everypath {

/// An identifier that compares fast. It borrows its text: from a literal, from lowered code, or
/// from `Step::intern`.
class Name {
 public:
  constexpr Name() = default;
  constexpr explicit Name(std::string_view text) : text_(text) {
    for (const char letter : text) hash_ = (hash_ ^ static_cast<unsigned char>(letter)) * kPrime;
  }
  consteval Name(const char* text)  // NOLINT(google-explicit-constructor)
      : Name(std::string_view(text)) {}

  [[nodiscard]] constexpr std::string_view text() const { return text_; }
  [[nodiscard]] constexpr std::uint64_t hash() const { return hash_; }

  friend constexpr bool operator==(const Name& left, const Name& right) {
    return left.hash_ == right.hash_ && left.text_ == right.text_;
  }

 private:
  static constexpr std::uint64_t kPrime = 0x100000001b3;  // FNV-1a

  std::string_view text_;
  std::uint64_t hash_ = 0xcbf29ce484222325;
};

}  // namespace everypath
