# The two programs that `./workbook grade` starts in its sandbox. The rest of it is Python.
find_package(nlohmann_json REQUIRED)

add_executable(workbook-marker EXCLUDE_FROM_ALL native/marker.cpp)
target_link_libraries(workbook-marker PRIVATE runner nlohmann_json::nlohmann_json)
add_dependencies(workbook-marker device-probe)

add_executable(workbook-warden EXCLUDE_FROM_ALL native/census.cpp native/confine.cpp native/warden.cpp)
target_link_libraries(workbook-warden PRIVATE sys)
set_target_properties(workbook-warden PROPERTIES UNITY_BUILD ON)
