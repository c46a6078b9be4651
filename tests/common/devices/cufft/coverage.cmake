# cmake -DHEADER=<cufft.h> -DSOLUTIONS=<folder> -P coverage.cmake
#
# Fails if the header declares a function that plans or executes transforms, and no solution uses it.

file(READ "${HEADER}" header)
string(REGEX MATCHALL "cufftResult[ \t\r\n]+(CUFFTAPI[ \t\r\n]+)?cufft[A-Za-z0-9_]+" declared "${header}")
list(TRANSFORM declared REPLACE ".*[ \t\r\n]" "")
list(FILTER declared INCLUDE REGEX "Create|Plan|Estimate|Size|WorkArea|Allocation|Stream|Exec|Destroy")
if(NOT declared MATCHES "cufftPlanMany")
  message(FATAL_ERROR "Cannot find cuFFT's declarations in ${HEADER}")
endif()

set(unused ${declared})
file(GLOB_RECURSE files "${SOLUTIONS}/*.cu")
foreach(file IN LISTS files)
  file(READ "${file}" code)
  # A mention in a comment or a string is not a use.
  string(REGEX REPLACE "//[^\n]*|/\\*[^*]*\\*+([^/*][^*]*\\*+)*/|\"[^\"\n]*\"" "" code "${code}")
  string(REGEX MATCHALL "cufft[A-Za-z0-9_]+" used "${code}")
  list(REMOVE_ITEM unused ${used} "")
endforeach()

if(unused)
  list(JOIN unused "\n  " names)
  message(FATAL_ERROR "No solution uses these functions of ${HEADER}:\n  ${names}")
endif()
list(LENGTH declared count)
message(STATUS "The solutions use all ${count} planning and exec functions of ${HEADER}")
