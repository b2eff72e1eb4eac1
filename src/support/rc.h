#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

namespace everypath {

/// Base of what `Rc` points to. The count is not atomic: nothing counted crosses threads.
class Counted {
 public:
  Counted() = default;
  Counted(const Counted& /*original*/) {}
  Counted& operator=(const Counted&) = delete;
  virtual ~Counted() = default;

  [[nodiscard]] bool is_shared() const { return references_ > 1; }
  void retain() const { ++references_; }
  void release() const {
    if (--references_ == 0) destroy();
  }

 private:
  /// Deletes without deep recursion, however long the chain that hangs on this object.
  void destroy() const;

  mutable std::uint32_t references_ = 0;
};

/// A shared pointer of one word, which can tell when it is the only owner.
template <typename T>
class Rc {
 public:
  Rc() = default;
  explicit Rc(T* target) : target_(target) {
    if (target_) target_->retain();
  }
  Rc(const Rc& other) : Rc(other.target_) {}
  Rc(Rc&& other) noexcept : target_(std::exchange(other.target_, nullptr)) {}
  template <typename U>
    requires std::convertible_to<U*, T*>
  Rc(const Rc<U>& other) : Rc(other.get()) {}  // NOLINT(google-explicit-constructor)
  Rc& operator=(Rc other) noexcept {
    std::swap(target_, other.target_);
    return *this;
  }
  ~Rc() {
    if (target_) target_->release();
  }

  [[nodiscard]] T* get() const { return target_; }
  T* operator->() const { return target_; }
  T& operator*() const { return *target_; }
  explicit operator bool() const { return target_ != nullptr; }
  friend bool operator==(const Rc& left, const Rc& right) { return left.target_ == right.target_; }

  /// Copy on write: the target, copied first if anyone else can see it.
  T& edit() {
    if (target_->is_shared()) *this = Rc(new T(*target_));
    return *target_;
  }

 private:
  T* target_ = nullptr;
};

template <typename T, typename... Arguments>
Rc<T> make_rc(Arguments&&... arguments) {
  return Rc<T>(new T(std::forward<Arguments>(arguments)...));
}

}  // namespace everypath
