add_executable(dmem_driver)
workbook_cuda_sources(dmem_driver driver.cu)
add_executable(count_cells count_cells.cpp)
add_library(dmem_for_python MODULE for_python.cpp)
foreach(target dmem_driver count_cells dmem_for_python)
  target_link_libraries(${target} PRIVATE dmem::dmem)
  add_dependencies(common_tests ${target})
endforeach()

# Runs the Python file <name>.py as the test common/dmem_<name>, or skips it for want of the modules.
function(dmem_python_test name modules)
  add_test(NAME common/dmem_${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/with_python.sh" ${modules} -m unittest ${name})
  set(variables DMEM_DEVICE=${WORKBOOK_DEVICE} "DMEM_DRIVER=$<TARGET_FILE:dmem_driver>"
      "DMEM_FOR_PYTHON=$<TARGET_FILE:dmem_for_python>")
  set_tests_properties(common/dmem_${name} PROPERTIES LABELS common SKIP_RETURN_CODE 77
                       ENVIRONMENT "${variables}")
endfunction()

dmem_python_test(scipy_filters scipy)
dmem_python_test(scipy_measures scipy)
dmem_python_test(opencv_conventions cv2)
dmem_python_test(count_cells tifffile)

# Builds <name>.cpp, with these libraries, as the test common/dmem_<name>.
function(dmem_sharing_test name)
  add_executable(dmem_${name} ${name}.cpp)
  target_link_libraries(dmem_${name} PRIVATE dmem::dmem ${ARGN})
  add_dependencies(common_tests dmem_${name})
  add_test(NAME common/dmem_${name} COMMAND dmem_${name})
  set_tests_properties(common/dmem_${name} PROPERTIES LABELS common)
endfunction()

find_path(OPENCV_HEADERS opencv2/core/cuda.hpp PATH_SUFFIXES opencv4)
find_library(OPENCV_CORE opencv_core)
if(OPENCV_HEADERS AND OPENCV_CORE)
  dmem_sharing_test(with_opencv "${OPENCV_CORE}")
  target_include_directories(dmem_with_opencv SYSTEM PRIVATE "${OPENCV_HEADERS}")
else()
  add_test(NAME common/dmem_with_opencv COMMAND sh -c "echo 'Skipped: OpenCV is not installed.'; exit 77")
  set_tests_properties(common/dmem_with_opencv PROPERTIES LABELS common SKIP_RETURN_CODE 77)
endif()

if(NOT WORKBOOK_DEVICE STREQUAL "cpu")
  dmem_python_test(with_cupy_and_torch cupy,torch)
  if(TARGET CUDA::nppidei)
    dmem_sharing_test(with_npp CUDA::nppidei CUDA::nppisu)
  endif()
endif()
