#pragma once

#include <map>
#include <memory>

#include "ir/code.h"
#include "ir/snippet.h"
#include "support/python_version.h"

namespace everypath {

/// Compiles each text that programs hand to `compile`, `exec` and `eval`, once.
class Snippets {
 public:
  const ir::Compilation& compile(const ir::Snippet& snippet, PythonVersion python);

 private:
  struct Entry {
    std::unique_ptr<ir::Module> module;
    ir::Compilation compilation;
  };

  std::map<ir::Snippet, Entry> entries_;
};

}  // namespace everypath
