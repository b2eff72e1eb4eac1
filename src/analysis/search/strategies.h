#pragma once

#include <cstddef>
#include <optional>
#include <random>

#include "analysis/search/portfolio.h"
#include "analysis/search/searcher.h"
#include "analysis/search/weights.h"

namespace everypath {

/// What the strategies of one search share.
struct SearchSetting {
  Session& session;
  const Subject& subject;
  ProblemMaker make_problem;
  const Weights& weights;
};

/// Tells whether the paths of a search depend on any sequence or table of the input.
class LengthWatch {
 public:
  void see(const State& state);
  [[nodiscard]] bool has_seen_one() const { return has_seen_one_; }
  [[nodiscard]] bool has_looked_in_vain() const {
    return !has_seen_one_ && paths_ >= kPathsOfAGlance;
  }

 private:
  static constexpr std::uint64_t kPathsOfAGlance = 128;

  Path seen_;
  std::uint64_t paths_ = 0;
  bool has_seen_one_ = false;
};

/// The paths of all inputs, under bounds that double. If they run out, that is a proof.
class AllInputs final : public Strategy {
 public:
  explicit AllInputs(const SearchSetting& setting)
      : searcher(setting.session, setting.subject, setting.make_problem({}),
                 setting.weights.order) {}

  [[nodiscard]] bool has_work() const override { return !searcher.paths().is_done(); }
  void advance() override;

  Searcher searcher;
  LengthWatch lengths;
  bool has_met_quantifier = false;
  bool has_solver_given_up = false;

 private:
  Path seen_;
};

/// The paths of inputs whose sequences are short, so that their queries are cheap.
class ShortInputs final : public Strategy {
 public:
  ShortInputs(const SearchSetting& setting, const AllInputs& all);

  /// Whether some input has a length.
  [[nodiscard]] bool applies() const { return searcher_.has_value(); }
  [[nodiscard]] bool has_work() const override;
  void advance() override;

 private:
  void begin(std::size_t stage);

  const SearchSetting& setting_;
  const AllInputs& all_;
  std::optional<Searcher> searcher_;
  LengthWatch lengths_;    // without any, its paths only repeat those of all inputs
  std::size_t stage_ = 0;  // in `Weights::short_lengths`
};

/// Concrete runs, which get through long loops: of random inputs, and of those that lead to a path
/// that was cut.
class Probes final : public Strategy {
 public:
  Probes(const SearchSetting& setting, AllInputs& all)
      : setting_(setting), all_(all), random_(setting.session.options.seed) {}

  [[nodiscard]] unsigned count() const { return count_; }
  [[nodiscard]] bool has_work() const override;
  void advance() override;

 private:
  void probe();

  const SearchSetting& setting_;
  AllInputs& all_;
  std::optional<Searcher> pinned_;
  std::mt19937_64 random_;
  unsigned count_ = 0;
};

}  // namespace everypath
