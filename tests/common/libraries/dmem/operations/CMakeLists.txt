if(NOT TARGET dmem_operations)
  return()
endif()

add_executable(dmem_driver)
workbook_cuda_sources(dmem_driver driver.cu)
target_link_libraries(dmem_driver PRIVATE dmem::dmem)
add_dependencies(common_tests dmem_driver)

# Runs the Python file <name>.py as the test common/dmem_<name>, or skips it for want of the module.
function(dmem_python_test name module)
  add_test(NAME common/dmem_${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
           COMMAND ./with_python.sh ${module} -m unittest ${name})
  set_tests_properties(common/dmem_${name} PROPERTIES LABELS common SKIP_RETURN_CODE 77 ENVIRONMENT
    "DMEM_DRIVER=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/dmem_driver;DMEM_DEVICE=${WORKBOOK_DEVICE}")
endfunction()

dmem_python_test(scipy_filters scipy)
dmem_python_test(scipy_measures scipy)
dmem_python_test(opencv_conventions cv2)
