#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "ir/code.h"
#include "model/classes/attribute_cache.h"
#include "model/name.h"
#include "model/value.h"
#include "support/span.h"

namespace everypath {

struct Frame;

/// Lowered code with its constants and names in the form that one machine computes with.
struct Routine {
  /// Where the last search for a global ended. It holds for any module with the same names.
  struct GlobalCache {
    std::uint64_t layout = 0;
    std::uint64_t builtins_layout = 0;
    std::uint32_t position = ir::kAbsent;  // if it is absent, the name means `builtin`
    Value builtin;                         // or the function of a kRuntime
  };
  /// The inline caches for one name.
  struct Caches {
    GlobalCache global;
    AttributeCache attribute;
  };

  explicit Routine(const ir::Code& lowered);
  Routine(const Routine&) = delete;
  Routine& operator=(const Routine&) = delete;
  ~Routine();
  void prepare() const;

  [[nodiscard]] bool is_project() const { return provenance == Provenance::kProject; }
  [[nodiscard]] bool is_model() const { return provenance == Provenance::kModel; }

  const ir::Code* code;
  Provenance provenance;
  /// Whether a call with exactly one positional argument for each parameter needs no binding.
  bool is_plain;
  // A routine is made with its function, and these only when that is first called.
  mutable bool is_prepared = false;
  mutable const ir::Instruction* instructions = nullptr;  // the code's, or those of a mutant of it
  mutable std::vector<Value> constants;
  mutable std::vector<Name> names;
  mutable std::vector<Caches> caches;  // one for each name
  mutable Rc<Frame> spare_frame;       // an empty one, for the next call
};

Value value_of_constant(const ir::Constant& constant);

/// A place in the program.
struct Location {
  const ir::Code* code = nullptr;  // null if there is no such place
  Span span;

  friend auto operator<=>(const Location&, const Location&) = default;
};

/// Makes each routine once.
class Linker {
 public:
  const Routine& link(const ir::Code& code);
  /// For code that is about to be freed, with all that is nested in it.
  void unlink(const ir::Code& code);

 private:
  std::unordered_map<const ir::Code*, std::unique_ptr<Routine>> routines_;
};

}  // namespace everypath
