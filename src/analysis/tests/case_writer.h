#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/tests/candidate.h"
#include "analysis/tests/expectations.h"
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
  [[nodiscard]] std::size_t passed_count() const;
  bool lacks_the_method(const ConcreteRun& run);
  void write_inputs(const Candidate& candidate, result::TestCase& test);
  void observe_arguments(const Candidate& candidate, const ConcreteRun& run,
                         result::Bindings& afterwards);
  void observe_result(const ConcreteRun& run, result::TestCase& test);

  Session& session_;
  const Subject& subject_;
  result::Tests& report_;
  LastingChanges changes_;
  TestImports imports_;
  Expectations expectations_;
  std::size_t first_passed_ = 0;  // a test passes no `cls`, and no `self` to a constructor
};

}  // namespace everypath
