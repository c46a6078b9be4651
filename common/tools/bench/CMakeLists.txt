find_package(CLI11 REQUIRED)

add_subdirectory(kernels)

add_custom_target(watch-latency DEPENDS workbook-runner COMMAND "${CMAKE_COMMAND}" -E create_symlink
  "${CMAKE_CURRENT_SOURCE_DIR}/watch_latency.py" "${PROJECT_BINARY_DIR}/bin/watch-latency" VERBATIM)

add_executable(transfer-speed EXCLUDE_FROM_ALL transfer_speed.cpp)
target_link_libraries(transfer-speed PRIVATE dmem fmt::fmt CLI11::CLI11)
workbook_optimize(transfer-speed)

add_executable(fft-plan-speed EXCLUDE_FROM_ALL fft_plan_speed.cpp)
target_link_libraries(fft-plan-speed PRIVATE dmem fft_owners fmt::fmt CLI11::CLI11)
workbook_optimize(fft-plan-speed)

if(NOT WORKBOOK_DEVICE STREQUAL "cpu")
  add_executable(lesson-figures EXCLUDE_FROM_ALL)
  workbook_cuda_sources(lesson-figures lesson_figures.cu)
  target_link_libraries(lesson-figures PRIVATE dmem)
endif()
