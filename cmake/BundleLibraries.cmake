# Runs at install time. Copies the shared libraries of `binary` into the folder `bundle`, with
# `z3_library`, which it loads itself.

file(GET_RUNTIME_DEPENDENCIES
  EXECUTABLES ${binary}
  MODULES ${z3_library}
  RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")

file(MAKE_DIRECTORY ${bundle}/licenses)
foreach(library IN LISTS libraries z3_library)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE ${library} ${bundle}/${name})
endforeach()

# The notices of all that is bundled or compiled in, where the system keeps them as Debian does.
foreach(package libz3-dev libgmp-dev libfmt-dev libutf8proc-dev libcli11-dev nlohmann-json3-dev
                libtomlplusplus-dev nettle-dev zlib1g-dev libcereal-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${bundle}/licenses/${package})
  else()
    message(WARNING "Found no licence notice of ${package}. Add it before you share this wheel.")
  endif()
endforeach()
foreach(license GPL-3 LGPL-3)
  if(EXISTS /usr/share/common-licenses/${license})
    file(COPY_FILE /usr/share/common-licenses/${license} ${bundle}/licenses/${license})
  endif()
endforeach()
