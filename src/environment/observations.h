#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <utility>

/// What an analysis has learned about the files around it. Whatever reads one on its behalf says so
/// here, and whatever remembers the answer says so again each time that it is used.
namespace everypath::environment {

/// A question, with its answer.
struct Observation {
  enum class Kind : std::uint8_t {
    kProjectFile,     // its text; `detail` is the path as results spell it
    kLibraryFile,     // its text
    kDataFile,        // its bytes
    kFileType,        // whether it is a file, a folder or absent
    kRealPath,        // where its links lead
    kNames,           // those in a folder that fit the pattern in `detail`
    kModule,          // what a folder has for the module in `detail`
    kGuess,           // the types for the parameter in `detail`, by all the evidence
    kExamples,        // the texts that the project passes to the function in `detail`
    kDistantUses,     // what other modules do to the name in `detail`
    kMissingPackage,  // a conclusion from other answers; `subject` is its name
    kBundle,          // the digest of many others: see `Bundles`
  };

  Kind kind = Kind::kProjectFile;
  std::string subject;  // a path
  std::string detail{};
  std::string answer{};

  friend auto operator<=>(const Observation&, const Observation&) = default;
};

using Observations = std::set<Observation>;

/// Collects the observations that are made while it lives. One around it gets them when it ends.
class Recording {
 public:
  /// `listener`, if any, hears of new ones at once.
  explicit Recording(std::function<void(const Observations&)> listener = {});
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording();

  [[nodiscard]] const Observations& observations() const { return observations_; }
  /// Puts others in their place, which must say as much.
  void replace(Observations observations) { observations_ = std::move(observations); }

 private:
  friend void observe_all(const Observations& observations);

  std::function<void(const Observations&)> listener_;
  Recording* outer_;
  Observations observations_;
};

/// Adds to the innermost `Recording`, if there is one.
void observe(const Observation& observation);
void observe_all(const Observations& observations);

}  // namespace everypath::environment
