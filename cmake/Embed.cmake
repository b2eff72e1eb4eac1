# everypath_embed(TARGET FUNCTION ns::name DIRECTORY dir PATTERNS *.py ...)
#
# Compiles the files under DIRECTORY that match a pattern into TARGET, behind this function, which
# the caller declares in a header of its own:
#
#   std::optional<std::string_view> ns::name(std::string_view relative_path);
function(everypath_embed target)
  cmake_parse_arguments(PARSE_ARGV 1 embed "" "FUNCTION;DIRECTORY" PATTERNS)
  cmake_path(ABSOLUTE_PATH embed_DIRECTORY)
  list(TRANSFORM embed_PATTERNS PREPEND ${embed_DIRECTORY}/)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${embed_PATTERNS})
  string(MAKE_C_IDENTIFIER ${embed_FUNCTION} stem)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${stem}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${embed_FUNCTION} -DDIRECTORY=${embed_DIRECTORY}
            "-DFILES=${files}" -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${embed_DIRECTORY}"
    VERBATIM)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    add_library(${stem} STATIC ${output})
    target_link_libraries(${target} INTERFACE ${stem})
  else()
    target_sources(${target} PRIVATE ${output})
  endif()
endfunction()

# At build time this file runs as a script, and writes the source.
if(CMAKE_SCRIPT_MODE_FILE)
  string(REGEX MATCH "^(.*)::([^:]*)$" _ ${FUNCTION})
  set(text "#include <optional>\n#include <string_view>\n\nnamespace ${CMAKE_MATCH_1} {\n\n")
  string(APPEND text "std::optional<std::string_view> ${CMAKE_MATCH_2}(")
  string(APPEND text "[[maybe_unused]] std::string_view path) {\n")
  foreach(file IN LISTS FILES)
    file(RELATIVE_PATH name ${DIRECTORY} ${file})
    file(SIZE ${file} size)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND text "  if (path == \"${name}\") return std::string_view(\"${bytes}\", ${size});\n")
  endforeach()
  file(WRITE ${OUTPUT} "${text}  return std::nullopt;\n}\n\n}\n")
endif()
