# everypath_unity_by_folder(TARGET SOURCES source... [JOINS folder...])
#
# Under CMAKE_UNITY_BUILD, compiles the sources of each folder as one unit. Most of the time for a
# small file goes into its headers, and a new file leaves the units of other folders in the cache.
# A folder that it JOINS is in the unit of its parent, which saves that time and allows inlining.
function(everypath_unity_by_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 unity "" "" "SOURCES;JOINS")
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS unity_SOURCES)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(group IN_LIST unity_JOINS)
      cmake_path(GET folder PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# A sanitized build is optimised little, so much of its time would go into the standard headers.
function(everypath_precompile_headers target)
  if(NOT EVERYPATH_SANITIZE)
    return()
  elseif(target STREQUAL "support")
    target_precompile_headers(support PRIVATE <algorithm> <chrono> <cmath> <deque> <filesystem>
      <functional> <map> <memory> <optional> <random> <set> <span> <string> <unordered_map>
      <unordered_set> <variant> <vector> <fmt/format.h>)
  else()
    target_precompile_headers(${target} REUSE_FROM support)
  endif()
endfunction()

# Makes the test program NAME_tests of tests/unit/NAME, if that folder exists.
function(everypath_layer_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS tests/unit/${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  everypath_unity_by_folder(${name}_tests SOURCES ${sources})
  target_include_directories(${name}_tests PRIVATE tests/unit)
  target_link_libraries(${name}_tests PRIVATE ${name} GTest::gmock_main rapidcheck)
  # Optimising the test frameworks' templates takes longer than running the tests.
  target_compile_options(${name}_tests PRIVATE -O0)
  if(EVERYPATH_SANITIZE)
    # Sanitized frames are large, so the tests of deep nesting get the stack of an analysis.
    set(launcher sh -c "ulimit -s 262144 && exec \"$0\"")
  endif()
  add_test(NAME ${name} COMMAND ${launcher} $<TARGET_FILE:${name}_tests>)
endfunction()

# everypath_layer(NAME [COLD] [JOINS folder...] USES dependency...)
#
# Makes the library of src/NAME and its tests. A COLD layer takes little of a run's time, so it is
# optimised less and builds faster.
function(everypath_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer COLD "" "JOINS;USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(NOT sources)
    add_library(${name} INTERFACE)
    target_include_directories(${name} INTERFACE src)
    target_link_libraries(${name} INTERFACE ${layer_USES})
    return()
  endif()
  add_library(${name} STATIC ${sources})
  everypath_unity_by_folder(${name} SOURCES ${sources} JOINS ${layer_JOINS})
  everypath_precompile_headers(${name})
  target_include_directories(${name} PUBLIC src)
  target_link_libraries(${name} PUBLIC ${layer_USES})
  target_compile_options(${name} PRIVATE ${EVERYPATH_WARNINGS})
  if(layer_COLD)
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  if(EVERYPATH_TESTS)
    everypath_layer_tests(${name})
  endif()
endfunction()
