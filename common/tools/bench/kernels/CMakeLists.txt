# `./workbook bench`
find_package(nlohmann_json REQUIRED)

add_library(bench_report STATIC EXCLUDE_FROM_ALL chart.cpp json.cpp results.cpp table.cpp works.cpp)
target_include_directories(bench_report PUBLIC .)
target_link_libraries(bench_report PUBLIC sys PRIVATE nlohmann_json::nlohmann_json)

add_library(bench_kernels STATIC EXCLUDE_FROM_ALL)
workbook_cuda_sources(bench_kernels cub.cu image.cu references.cu)
target_link_libraries(bench_kernels PUBLIC dmem::dmem)
# The reference for labelling runs on the host.
target_compile_options(bench_kernels PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;-O2>")

add_library(bench_races STATIC EXCLUDE_FROM_ALL
  contests.cpp opencl_swap.cpp operation_contests.cpp pipeline_contest.cpp python_peers.cpp race.cpp)
target_link_libraries(bench_races PUBLIC bench_report bench_kernels PRIVATE opencl_swap OpenCL::OpenCL)
target_compile_definitions(bench_races PRIVATE WORKBOOK_PEERS_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/peers.py")
set_target_properties(bench_report bench_races PROPERTIES UNITY_BUILD ON)

if(TARGET CUDA::nppif)
  target_sources(bench_races PRIVATE npp.cpp)
  target_link_libraries(bench_races PRIVATE CUDA::nppidei CUDA::nppif CUDA::nppig CUDA::nppim CUDA::nppist)
else()
  target_sources(bench_races PRIVATE no_npp.cpp)
endif()

add_executable(workbook-bench EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(workbook-bench PRIVATE bench_races CLI11::CLI11)
