#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/tests/lasting_changes.h"
#include "analysis/tests/selection.h"
#include "model/notation.h"
#include "result/tests.h"

namespace everypath {

/// Turns concrete runs into test cases: what pytest must pass, and what it can then assert.
class CaseWriter {
 public:
  /// Fills in how the subject is called.
  CaseWriter(Session& session, const Subject& subject, result::Tests& report);

  /// Adds a case for a run that has returned or raised, with the imports that it needs; or else
  /// says why no test can repeat it.
  std::optional<std::string> add(const Candidate& candidate);

 private:
  void describe_call();
  [[nodiscard]] bool is_constructor() const;
  std::optional<std::string> add(const Candidate& candidate, const ConcreteRun& run);
  void write_inputs(const Candidate& candidate, const ConcreteRun& run, result::TestCase& test);
  /// The literal of `shown`, if it compares equal to the value; else empty.
  std::string equal_literal(const State& state, const Value& value, const Value& shown);
  /// Adds literals for `expression`, or else for its attributes.
  void observe(const State& state, const std::string& expression, const Value& value,
               unsigned depth, result::Bindings& observed);
  void observe_arguments(const ConcreteRun& run, result::Bindings& afterwards);
  void observe_result(const ConcreteRun& run, result::TestCase& test);
  std::string exception_class(const State& state, const Value& type);

  /// Nothing if no import can reach it.
  std::optional<ImportedName> name_of(const State& state, const Value& value);
  /// What the test file calls it.
  std::string import_name(const ImportedName& name);
  /// The same with a name for it. False if that is taken.
  bool import_as(const ImportedName& name, const std::string& local);

  Session& session_;
  const Subject& subject_;
  result::Tests& report_;
  LastingChanges changes_;
  std::size_t first_passed_ = 0;  // a test passes no `cls`, and no `self` to a constructor
};

}  // namespace everypath
