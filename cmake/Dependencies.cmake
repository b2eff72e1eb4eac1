find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(cereal REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# Used header-only: one more shared library would slow every start.
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)
if(EVERYPATH_Z3)
  find_library(z3_library z3 PATHS ${EVERYPATH_Z3} PATH_SUFFIXES lib bin
               REQUIRED NO_CACHE NO_DEFAULT_PATH)
  add_library(z3::libz3 UNKNOWN IMPORTED)
  set_target_properties(z3::libz3 PROPERTIES IMPORTED_LOCATION ${z3_library}
                        INTERFACE_INCLUDE_DIRECTORIES ${EVERYPATH_Z3}/include)
else()
  pkg_check_modules(z3 REQUIRED IMPORTED_TARGET z3>=4.8.12)
  add_library(z3::libz3 ALIAS PkgConfig::z3)
endif()
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx gmp)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Makes the target NAME::static of libNAME.a, for the same reason as above. Where a system has only
# the shared library, that one is used.
function(everypath_static_library name package)
  pkg_check_modules(${name} REQUIRED ${package})
  find_library(archive NAMES lib${name}.a ${name} HINTS ${${name}_LIBRARY_DIRS} REQUIRED NO_CACHE)
  add_library(${name}::static UNKNOWN IMPORTED)
  set_target_properties(${name}::static PROPERTIES IMPORTED_LOCATION ${archive}
                        INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIRS}")
endfunction()
everypath_static_library(nettle nettle>=3.6)
everypath_static_library(z zlib)

if(EVERYPATH_TESTS)
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  enable_testing()
endif()
