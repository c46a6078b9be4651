# For authors: finds the wrong answers that an exercise's tests let through.
find_package(CLI11 REQUIRED)

add_library(mutants STATIC EXCLUDE_FROM_ALL code.cpp mutants.cpp pardons.cpp)
target_include_directories(mutants PUBLIC .)
target_link_libraries(mutants PUBLIC sys)
set_target_properties(mutants PROPERTIES UNITY_BUILD ON)

add_executable(mutate EXCLUDE_FROM_ALL main.cpp)
target_include_directories(mutate PRIVATE ../../../devices/cpu_device/include)
target_link_libraries(mutate PRIVATE mutants runner CLI11::CLI11)
add_dependencies(mutate device-probe)
