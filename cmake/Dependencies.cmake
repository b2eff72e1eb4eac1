find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(cereal REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# Used header-only: one more shared library would slow every start.
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

# Z3 is not linked: the solver loads the file `z3_library` when it first needs it.
if(EVERYPATH_Z3)
  find_library(z3_library z3 PATHS ${EVERYPATH_Z3} PATH_SUFFIXES lib bin
               REQUIRED NO_CACHE NO_DEFAULT_PATH)
  set(z3_INCLUDE_DIRS ${EVERYPATH_Z3}/include)
else()
  pkg_check_modules(z3 REQUIRED z3>=4.8.12)
  find_library(z3_library z3 HINTS ${z3_LIBRARY_DIRS} REQUIRED NO_CACHE)
endif()
# The link without a version comes with the headers, and need not be there at run time.
if(IS_SYMLINK ${z3_library})
  cmake_path(GET z3_library PARENT_PATH z3_folder)
  file(READ_SYMLINK ${z3_library} z3_library)
  cmake_path(ABSOLUTE_PATH z3_library BASE_DIRECTORY ${z3_folder})
endif()
set(z3_to_load ${z3_library})
if(SKBUILD AND CMAKE_SYSTEM_NAME STREQUAL "Linux")  # the wheel has a copy, on the binary's RPATH
  cmake_path(GET z3_library FILENAME z3_to_load)
endif()
add_library(z3::libz3 INTERFACE IMPORTED)
target_include_directories(z3::libz3 INTERFACE ${z3_INCLUDE_DIRS})
target_link_libraries(z3::libz3 INTERFACE ${CMAKE_DL_LIBS})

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
