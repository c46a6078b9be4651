workbook_optional_part()

# api/ has the exported functions, objects/ what is remembered between calls, and checks/ what looks
# for mistakes. The files beside them serve all three.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

add_library(opencl_recorder_settings INTERFACE)
target_include_directories(opencl_recorder_settings INTERFACE . include)
target_compile_definitions(opencl_recorder_settings INTERFACE
  WORKBOOK_OPENCL_LOADER="${OpenCL_LIBRARY}")
target_link_libraries(opencl_recorder_settings INTERFACE
  opencl_headers opencl_checker_messages sys Threads::Threads ${CMAKE_DL_LIBS})

# In a folder of its own, so that only programs which ask for it get it in place of the real one.
# As one translation unit it compiles several times faster, and every learner has to compile it.
add_library(opencl_recorder SHARED ${sources})
target_include_directories(opencl_recorder PUBLIC include ../../base/include)
target_link_libraries(opencl_recorder PUBLIC opencl_headers PRIVATE opencl_recorder_settings)
if(TARGET opencl-checker)
  add_dependencies(opencl_recorder opencl-checker)
endif()
# LD_LIBRARY_PATH often has the CUDA toolkit's libOpenCL.so.1. DT_RPATH comes before that variable,
# and the newer DT_RUNPATH after it.
target_link_options(opencl_recorder INTERFACE LINKER:--disable-new-dtags)
set(versions "${CMAKE_CURRENT_SOURCE_DIR}/api/versions.map")
target_link_options(opencl_recorder PRIVATE "LINKER:--version-script=${versions}")
set_target_properties(opencl_recorder PROPERTIES
  LINK_DEPENDS "${versions}"
  OUTPUT_NAME OpenCL
  SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/recorder"
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD ON
  UNITY_BUILD_BATCH_SIZE 0)

# Gives each file its own entry in compile_commands.json, for clang-tidy and editors.
add_library(opencl_recorder_files OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(opencl_recorder_files PRIVATE opencl_recorder_settings)

workbook_offer(opencl TARGET opencl_headers LINKS opencl_recorder)
