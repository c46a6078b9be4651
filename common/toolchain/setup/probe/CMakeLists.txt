# Builds probe-LIBRARY, a small program that uses one library as the workbook's own build will.
cmake_minimum_required(VERSION 3.22...4.0)
project(probe LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/../../cmake")

# library(<name> FIND <find_package argument>... LINK <target> INCLUDE <header>... TEST <expression>)
#
# The expression is true if the library works. It calls a function, unless the library is only headers.
function(library name)
  if(NOT name STREQUAL LIBRARY)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TEST" "FIND;LINK;INCLUDE")
  find_package(${arg_FIND} REQUIRED)
  list(TRANSFORM arg_INCLUDE REPLACE ".+" "#include <\\0>\n")
  file(WRITE "${PROJECT_BINARY_DIR}/${name}.cpp" ${arg_INCLUDE} "int main() { return !(\n${arg_TEST}); }\n")
  add_executable(probe-${name} "${PROJECT_BINARY_DIR}/${name}.cpp")
  target_link_libraries(probe-${name} PRIVATE ${arg_LINK})
  target_compile_definitions(probe-${name} PRIVATE CL_TARGET_OPENCL_VERSION=120)
endfunction()

include(libraries.cmake)
if(NOT TARGET probe-${LIBRARY})
  message(FATAL_ERROR "libraries.cmake has no library called ${LIBRARY}")
endif()
