add_executable(test_cufft_variants execute.cpp variant.cpp variants_test.cpp)
target_link_libraries(test_cufft_variants PRIVATE common_test_main cuda_fft dmem_headers harness_fft)
add_dependencies(common_tests test_cufft_variants)

# On a GPU each new plan links its kernels, which is slow, so these run side by side.
foreach(precision float double half bfloat16)
  foreach(rank rank1 rank2 rank3)
    set(test common/cufft_variants_${precision}_${rank})
    add_test(NAME ${test} COMMAND test_cufft_variants ${precision} --section ${rank})
    set_tests_properties(${test} PROPERTIES LABELS common SKIP_RETURN_CODE 77
                         FAIL_REGULAR_EXPRESSION "assertions: - none -")
  endforeach()
endforeach()

# The toolkit's header where there is one, whichever device this tree is for.
set(own_header "${PROJECT_SOURCE_DIR}/common/devices/cpu_device/include/cufft.h")
set(header "${own_header}")
execute_process(COMMAND sh "${PROJECT_SOURCE_DIR}/common/toolchain/find-nvcc"
                OUTPUT_VARIABLE nvcc OUTPUT_STRIP_TRAILING_WHITESPACE)
if(nvcc)
  file(REAL_PATH "${nvcc}" nvcc)
  cmake_path(GET nvcc PARENT_PATH bin)
  file(GLOB targets "${bin}/../targets/*/include")
  find_file(toolkit_header cufft.h HINTS "${bin}/../include" ${targets} NO_CACHE)
  if(toolkit_header)
    set(header "${toolkit_header}")
  endif()
endif()

function(coverage_test name header solutions)
  add_test(NAME common/${name} COMMAND "${CMAKE_COMMAND}" "-DHEADER=${header}"
           "-DSOLUTIONS=${solutions}" -P "${CMAKE_CURRENT_SOURCE_DIR}/coverage.cmake")
  set_tests_properties(common/${name} PROPERTIES LABELS common)
endfunction()

if(EXISTS "${PROJECT_SOURCE_DIR}/solutions")
  coverage_test(cufft_coverage "${header}" "${PROJECT_SOURCE_DIR}/solutions")
endif()

# The check itself: of the four basic plan functions, this answer uses just the first.
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/partial/answer.cu"
     "cufftPlan1d(); // cufftPlan2d()\n/* cufftPlan3d() */ puts(\"cufftPlanMany()\");\n")
coverage_test(cufft_coverage_finds_gaps "${own_header}" "${CMAKE_CURRENT_BINARY_DIR}/partial")
set_tests_properties(common/cufft_coverage_finds_gaps PROPERTIES
  PASS_REGULAR_EXPRESSION "cufftPlan2d[ \n]+cufftPlan3d[ \n]+cufftPlanMany"
  FAIL_REGULAR_EXPRESSION "cufftPlan1d")
