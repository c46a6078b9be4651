# OpenCL's own headers and the names of its status codes, for the recorder and the helpers alike.
find_package(OpenCL REQUIRED)
set_target_properties(OpenCL::OpenCL PROPERTIES IMPORTED_GLOBAL TRUE)  # demos link it

add_library(opencl_headers INTERFACE)
target_include_directories(opencl_headers SYSTEM INTERFACE ${OpenCL_INCLUDE_DIRS})
target_include_directories(opencl_headers INTERFACE include)
target_compile_definitions(opencl_headers INTERFACE CL_TARGET_OPENCL_VERSION=120)
workbook_offer(opencl_headers TARGET opencl_headers)
