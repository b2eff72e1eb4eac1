# What `cmake --install` and a wheel hold besides the Python package.

if(NOT SKBUILD)
  install(TARGETS everypath)
  return()
endif()

# A wheel brings along each shared library that a plain system lacks. They stay separate files, so
# that a user can replace GMP, as its licence requires.
set(bundle ${SKBUILD_DATA_DIR}/lib/everypath)
install(TARGETS everypath RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set_target_properties(everypath PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  return()
endif()

# The second folder is where they lie inside the wheel. Unless auditwheel finds them there, it copies
# them again and puts a Python script in the place of the command, which slows every start.
set_target_properties(everypath PROPERTIES
                      INSTALL_RPATH "$ORIGIN/../lib/everypath;$ORIGIN/../data/lib/everypath")
# Unlike a RUNPATH, an RPATH also holds for the libraries' own dependencies.
target_link_options(everypath PRIVATE LINKER:--disable-new-dtags)
install(CODE "set(binary [[$<TARGET_FILE:everypath>]])\nset(bundle [[${bundle}]])")
install(CODE "set(z3_library [[${z3_library}]])")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/BundleLibraries.cmake)
