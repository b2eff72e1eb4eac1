#pragma once

#include <optional>
#include <string>

#include "analysis/tests/lasting_changes.h"
#include "analysis/tests/test_imports.h"
#include "result/common.h"

namespace everypath {

/// Finds out what a test can assert of a value. Each assertion is tried on the machine first.
class Expectations {
 public:
  Expectations(Session& session, const Subject& subject, TestImports& imports,
               LastingChanges& changes)
      : session_(session), subject_(subject), imports_(imports), changes_(changes) {}

  /// A literal for `expression`, or else for each of its attributes.
  result::Bindings of(const State& state, const std::string& expression, const Value& value);
  /// For a value that has no literal: what an iterator yields, or the text of an object. The first
  /// uses the value up.
  std::optional<result::Binding> view_of(const State& state, const std::string& expression,
                                         const Value& value);

 private:
  void observe(const State& state, const std::string& expression, const Value& value,
               unsigned depth, result::Bindings& observed);
  /// Source that compares equal to the value, or an empty text.
  std::string literal_for(const State& state, const Value& value);
  std::string equal_literal(const State& state, const Value& value, const Value& shown);
  std::string equal_construction(const State& state, const Value& value);
  bool equals(const State& state, const std::string& source, std::vector<NamedValue> variables);
  /// Unbound unless the action returns, as it surely does in CPython too.
  Value compute(State& state, Action action);

  Session& session_;
  const Subject& subject_;
  TestImports& imports_;
  LastingChanges& changes_;
};

}  // namespace everypath
