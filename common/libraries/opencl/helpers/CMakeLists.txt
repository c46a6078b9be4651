# These link no libOpenCL: the user adds OpenCL::OpenCL or opencl_recorder.
workbook_optional_part()
add_library(opencl_helpers INTERFACE)
target_include_directories(opencl_helpers INTERFACE include)
target_link_libraries(opencl_helpers INTERFACE opencl_headers)

foreach(header owner device program session)
  workbook_offer(ocl_${header} TARGET opencl_helpers ALLOWS include/ocl/${header}.hpp)
endforeach()
workbook_offer(ocl_error TARGET opencl_helpers
  ALLOWS include/ocl/error.hpp "${PROJECT_SOURCE_DIR}/common/devices/opencl_api/include")
