#include "analysis/subject/reproducers/essentials.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace everypath {
namespace {

/// An argument that overrides a default.
struct Option {
  Witness* value;
  SymbolicTypeRef fallback;

  void reset() const { *value = Witness{fallback, fallback->value}; }
};

/// The outer ones come first.
void add_options(Witness& value, const SymbolicTypeRef& fallback, std::vector<Option>& options) {
  if (fallback && value.type != fallback) options.push_back({&value, fallback});
  const std::vector<SymbolicTypeRef>& inner = value.type->fallbacks;
  for (std::size_t at = 0; at < value.parts.size(); ++at)
    add_options(value.parts[at], at < inner.size() ? inner[at] : SymbolicTypeRef(), options);
}

std::vector<Option> options_of(const Subject& subject, Trial& trial) {
  std::vector<Option> options;
  for (std::size_t at = 0; at < trial.inputs.size(); ++at) {
    const bool is_shared = trial.same_as[at] || std::ranges::count(trial.same_as, at) > 0;
    add_options(trial.inputs[at], is_shared ? SymbolicTypeRef() : subject.inputs[at].fallback,
                options);
  }
  for (Witness& history : trial.histories) add_options(history, {}, options);
  return options;
}

}  // namespace

void keep_essentials(const Subject& subject, Trial& trial,
                     FunctionRef<bool(const Trial&)> still_fails) {
  const auto try_change = [&](const auto& change) {
    Trial simpler = trial;
    change(simpler);
    const bool is_kept = still_fails(simpler);
    if (is_kept) trial = std::move(simpler);
    return is_kept;
  };
  for (std::size_t history = 0; history < trial.histories.size(); ++history) {
    // Two calls may undo each other, so that neither can go alone.
    if (trial.histories[history].parts.size() > 1)
      try_change([&](Trial& simpler) { simpler.histories[history].parts.clear(); });
    for (auto at = std::ssize(trial.histories[history].parts); at-- > 0;) {
      try_change([&](Trial& simpler) {
        std::vector<Witness>& calls = simpler.histories[history].parts;
        calls.erase(calls.begin() + at);
      });
    }
  }
  for (std::size_t at = 0; at < options_of(subject, trial).size();) {
    if (!try_change([&](Trial& simpler) { options_of(subject, simpler)[at].reset(); })) ++at;
  }
}

}  // namespace everypath
