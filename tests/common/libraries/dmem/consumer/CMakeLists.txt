# Somebody else's project. package_test.sh builds it outside the checkout.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(DMEM_URL)
  include(FetchContent)
  FetchContent_Declare(dmem GIT_REPOSITORY "${DMEM_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(dmem)
else()
  find_package(dmem 0.1 REQUIRED)
endif()

add_executable(invert)
dmem_cuda_sources(invert invert.cu)
target_link_libraries(invert PRIVATE dmem::dmem)

add_executable(blur)
dmem_cuda_sources(blur blur.cu)
target_link_libraries(blur PRIVATE dmem::dmem)

add_executable(operations)
dmem_cuda_sources(operations operations.cu)
target_link_libraries(operations PRIVATE dmem::dmem)
