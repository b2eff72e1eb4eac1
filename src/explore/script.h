#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "model/value.h"

namespace everypath {

/// One thing that an analysis has each path do, such as making an input or calling the function.
struct Stage {
  enum class OnException : std::uint8_t {
    kEnd,      // the path ends with it
    kExclude,  // the path is not wanted
    kKeep,     // the stage's result is a pair: whether it raised, and what it raised or returned
  };

  /// An `Action` of the machine.
  std::function<Value()> action;
  OnException on_exception = OnException::kEnd;
  /// Whether this runs the program itself: only then do observers and verifiers take part.
  bool is_program = false;
};

/// The stages of a path, in order. The result of stage `i` is kept in `State::anchors[i]`, and a
/// path returns with the result of the last.
class Script {
 public:
  /// Gives the stage's index.
  std::size_t add(Stage stage) {
    stages_.push_back(std::move(stage));
    return stages_.size() - 1;
  }
  [[nodiscard]] const Stage& operator[](std::size_t index) const { return stages_[index]; }
  [[nodiscard]] std::size_t size() const { return stages_.size(); }

 private:
  std::vector<Stage> stages_;
};

}  // namespace everypath
