#pragma once

#include <cstdint>
#include <vector>

#include "analysis/subject/trial.h"

namespace everypath {

/// A number, a text or a container in a trial, and who would choose it in a real program.
struct Part {
  enum class Role : std::uint8_t {
    kMain,      // the first argument, which is most likely to be data
    kArgument,  // another that must be given
    kItem,      // in a container among those
    kField,     // of a record among those
    kOption,    // in place of a default
    kSetUp,     // given to a constructor, or to an earlier call
    kWorld,     // what a file, the environment or a random draw gives
  };

  [[nodiscard]] bool is_given_as_data() const { return role <= Role::kField; }

  Witness* value = nullptr;
  Role role = Role::kArgument;
  bool is_component = false;  // of a value from the library, such as the hour of a time
};

struct Anatomy {
  std::vector<Part> parts;  // a container comes before its items
  /// Of a class of the project with a constructor of its own, so that no declaration says which
  /// instances are meant to exist.
  bool has_hand_built_object = false;
  bool has_hand_built_argument = false;  // besides the object whose method is called
};

/// The parts point into the trial. Flags and other constants are none.
Anatomy anatomy_of(Session& session, const Subject& subject, Trial& trial);

}  // namespace everypath
