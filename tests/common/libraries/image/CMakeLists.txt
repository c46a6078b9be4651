# The tests make their files with these, not with the code under test.
find_package(JPEG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)

add_library(image_fuzz_target OBJECT fuzz_target.cpp)
target_include_directories(image_fuzz_target PRIVATE "${PROJECT_SOURCE_DIR}/common/libraries/image")
target_link_libraries(image_fuzz_target PUBLIC image)

common_test(image
  SOURCES bmp_test.cpp convert_test.cpp csv_test.cpp damage_test.cpp files_test.cpp jpeg_test.cpp
          pictures_test.cpp real_files_test.cpp round_trip_test.cpp samples_test.cpp
          tiff_read_test.cpp tiff_stack_test.cpp tiff_write_test.cpp
  LINK image image_fuzz_target sys JPEG::JPEG TIFF::TIFF ZLIB::ZLIB)
target_compile_definitions(test_image PRIVATE
  CMAKE_PROGRAM="${CMAKE_COMMAND}" CONVERT_PROGRAM="$<TARGET_FILE:workbook-convert>")
add_dependencies(test_image workbook-convert)
set_target_properties(test_image PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(files_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # names clash

add_test(NAME common/image_real_files COMMAND test_image "[real_files]")
set_tests_properties(common/image_real_files PROPERTIES
  LABELS common SKIP_REGULAR_EXPRESSION "skipped: WORKBOOK_TEST_IMAGES is not set")

# See docs/image-files.md.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzz_image)
  target_link_libraries(fuzz_image PRIVATE image_fuzz_target)
  target_link_options(fuzz_image PRIVATE -fsanitize=fuzzer)
endif()
