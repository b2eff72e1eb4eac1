#include "solver/z3/library.h"

#include <dlfcn.h>

#include <stdexcept>
#include <string>

#include "solver/z3/library_file.h"

namespace everypath {
namespace {

void* loaded(void* address) {
  if (address) return address;
  const char* reason = dlerror();  // NOLINT(concurrency-mt-unsafe): each thread has its own
  throw std::runtime_error(std::string("Z3 cannot be loaded: ") + (reason ? reason : "no symbol"));
}

}  // namespace

const char* z3_library_file() { return EVERYPATH_Z3_LIBRARY; }

void* find_in_libz3(const char* name) {
  static void* const kLibrary = loaded(dlopen(z3_library_file(), RTLD_LAZY));
  return loaded(dlsym(kLibrary, name));
}

}  // namespace everypath
