# The target `catch2`: Catch2 v2 or v3 behind <harness/catch.hpp>, compiled once, without a main().

find_package(Catch2 REQUIRED)

add_library(catch2_headers INTERFACE)
target_include_directories(catch2_headers INTERFACE "${PROJECT_SOURCE_DIR}/common/harness/core/include")
target_include_directories(catch2_headers SYSTEM INTERFACE
  "$<TARGET_PROPERTY:Catch2::Catch2,INTERFACE_INCLUDE_DIRECTORIES>")
target_compile_definitions(catch2_headers INTERFACE WORKBOOK_CATCH2_MAJOR=${Catch2_VERSION_MAJOR})

# Catch2 and the standard headers are more than half of the time that a test takes to compile.
add_library(test_headers OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/test_headers.cpp")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/test_headers.cpp" CONTENT "")
target_link_libraries(test_headers PRIVATE catch2_headers fmt::fmt Threads::Threads)
target_precompile_headers(test_headers PRIVATE <harness/catch.hpp> <fmt/core.h>
  <algorithm> <complex> <filesystem> <functional> <map> <memory> <optional> <vector>)

# For a module with no compiler options of its own, because they must be those of test_headers.
function(workbook_use_test_headers target)
  target_precompile_headers(${target} REUSE_FROM test_headers)
  target_link_libraries(${target} PRIVATE catch2_headers fmt::fmt Threads::Threads)
endfunction()

# The whole archive, because test modules loaded later call parts that the program itself does not.
add_library(catch2_main STATIC "${PROJECT_SOURCE_DIR}/common/harness/core/catch_main.cpp")
target_link_libraries(catch2_main PRIVATE catch2_headers)
add_library(catch2 INTERFACE)
target_link_libraries(catch2 INTERFACE
  catch2_headers -Wl,--whole-archive catch2_main Catch2::Catch2 -Wl,--no-whole-archive)
