find_package(CLI11 REQUIRED)

add_subdirectory(kernels)

add_executable(transfer-speed EXCLUDE_FROM_ALL transfer_speed.cpp)
target_link_libraries(transfer-speed PRIVATE dmem fmt::fmt CLI11::CLI11)
workbook_optimize(transfer-speed)

add_executable(fft-plan-speed EXCLUDE_FROM_ALL fft_plan_speed.cpp)
target_link_libraries(fft-plan-speed PRIVATE dmem fmt::fmt CLI11::CLI11)
workbook_optimize(fft-plan-speed)

if(NOT WORKBOOK_DEVICE STREQUAL "cpu")
  add_executable(lesson-figures EXCLUDE_FROM_ALL)
  workbook_cuda_sources(lesson-figures lesson_figures.cu)
  target_link_libraries(lesson-figures PRIVATE dmem)
endif()

if(NOT WORKBOOK_DEVICE STREQUAL "cpu" OR NOT EXISTS "${PROJECT_SOURCE_DIR}/solutions")
  return()
endif()

add_executable(watch-latency EXCLUDE_FROM_ALL watch_latency.cpp watcher.cpp)
target_link_libraries(watch-latency PRIVATE sys CLI11::CLI11 util)
target_compile_definitions(watch-latency PRIVATE WORKBOOK_ROOT="${PROJECT_SOURCE_DIR}"
                           WORKBOOK_RUNNER="$<TARGET_FILE:workbook-runner>")
add_dependencies(watch-latency workbook-runner)
