# What the exercises' tests are written with. A test module links harness_cuda or harness_opencl, and
# what its TEST_LINKS names. The code of core/ and image/ is in exercise-host, which loads the modules.
add_library(harness_headers INTERFACE)
target_include_directories(harness_headers INTERFACE image/include fft/include ../base/include)
target_link_libraries(harness_headers INTERFACE catch2_headers dmem_image_basics fmt::fmt)

set(pixel_loops core/inputs.cpp image/compare.cpp image/diagnose.cpp image/host_rows.cpp
  image/figures.cpp image/scene.cpp image/wrong_steps.cpp)
add_library(harness OBJECT core/finding_text.cpp core/receipts.cpp core/records.cpp core/trial.cpp ${pixel_loops})
target_link_libraries(harness PUBLIC harness_headers sys)
set_source_files_properties(${pixel_loops} PROPERTIES COMPILE_OPTIONS -O1)

add_executable(exercise-host core/host_main.cpp core/picture_of_pass.cpp)
target_link_libraries(exercise-host PRIVATE harness catch2 ${CMAKE_DL_LIBS})
set_target_properties(exercise-host PROPERTIES ENABLE_EXPORTS ON)

# harness_part(<type> <file>... [ON_CPU_DEVICE <file>...]) makes the library harness_FOLDER.
function(harness_part type)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ON_CPU_DEVICE")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  add_library(harness_${name} ${type} ${arg_UNPARSED_ARGUMENTS})
  target_include_directories(harness_${name} PUBLIC include)
  target_link_libraries(harness_${name} PUBLIC harness_headers)
  if(WORKBOOK_DEVICE STREQUAL "cpu")
    target_sources(harness_${name} PRIVATE ${arg_ON_CPU_DEVICE})
    target_compile_definitions(harness_${name} PRIVATE WORKBOOK_CPU_DEVICE)
  endif()
endfunction()

workbook_add_folders(*)
