# Language level, optimisation, warnings and output folders for all of the project's own code.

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

# In fmt's newest releases, <fmt/core.h> declares fmt::format only when asked.
add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)

find_package(Threads REQUIRED)

# A library calls its own copy of an inline function. Left to the dynamic loader, it might get an
# answer's instrumented copy, or an answer might get one with no checks in it.
add_link_options("LINKER:-Bsymbolic-functions")
