#pragma once

namespace everypath {

/// The file that Z3 is loaded from. In a wheel it is only a name, since the file comes with it.
const char* z3_library_file();

}  // namespace everypath
