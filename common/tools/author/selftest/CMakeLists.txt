# `./workbook selftest`
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(selftest STATIC EXCLUDE_FROM_ALL batch.cpp edits.cpp exercise_proofs.cpp layout_figures.cpp
  lessons.cpp nvcc_proofs.cpp private_folder.cpp project_proofs.cpp)
target_include_directories(selftest PUBLIC .)
target_link_libraries(selftest PUBLIC runner PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(selftest PROPERTIES UNITY_BUILD ON)

add_executable(workbook-selftest EXCLUDE_FROM_ALL main.cpp)
target_include_directories(workbook-selftest PRIVATE ../../../devices/cpu_device/include)
target_link_libraries(workbook-selftest PRIVATE selftest CLI11::CLI11)
add_dependencies(workbook-selftest device-probe)
