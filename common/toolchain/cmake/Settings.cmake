# Language level, optimisation, warnings and output folders for all of the project's own code.

if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14))
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}, and g++ 11 or "
                      "clang 14 or later is needed. Name another compiler in CXX.")
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# Off by default, so that a newer compiler's new warning never stands between a learner and the
# first exercise.
option(WORKBOOK_WERROR "Treat warnings in the project's own code as errors" $ENV{WORKBOOK_WERROR})

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow>")
if(WORKBOOK_WERROR)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Werror>"
                      "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>")
endif()

# With no build type nothing is optimised, which keeps the first set-up short. Targets that loop
# over pixels ask for it.
function(workbook_optimize target)
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)
endfunction()

# workbook_find_library(<target> <find_package argument>...)
#
# A project that fetches dmem may build the same library itself, and the system's package could then
# not define its targets. We use that project's copy, which has to fit into our shared libraries.
function(workbook_find_library target)
  if(NOT TARGET ${target})
    find_package(${ARGN} REQUIRED)
    return()
  endif()
  get_target_property(own ${target} ALIASED_TARGET)
  while(own)  # pugixml::pugixml only links the library that is compiled
    list(POP_FRONT own name)
    if(TARGET ${name} AND NOT name MATCHES "::")
      set_property(TARGET ${name} PROPERTY POSITION_INDEPENDENT_CODE ON)
      get_property(linked TARGET ${name} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND own ${linked})
    endif()
  endwhile()
endfunction()

# In fmt's newest releases, <fmt/core.h> declares fmt::format only when asked.
add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)

find_package(Threads REQUIRED)

# A library calls its own copy of an inline function. Left to the dynamic loader, it might get an
# answer's instrumented copy, or an answer might get one with no checks in it.
add_link_options("LINKER:-Bsymbolic-functions")
