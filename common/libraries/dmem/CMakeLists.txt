# dmem is made of parts. Each part is a folder, which a handout may leave out. They make two
# libraries: `dmem`, which exercises and demos link, and `dmem_operations`, which none of them does.

# Every header but the operations', and no library.
add_library(dmem_headers INTERFACE)
target_link_libraries(dmem_headers INTERFACE dmem_cuda_runtime)
target_compile_features(dmem_headers INTERFACE cxx_std_17)

# dmem_part([SOURCES <file>...] [KERNELS <file>...] [NEEDS <target>...])
# dmem_part(OPERATIONS <file>... [NEEDS <target>...])
#
# Makes the target dmem_FOLDER, which gives the headers in the folder's include/ and links the library.
# The SOURCES of all parts are compiled as one unit, and each of the KERNELS by itself. A part with
# neither is all in its headers, and an exercise may name it in USES. A part with OPERATIONS goes
# into the second library, and no answer can include or link it.
function(dmem_part)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;KERNELS;OPERATIONS;NEEDS")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  set(include "${CMAKE_CURRENT_SOURCE_DIR}/include")
  workbook_optional_part()
  add_library(dmem_${name} INTERFACE)
  target_include_directories(dmem_${name} INTERFACE "${include}")
  target_link_libraries(dmem_${name} INTERFACE dmem_cuda_runtime ${arg_NEEDS})
  if(arg_OPERATIONS)
    target_link_libraries(dmem_${name} INTERFACE $<LINK_ONLY:dmem_operations>)
    list(TRANSFORM arg_OPERATIONS PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
    set_property(GLOBAL APPEND PROPERTY dmem_OPERATIONS ${arg_OPERATIONS})
    set_property(GLOBAL APPEND PROPERTY dmem_operation_folders "${include}")
    return()
  endif()
  target_include_directories(dmem_headers INTERFACE "${include}")
  set_property(GLOBAL APPEND PROPERTY dmem_include_folders "${include}")
  set_property(GLOBAL APPEND PROPERTY dmem_parts dmem_${name})
  if(arg_SOURCES OR arg_KERNELS)
    target_link_libraries(dmem_${name} INTERFACE $<LINK_ONLY:dmem>)
    foreach(kind SOURCES KERNELS)
      list(TRANSFORM arg_${kind} PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
      set_property(GLOBAL APPEND PROPERTY dmem_${kind} ${arg_${kind}})
    endforeach()
  else()
    set_property(TARGET dmem_headers APPEND PROPERTY WORKBOOK_NEEDS dmem_${name})
    workbook_offer(${name} TARGET dmem_headers ALLOWS include NEEDS dmem_${name})
  endif()
endfunction()

workbook_add_folders(*)

foreach(name SOURCES KERNELS OPERATIONS parts include_folders operation_folders)
  get_property(${name} GLOBAL PROPERTY dmem_${name})
endforeach()
if(NOT SOURCES)
  return()  # a handout of the early chapters has only headers
endif()
add_library(dmem SHARED)
workbook_cuda_unit(dmem ${SOURCES})
workbook_cuda_sources(dmem ${KERNELS})
target_include_directories(dmem PRIVATE ../../base/include)  # for cuFFT's layout rules
target_link_libraries(dmem PUBLIC dmem_headers dmem_image dmem_cuda_fft)
set_property(TARGET dmem PROPERTY WORKBOOK_NEEDS ${parts})
workbook_offer(dmem TARGET dmem ALLOWS ${include_folders} ../image/include LINKS dmem dmem_image)

if(NOT OPERATIONS)
  add_library(dmem::dmem ALIAS dmem)
  return()
endif()
add_library(dmem_operations SHARED)
add_library(dmem::dmem ALIAS dmem_operations)
if(WORKBOOK_DEVICE STREQUAL "cpu")  # where reading the headers takes most of the time
  workbook_cuda_unit(dmem_operations ${OPERATIONS})
else()
  workbook_cuda_sources(dmem_operations ${OPERATIONS})
endif()
target_include_directories(dmem_operations PUBLIC ${operation_folders})
target_link_libraries(dmem_operations PUBLIC dmem)
# For `./workbook run`. No exercise of the book names it.
workbook_offer(dmem_operations TARGET dmem_operations ALLOWS ${operation_folders} LINKS dmem_operations)
