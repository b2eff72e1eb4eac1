#pragma once

#include <string>

#include "analysis/triage/failing_call.h"

namespace everypath {

/// What the call is given, apart from constants and defaults.
struct Ingredients {
  bool has_data = false;
  bool has_integer = false;
  bool has_text = false;
  bool has_only_text = true;
  bool has_option = false;
  bool has_container_as_option = false;
  bool has_library_object = false;
  bool has_hand_built_object = false;
  bool has_hand_built_argument = false;
  bool has_container = false;  // anywhere but in the outside world
  bool has_earlier_calls = false;
};

/// The edge values that the failure needs: it goes away if an ordinary value takes their place. A
/// search ends at `0` and `''` whether they matter or not.
struct Needs {
  bool empty_argument = false;
  bool empty_text = false;            // as such an argument
  bool zero_or_less = false;          // in any argument
  bool zero_beside_the_data = false;  // in any but the first
  bool negative_beside_the_data = false;
  bool empty_item = false;
  bool edge_in_an_option = false;
  bool empty_container_in_an_object = false;
  bool other_edge_in_an_object = false;
  bool unlikely_draw = false;
};

/// What the function does with inputs that differ from the failing one in one part.
struct Neighbours {
  bool copes = false;            // it returns, or refuses on purpose, on another argument
  bool copes_with_junk = false;  // on every senseless text that stands for one argument
  bool answers_junk = false;     // and it even returns, where that is the only text
  bool works_on_other_outside_data = false;
  bool ends_otherwise = false;           // in any way but this failure
  std::string refusal;                   // an exception that it raises on purpose
  bool refuses_in_the_same_way = false;  // by a class that covers the failure's
};

struct Observations {
  Ingredients given;
  Needs needs;
  Neighbours neighbours;
};

/// Makes a bounded number of concrete runs, which do not count as the session's effort.
Observations experiment_on(const FailingCall& call);

}  // namespace everypath
