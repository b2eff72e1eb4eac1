#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <utility>

#include "analysis/fuzzing/fuzzer.h"
#include "analysis/search/strategies.h"

namespace everypath {

/// Once the fuzzer has stalled, this follows its runs symbolically, one a turn, and asks the solver
/// for the nearest input that takes a side which no run has taken. The fuzzer goes on from there.
class StuckBranches final : public Strategy {
 public:
  StuckBranches(const SearchSetting& setting, fuzzing::Fuzzer& fuzzer)
      : setting_(setting), fuzzer_(fuzzer) {}

  [[nodiscard]] bool has_work() const override;
  void advance() override;

 private:
  [[nodiscard]] bool is_worth_solving(const State& other_side);

  const SearchSetting& setting_;
  fuzzing::Fuzzer& fuzzer_;
  std::unique_ptr<SearchProblem> problem_;
  std::map<std::pair<const ir::Code*, ir::Address>, unsigned> attempts_;
};

}  // namespace everypath
