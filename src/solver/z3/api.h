#pragma once

// Ownership and error handling for Z3's C interface.

#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

#include "solver/z3/library.h"
#include "support/rc.h"

namespace everypath {

/// Z3 refused a call. The query that made it has no answer.
class Z3Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A counted reference to an object of Z3. It must not outlive its context.
template <typename Handle, auto kRetain, auto kRelease>
class Z3Ref {
 public:
  Z3Ref() = default;
  Z3Ref(Z3_context context, Handle handle) : context_(context), handle_(handle) {
    if (handle_) kRetain(context_, handle_);
  }
  Z3Ref(const Z3Ref& other) : Z3Ref(other.context_, other.handle_) {}
  Z3Ref(Z3Ref&& other) noexcept
      : context_(other.context_), handle_(std::exchange(other.handle_, nullptr)) {}
  Z3Ref& operator=(Z3Ref other) noexcept {
    std::swap(context_, other.context_);
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Z3Ref() {
    if (handle_) kRelease(context_, handle_);
  }

  operator Handle() const { return handle_; }  // NOLINT(google-explicit-constructor)

 private:
  Z3_context context_ = nullptr;
  Handle handle_ = nullptr;
};

template <typename Handle>
void retain_as_ast(Z3_context context, Handle handle) {
  LIBZ3(inc_ref)(context, reinterpret_cast<Z3_ast>(handle));
}
template <typename Handle>
void release_as_ast(Z3_context context, Handle handle) {
  LIBZ3(dec_ref)(context, reinterpret_cast<Z3_ast>(handle));
}
template <typename Handle>
using Z3AstRef = Z3Ref<Handle, retain_as_ast<Handle>, release_as_ast<Handle>>;

using Z3Expr = Z3AstRef<Z3_ast>;
using Z3Sort = Z3AstRef<Z3_sort>;
using Z3Function = Z3AstRef<Z3_func_decl>;
using Z3Pattern = Z3AstRef<Z3_pattern>;
using Z3Model = Z3Ref<Z3_model, LIBZ3(model_inc_ref), LIBZ3(model_dec_ref)>;
using Z3Params = Z3Ref<Z3_params, LIBZ3(params_inc_ref), LIBZ3(params_dec_ref)>;
using Z3Solver = Z3Ref<Z3_solver, LIBZ3(solver_inc_ref), LIBZ3(solver_dec_ref)>;

class Z3Context : public Counted {
 public:
  Z3Context();
  Z3Context(const Z3Context&) = delete;
  ~Z3Context() override;

  [[nodiscard]] Z3_context raw() const { return raw_; }

  /// Asks the check of a solver to stop, or else all work. Another thread may call it.
  void interrupt(Z3_solver solver) const;

  /// Calls a function of Z3 for its effect. Like all that follow, it throws if the call fails.
  template <typename Function, typename... Arguments>
  void call(Function function, const Arguments&... arguments) const {
    function(raw(), arguments...);
    throw_if_failed();
  }
  /// Calls a function of Z3 for a result that needs no owner.
  template <typename Function, typename... Arguments>
  auto ask(Function function, const Arguments&... arguments) const {
    auto result = function(raw(), arguments...);
    throw_if_failed();
    return result;
  }
  /// Calls a function of Z3 and owns its result.
  template <typename Result = Z3Expr, typename Function, typename... Arguments>
  Result make(Function function, const Arguments&... arguments) const {
    return Result(raw_, ask(function, arguments...));
  }

  using Variadic = Z3_ast (*)(Z3_context, unsigned, const Z3_ast*);
  [[nodiscard]] Z3Expr join(Variadic function, std::span<const Z3Expr> operands) const;
  [[nodiscard]] Z3Expr join(Variadic function, std::initializer_list<Z3Expr> operands) const {
    return join(function, std::span(operands.begin(), operands.size()));
  }
  /// The uninterpreted function of this name, whose domain is that of `arguments`, applied to them.
  [[nodiscard]] Z3Expr apply(const std::string& name, std::span<const Z3Expr> arguments,
                             const Z3Sort& range) const;
  /// `body` for all values of `variables`. The `trigger`, if any, guides instantiation.
  [[nodiscard]] Z3Expr for_all(std::span<const Z3Expr> variables, const Z3Expr& body,
                               std::span<const Z3Expr> trigger = {}) const;

  void throw_if_failed() const;

 private:
  Z3_context raw_;
};

}  // namespace everypath
