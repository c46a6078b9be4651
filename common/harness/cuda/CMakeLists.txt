harness_part(SHARED device_rows.cpp ${WORKBOOK_DEVICE}_observer.cpp
  ON_CPU_DEVICE launch_faults.cpp serial_work.cpp touch_picture.cpp)
target_link_libraries(harness_cuda PUBLIC cuda_runtime)
if(WORKBOOK_DEVICE STREQUAL "cpu")
  target_compile_definitions(harness_cuda INTERFACE WORKBOOK_CPU_DEVICE)
endif()
