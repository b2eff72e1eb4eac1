#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "analysis/sources/workspace.h"

namespace everypath {

/// A function or method that a target can name, by the real path of its file and its `def`.
struct DefinitionPlace {
  std::filesystem::path file;
  std::uint32_t line = 0;

  friend auto operator<=>(const DefinitionPlace&, const DefinitionPlace&) = default;
};

/// What the project does with a private function, as far as names tell.
struct Uses {
  std::set<DefinitionPlace> callers;  // there may be more here than really call it
  bool is_called = false;
  bool is_called_on_others = false;  // as a method of an object that is not the caller's own
  bool escapes = false;              // so that it may be called from elsewhere too
};

/// Finds where private names are mentioned, in a package or among a folder's modules.
class MentionIndex {
 public:
  /// `root` is what `root_of` gives.
  MentionIndex(const std::filesystem::path& root, const Workspace& workspace);

  /// The outermost package around a file, or else its folder.
  static std::filesystem::path root_of(const std::filesystem::path& file);

  /// It is never called if it is not private, has a contract or takes nothing.
  Uses uses_of(const DefinitionPlace& place);

 private:
  struct Mention {
    enum class Form : std::uint8_t { kName, kAttribute, kImport, kIndirect };
    Form form = Form::kName;
    bool is_call = false;
    bool is_postponed = false;  // it stands in an inner function, which may outlive the call
    bool is_consumed = false;   // what the call gives is run to its end, or dropped, there
    std::uint32_t caller = 0;   // the line of the `def` around it; 0 if there is none
    bool is_on_self = false;    // an attribute of `self`, `cls` or `super()`
    bool is_excused = false;    // the caller may be proved although the call raises
  };
  struct PrivateFunction {
    std::string name;
    std::string owner;  // the outermost class around it; empty unless it is a method
    bool is_property = false;
    bool is_resumable = false;
    bool has_unknown_decorator = false;
  };
  struct File {
    std::multimap<std::string, Mention> mentions;
    std::map<std::uint32_t, PrivateFunction> functions;
    std::set<std::string> prefixes;  // strings from which a name may be put together
    std::set<std::string> stems;     // those that may lead to a function of another file
    std::set<std::string> imported;  // the names that are sure to be defined once it is imported
    bool is_readable = true;
  };
  class Collector;

  void index(const std::filesystem::path& file);
  const File& parsed(const std::filesystem::path& file);
  bool may_be_put_together(const std::string& name, const File& home);
  void add_uses(const std::filesystem::path& path, const DefinitionPlace& place,
                const PrivateFunction& function, Uses& uses);

  const Workspace& workspace_;
  std::map<std::string, std::set<std::filesystem::path>, std::less<>> files_by_word_;
  std::map<std::filesystem::path, File> files_;
};

}  // namespace everypath
