#pragma once

#include <set>
#include <string>
#include <string_view>

#include "ir/code.h"
#include "machine/machine.h"

namespace everypath {

/// The exceptions that are part of a function's job, by the last part of their classes' names.
class Announcements {
 public:
  Announcements() = default;
  /// Those that its docstring announces, those by which it answers as a special method, and for a
  /// constructor those that the docstring of the class `owner` announces.
  Announcements(Machine& machine, const ir::Code& code, const Value& owner);

  [[nodiscard]] bool cover(Machine& machine, const Value& exception) const;
  [[nodiscard]] const std::set<std::string, std::less<>>& names() const { return names_; }

 private:
  std::set<std::string, std::less<>> names_;
};

/// The names that a docstring says are raised: in Google's, NumPy's or Sphinx's form, in a plain
/// sentence, or in a doctest's traceback.
std::set<std::string, std::less<>> announced_in(std::string_view docstring);

/// Whether it names a special method that answers by an exception, as `__getitem__` does.
bool answers_by_raising(std::string_view name);

}  // namespace everypath
