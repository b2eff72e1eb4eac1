#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/session.h"
#include "analysis/subject/subject.h"
#include "model/symbolic/notation.h"
#include "result/tests.h"

namespace everypath {

/// The names that the cases of one function need.
class TestImports {
 public:
  TestImports(Session& session, const Subject& subject, std::vector<result::Import>& imports)
      : session_(session), subject_(subject), imports_(imports) {}

  /// Nothing if no import can reach it.
  std::optional<ImportedName> name_of(const State& state, const Value& value);
  /// What the test file calls it.
  std::string import_name(const ImportedName& name);
  /// The same with a name for it. False if that is taken.
  bool import_as(const ImportedName& name, const std::string& local);
  /// The class, or its nearest ancestor that a test can name.
  std::string exception_class(const State& state, const Value& type);

 private:
  Session& session_;
  const Subject& subject_;
  std::vector<result::Import>& imports_;
};

}  // namespace everypath
