#pragma once

#include <optional>
#include <utility>

#include "solver/path.h"
#include "solver/solver.h"
#include "term/term.h"

namespace everypath::unparse {

/// What holds wherever the expression that is being written gets evaluated.
class Knowledge {
 public:
  /// Adds a fact for its lifetime. Facts that are learnt meanwhile end with it.
  class Assuming {
   public:
    Assuming(Knowledge& knowledge, const Bool& fact)
        : knowledge_(knowledge), before_(knowledge.path_) {
      knowledge.learn(fact);
    }
    Assuming(const Assuming&) = delete;
    Assuming& operator=(const Assuming&) = delete;
    ~Assuming() { knowledge_.path_ = std::move(before_); }

   private:
    Knowledge& knowledge_;
    Path before_;
  };

  Knowledge(Solver& solver, Path path) : solver_(solver), path_(std::move(path)) {}

  void learn(const Bool& fact) { path_ = path_.with(fact); }
  /// The value of `condition`, if that is plain to see.
  [[nodiscard]] std::optional<bool> known(const Bool& condition) const;
  /// It may miss a truth, as it does once time has run out.
  [[nodiscard]] bool entails(const Bool& condition) const;

 private:
  Solver& solver_;
  Path path_;
};

}  // namespace everypath::unparse
