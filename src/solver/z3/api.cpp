#include "solver/z3/api.h"

#include <vector>

#include "support/budget.h"

namespace everypath {
namespace {

std::vector<Z3_ast> handles_of(std::span<const Z3Expr> expressions) {
  return {expressions.begin(), expressions.end()};
}

unsigned count_of(std::span<const Z3Expr> expressions) {
  return static_cast<unsigned>(expressions.size());
}

}  // namespace

Z3Context::Z3Context() : raw_(LIBZ3(mk_context_rc)(nullptr)) {
  if (!raw_) throw LimitReached(Limit::kMemory);
  LIBZ3(set_error_handler)(raw_, nullptr);
}

Z3Context::~Z3Context() { LIBZ3(del_context)(raw_); }

void Z3Context::interrupt(Z3_solver solver) const {
  if (solver) {
    LIBZ3(solver_interrupt)(raw_, solver);
  } else {
    LIBZ3(interrupt)(raw_);
  }
}

void Z3Context::throw_if_failed() const {
  const Z3_error_code code = LIBZ3(get_error_code)(raw());
  if (code == Z3_MEMOUT_FAIL) throw LimitReached(Limit::kMemory);
  if (code != Z3_OK) throw Z3Error(LIBZ3(get_error_msg)(raw(), code));
}

Z3Expr Z3Context::join(Variadic function, std::span<const Z3Expr> operands) const {
  if (operands.size() == 1) return operands[0];
  return make(function, count_of(operands), handles_of(operands).data());
}

Z3Expr Z3Context::apply(const std::string& name, std::span<const Z3Expr> arguments,
                        const Z3Sort& range) const {
  std::vector<Z3_sort> domain;
  for (const Z3Expr& argument : arguments) domain.push_back(ask(LIBZ3(get_sort), argument));
  const auto function =
      make<Z3Function>(LIBZ3(mk_func_decl), ask(LIBZ3(mk_string_symbol), name.c_str()),
                       count_of(arguments), domain.data(), range);
  return make(LIBZ3(mk_app), function, count_of(arguments), handles_of(arguments).data());
}

Z3Expr Z3Context::for_all(std::span<const Z3Expr> variables, const Z3Expr& body,
                          std::span<const Z3Expr> trigger) const {
  std::vector<Z3_app> bound;
  for (const Z3Expr& variable : variables) bound.push_back(LIBZ3(to_app)(raw(), variable));
  Z3Pattern pattern;
  if (!trigger.empty()) {
    pattern = make<Z3Pattern>(LIBZ3(mk_pattern), count_of(trigger), handles_of(trigger).data());
  }
  Z3_pattern patterns = pattern;
  constexpr unsigned kWeight = 1;
  return make(LIBZ3(mk_forall_const), kWeight, count_of(variables), bound.data(),
              trigger.empty() ? 0U : 1U, &patterns, body);
}

}  // namespace everypath
