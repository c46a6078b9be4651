# The two programs that `./workbook grade` starts in its sandbox. The rest of it is Python.
find_package(nlohmann_json REQUIRED)

add_executable(workbook-marker EXCLUDE_FROM_ALL native/marker.cpp)
target_link_libraries(workbook-marker PRIVATE runner nlohmann_json::nlohmann_json)
add_dependencies(workbook-marker device-probe)

add_executable(workbook-supervisor EXCLUDE_FROM_ALL native/usage.cpp native/confine.cpp native/supervisor.cpp)
target_link_libraries(workbook-supervisor PRIVATE sys)
set_target_properties(workbook-supervisor PROPERTIES UNITY_BUILD ON)
