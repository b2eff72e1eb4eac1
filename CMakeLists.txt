cmake_minimum_required(VERSION 3.25)
project(everypath VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(EVERYPATH_TESTS "Build the unit tests" OFF)
option(EVERYPATH_FUZZ "Build the fuzzers, with clang" OFF)
option(EVERYPATH_WERROR "Treat warnings in src/ as errors" $ENV{EVERYPATH_WERROR})
set(EVERYPATH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(EVERYPATH_Z3 "" CACHE PATH "The folder of a Z3 to use in place of the system's")

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Layers.cmake)

everypath_layer(support JOINS ucd USES fmt::fmt PkgConfig::utf8proc)
everypath_layer(environment COLD USES support nettle::static)
everypath_layer(workers COLD USES support cereal::cereal Threads::Threads)
everypath_layer(term JOINS evaluation folding rewriting USES support PkgConfig::gmp)
everypath_layer(solver JOINS knowledge search USES term z3::libz3 Threads::Threads)
everypath_layer(syntax JOINS comments parsers printers tokens USES support PkgConfig::gmp)
everypath_layer(transform COLD USES syntax)
everypath_layer(changes COLD USES syntax)
everypath_layer(ir USES support)
everypath_layer(lower JOINS definitions expressions languages statements USES syntax ir)
everypath_layer(model JOINS abstraction errors memory symbolic USES term)
everypath_layer(native JOINS modules USES environment model nettle::static z::static)
everypath_layer(prelude USES support)
everypath_embed(prelude FUNCTION everypath::prelude_file DIRECTORY src/prelude/python PATTERNS *.py)
everypath_layer(machine JOINS calls formulas lifetimes quick USES ir native solver)
everypath_layer(explore USES machine)
everypath_layer(unparse JOINS expressions witnesses USES model solver)
everypath_layer(proof USES explore)
everypath_layer(infer USES proof unparse)
everypath_layer(result COLD USES support)
everypath_layer(analysis JOINS failures histories reproducers run saved search selfcheck snapshots sources
                USES environment infer unparse lower prelude result workers)
everypath_layer(report COLD JOINS ci explorer json pictures text
                USES result nlohmann_json::nlohmann_json nettle::static z::static)
everypath_layer(cli COLD JOINS cache io workers
                USES analysis changes transform report CLI11::CLI11)

everypath_embed(report FUNCTION everypath::report::explorer_file
                DIRECTORY src/report/explorer PATTERNS *.html *.css *.js)
target_compile_definitions(solver PRIVATE EVERYPATH_Z3_LIBRARY="${z3_to_load}")
target_compile_definitions(report PUBLIC EVERYPATH_VERSION="${PROJECT_VERSION}")
target_include_directories(cli SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})

add_executable(everypath src/cli/main.cpp)
target_link_libraries(everypath PRIVATE cli)
include(cmake/Install.cmake)

if(EVERYPATH_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
