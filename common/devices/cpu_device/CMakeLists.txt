
file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(dmem_cpu_device SHARED ${runtime_sources})
target_include_directories(dmem_cpu_device PUBLIC include ../../base/include PRIVATE runtime)
target_link_libraries(dmem_cpu_device PRIVATE dmem_sys -pthread)
# A register holds any type, its 32 lanes should become vector instructions, and each operation
# must round as the PTX says.
target_compile_options(dmem_cpu_device PRIVATE -fno-semantic-interposition -fno-strict-aliasing
  -ftree-vectorize -fno-trapping-math -fno-math-errno -ffp-contract=off
  $<IF:$<CXX_COMPILER_ID:GNU>,-fpeel-loops,-Wno-pass-failed>)
# Every learner has to compile it, so it is a few large units that read the headers once each.
set_target_properties(dmem_cpu_device PROPERTIES OUTPUT_NAME cpu_device
  UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS runtime_sources)
  set(group api)
  if(source MATCHES "/runtime/(execute/)?(checks|ptx|warps|arithmetic|recording)/[^/]+$")
    set(group ${CMAKE_MATCH_2})
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
workbook_optimize(dmem_cpu_device)

# The functions that a test may count or make fail, by name.
set(functions "")
foreach(header include/cuda_runtime_api.h include/cufft.h include/cufftXt.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL "\n(cudaError_t|cufftResult) [A-Za-z0-9]+" declarations "${text}")
  list(TRANSFORM declarations REPLACE ".* (.*)" "\\1 ")
  string(APPEND functions ${declarations})
endforeach()
target_compile_definitions(dmem_cpu_device PRIVATE CPU_DEVICE_FUNCTIONS="${functions}")

add_subdirectory(compiler)
if(NOT WORKBOOK_DEVICE STREQUAL "cpu")
  return()  # a tree for the GPU has the above only to check OpenCL kernels
endif()

# A library of its own, so that only programs with FFTs wait for it and include FFTW.
find_package(FFTW REQUIRED)
file(GLOB fft_sources CONFIGURE_DEPENDS cufft/*.cpp)
add_library(dmem_cpu_fft SHARED ${fft_sources})
target_include_directories(dmem_cpu_fft PRIVATE runtime)
target_link_libraries(dmem_cpu_fft PUBLIC dmem_cpu_device PRIVATE dmem_sys FFTW::FFTW)
set_target_properties(dmem_cpu_fft PROPERTIES OUTPUT_NAME cpu_fft
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
workbook_optimize(dmem_cpu_fft)
