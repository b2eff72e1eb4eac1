#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/session.h"
#include "analysis/subject/subject.h"
#include "result/tests.h"

namespace everypath {

/// What runs do to the data of the project's modules, which the next test would see.
class LastingChanges {
 public:
  LastingChanges(Session& session, const Subject& subject) : session_(session), subject_(subject) {}

  /// What a test must save and put back to get from `after` to `before`. Nothing if it cannot,
  /// as when an iterator has moved on.
  std::optional<std::vector<result::Restoration>> between(const State& before, const State& after);

 private:
  /// How a test gets to an object: from the module in `file`, by `steps` such as `.table[0]`.
  struct Route {
    std::string file;
    std::string steps;
    unsigned depth = 0;
    Value object;
    Value whole;  // the instance that it is an unnamed part of, if any
  };
  class Mapper;

  bool add_restorations(const Route& route, const State& before, const State& after,
                        std::vector<result::Restoration>& found);

  Session& session_;
  const Subject& subject_;
  std::optional<std::map<Ref, Route>> routes_;  // made when a run first changes anything
};

}  // namespace everypath
