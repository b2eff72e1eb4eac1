#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/session.h"

namespace everypath {

/// Where an annotation was written.
struct AnnotationScope {
  Value module;
  Value owner;                       // the class that has it, if any
  const ir::Code* method = nullptr;  // whose parameter it annotates,
  std::string_view field;            // or else the field
  Value function = {};               // that has the code `method`, if it is known
};

/// The texts of the options of `A | B`, `Union[A, B]` or `Optional[A]`; none for any other text.
std::vector<std::string> options_written_in(std::string_view annotation);

/// Gives the names in annotations the meaning that a type checker gives them: in the class and the
/// module that wrote them, under `if TYPE_CHECKING:`, and in the module's `.pyi` file.
class AnnotationScopes {
 public:
  explicit AnnotationScopes(Session& session) : session_(session), machine_(session.machine) {}

  /// Unbound if it does not evaluate, and then `why` says so.
  Value evaluate(std::string_view text, const AnnotationScope& scope, std::string& why);
  /// The same function in the `.pyi` file of its module, or null.
  [[nodiscard]] const ir::Code* stub_of(const ir::Code& function) const;
  /// The modules that were made on the way, which the state must keep alive.
  [[nodiscard]] std::vector<Value> modules() const;

 private:
  /// A module as a type checker sees it.
  struct CheckedModule {
    Value module;  // a copy of the real one, which gets the further names
    std::multimap<std::string, std::string, std::less<>> statements;  // by a name that each binds
  };

  [[nodiscard]] const LoadedFile* stub_file(const ir::Module& code) const;
  /// The types that an annotation takes from its class. One that is in doubt is unbound.
  std::vector<NamedValue> names_from_class(const AnnotationScope& scope);
  /// Those of a generic function, and of the generic class around it.
  void add_type_parameters(const AnnotationScope& scope, std::vector<NamedValue>& names);
  CheckedModule& checked_module(const Value& module);
  /// Binds each global that `code` needs and the module lacks, where that can be done.
  void provide_names(const ir::Code& code, CheckedModule& checked);
  void borrow(const std::string& name, CheckedModule& checked);
  void run_statements(const ir::Code& code, const Value& module);
  [[nodiscard]] bool lacks(const Value& module, const std::string& name) const;

  Session& session_;
  Machine& machine_;
  std::map<const ir::Module*, CheckedModule> checked_;
  std::set<std::string> borrowing_;
};

}  // namespace everypath
