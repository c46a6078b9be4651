find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(runner STATIC ${sources})
# Of the CPU device it knows only checks.hpp, which has the names of the checks. The other headers
# there would hide the toolkit's from a program that links both.
target_include_directories(runner PUBLIC . PRIVATE ../../devices/cpu_device/include)
target_link_libraries(runner PUBLIC sys Threads::Threads PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(runner PRIVATE WORKBOOK_TOOLCHAIN_DIR="${PROJECT_SOURCE_DIR}/common/toolchain")
# A newcomer waits for this build, and most of it is the same headers over and over.
set_target_properties(runner PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(device-probe probe/device_probe.cpp)
target_link_libraries(device-probe PRIVATE opencl_headers ${CMAKE_DL_LIBS})

add_executable(workbook-runner main.cpp)
target_include_directories(workbook-runner PRIVATE ../../devices/cpu_device/include)
target_link_libraries(workbook-runner PRIVATE runner CLI11::CLI11)
add_dependencies(workbook-runner device-probe)
