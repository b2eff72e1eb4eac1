#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace everypath {

template <typename Signature>
class FunctionRef;

/// A callback that does not outlive the call that it is passed to (C++26's `std::function_ref`).
template <typename Result, typename... Parameters>
class FunctionRef<Result(Parameters...)> {
 public:
  template <typename Callable>
    requires(!std::same_as<Callable, FunctionRef> &&
             std::is_invocable_r_v<Result, const Callable&, Parameters...>)
  FunctionRef(const Callable& callable)  // NOLINT(google-explicit-constructor)
      : callable_(&callable), invoke_([](const void* target, Parameters... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(std::forward<Parameters>(arguments)...);
        }) {}

  Result operator()(Parameters... arguments) const {
    return invoke_(callable_, std::forward<Parameters>(arguments)...);
  }

 private:
  const void* callable_;
  Result (*invoke_)(const void*, Parameters...);
};

}  // namespace everypath
