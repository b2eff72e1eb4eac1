#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/python_version.h"

/// What an edit can have touched, as far as names tell. Nothing here runs the program.
namespace everypath::changes {

/// What one piece of a program can leave for another.
struct Symbol {
  enum class Kind : std::uint8_t {
    kGlobal,     // of the module `holder`, which is the last part of its dotted name
    kAttribute,  // of any object
    kMember,     // an attribute of `self` in the class `holder`; in any class, if that is empty
    kSetter,     // what an assignment to that attribute of `self` runs
    kInstances,  // the objects that the methods of a class with that name can get as `self`
    kCall,       // that a function with that name is called, for what it changes
    kDataFile,
  };

  Kind kind = Kind::kGlobal;
  std::string name;
  std::string holder{};

  friend auto operator<=>(const Symbol&, const Symbol&) = default;
};

using Symbols = std::set<Symbol>;

/// A function, a method, or a statement outside them.
struct Unit {
  std::string name;        // such as `Cart.add`, or else the first that it binds
  std::uint32_t line = 0;  // of its `def`; 0 for a statement
  /// Two units with the same identity do the same, if what they use does. Layout is no part of it.
  std::string identity;
  Symbols uses;
  Symbols defines;
  Symbols mutates;
  /// What it mutates as a constructor, for code that does not name the class. Only an edit of its
  /// own goes so far.
  Symbols initializes;
  Symbols calls;  // of the kind `kCall`, whose effects an edit of this unit can change
  std::set<std::string> defaults;  // of a function's parameters, as `name=value`
  Symbols uses_of_defaults;
  /// Of a method that a base class or `getattr` may call: what it touches if no code names it.
  Symbols hidden_callers;
  /// What is imported and used as a value, by its last name. A module may then be any object.
  std::set<std::string> held;
};

struct Outline {
  std::vector<Unit> units;
  std::multimap<std::string, std::string> bases;  // of each class, by their last names
  std::set<std::string> classes;
  std::set<std::string> starred;  // the modules of `from ... import *`
  /// What is imported, by its last name, and another name under which code can get at it.
  std::multimap<std::string, std::string> renamed;
  /// The statements that may change any function: `raise`, `match`, and imports from `__future__`.
  std::set<std::string> sweeping;
  std::set<std::string> held;  // those of its units
};

/// The name of a file's module in a `Symbol`.
std::string module_of(const std::string& path);

/// Absent where the bytes cannot be parsed as Python or minipy.
std::optional<Outline> outline_of(const std::string& path, std::string_view bytes,
                                  PythonVersion python);

}  // namespace everypath::changes
