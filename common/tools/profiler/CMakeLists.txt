# `./workbook profile` and `./workbook trace`. They are a program of their own, so that the first
# verdict does not wait for them.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp profile/*.cpp trace/*.cpp)
add_executable(workbook-profiler EXCLUDE_FROM_ALL ${sources})
target_include_directories(workbook-profiler PRIVATE . ../../devices/cpu_device/include)
target_link_libraries(workbook-profiler PRIVATE runner CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(workbook-profiler PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(workbook-profiler device-probe)
