#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/diff/function_pair.h"
#include "analysis/subject/trial.h"
#include "explore/search.h"
#include "model/symbolic/symbolic_input.h"

namespace everypath {

inline constexpr std::string_view kBothPreconditions = "the inputs meet both preconditions";

/// The list of what a function's generator had yielded when `exception` ended it. Else an empty
/// one.
Value yielded_before(Machine& machine, const Value& exception);

/// A script that calls one function and then the other, each on its own copy of the same inputs.
/// It returns whether they agree in their results, exception classes and arguments afterwards.
class ProductProgram {
 public:
  /// On symbolic inputs. With `longest`, no sequence or table in them is longer.
  ProductProgram(Session& session, const FunctionPair& pair, std::optional<std::int64_t> longest);
  /// On a literal for each input.
  ProductProgram(Session& session, const FunctionPair& pair, const Trial& first,
                 const Trial& second);
  ProductProgram(const ProductProgram&) = delete;
  ProductProgram& operator=(const ProductProgram&) = delete;

  [[nodiscard]] const Script& script() const { return script_; }
  [[nodiscard]] const std::vector<const SymbolicInput*>& roots() const { return roots_; }
  /// The same for the second function, whose objects are of its own classes.
  [[nodiscard]] const std::vector<const SymbolicInput*>& twins() const { return twins_; }
  [[nodiscard]] State start() const;
  /// The stage that runs the first function.
  [[nodiscard]] std::size_t first_call() const { return first_call_; }
  /// Makes a state that has stopped inside the first function go on with the second.
  [[nodiscard]] static State without_first_outcome(State state);

  /// Whether the path got through both calls and the comparison.
  [[nodiscard]] static bool is_decided(const Leaf& leaf) {
    return leaf.ending.is(Ending::Kind::kReturn);
  }
  [[nodiscard]] static bool differs(const Leaf& leaf) {
    return is_decided(leaf) && leaf.ending.value.as_bool().is_false();
  }
  /// Adds what the path rests on.
  static void add_assumptions(const Leaf& leaf, std::set<std::string>& assumptions);

 private:
  /// The stages of one function.
  struct Side {
    std::size_t inputs = 0;
    std::size_t call = 0;
  };
  using InputStage = FunctionRef<Stage(const Subject&, std::size_t position)>;

  void write_script(InputStage input_stage);
  Side add_side(const Subject& subject, InputStage input_stage);
  void add_leading_asserts(const Subject& subject, std::size_t call);
  Value switch_imports();
  Value compare(const Side& first, const Side& second);

  Session& session_;
  const FunctionPair& pair_;
  Script script_;
  std::vector<const SymbolicInput*> roots_;
  std::vector<const SymbolicInput*> twins_;
  std::size_t first_call_ = 0;
};

}  // namespace everypath
