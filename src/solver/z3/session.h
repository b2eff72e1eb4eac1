#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/answer.h"
#include "solver/z3/int_encoder.h"
#include "solver/z3/model_reader.h"
#include "solver/z3/runner.h"

namespace everypath {

struct SessionOptions {
  IntEncoding encoding;
  /// If positive, each binder with a range is expanded to this many items, and only models in
  /// which no range is longer are sought.
  std::int64_t expansion = 0;
  /// Tells which ranges need a longer expansion, or a shorter one.
  BoundsOf bounds;
  /// Whether Z3 preprocesses the query and picks a procedure for it. That is slow to start.
  bool uses_tactics = false;
};

/// One solver of Z3, on mathematical integers. It keeps the facts of the last query, so a query
/// that begins with the same ones costs only the rest.
class Z3Session {
 public:
  Z3Session(const Z3Context& z3, Z3Runner& runner, SessionOptions options);

  /// Each call of Z3 may do `work` units. A model that Z3 finds is checked before it is returned.
  Answer decide(std::span<const Bool> facts, unsigned work);
  /// Whether Z3 was stopped in the middle of its work. The session must not be used then.
  [[nodiscard]] bool is_spoiled() const { return is_spoiled_; }

 private:
  struct Scope {
    Bool fact;
    std::size_t translations = 0;
    std::size_t sums = 0;
  };

  void keep_only_prefix(std::span<const Bool> facts);
  void push(const Bool& fact);
  /// Asserts the condition, with the lemmas about each term in it that is new.
  void add(const Bool& condition, bool unfolds_sums);
  void add_lemmas(const Term& term, bool unfolds_sums);
  void add_sum_lemmas(const Term& sum, bool unfolds);
  void expand_binders();
  Satisfiability check();
  Answer search(std::span<const Bool> facts);
  /// Corrects the tables where the model has them wrong. Returns whether it added anything.
  bool refine_tables(const ModelReader& model, bool is_first_time);

  const Z3Context& z3_;
  Z3Runner& runner_;
  SessionOptions options_;
  IntEncoder encoder_;
  Z3Solver solver_;
  unsigned work_ = 0;
  bool is_spoiled_ = false;
  std::vector<Scope> scopes_;
  std::vector<Term> sums_;
  /// That no expanded range is longer than its expansion.
  std::vector<Bool> length_limits_;
};

}  // namespace everypath
