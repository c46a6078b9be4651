# The tests make their files with these, not with the code under test.
find_package(JPEG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)

add_library(image_fuzz_target OBJECT fuzz_target.cpp)
target_link_libraries(image_fuzz_target PUBLIC image)

common_test(image
  SOURCES bmp_test.cpp convert_test.cpp csv_test.cpp damage_test.cpp files_test.cpp jpeg_test.cpp
          large_files_test.cpp metadata_test.cpp netpbm_test.cpp npy_test.cpp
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

# Other programs read our files. Debian's own Python is the one that has Debian's modules.
find_program(OUTSIDE_READERS_PYTHON python3 HINTS /usr/bin)
foreach(reader IN ITEMS gdal imagej tifffile)
  if(OUTSIDE_READERS_PYTHON)
    add_test(NAME common/image_${reader} COMMAND "${OUTSIDE_READERS_PYTHON}" -B
             "${CMAKE_CURRENT_SOURCE_DIR}/outside/${reader}_test.py" $<TARGET_FILE:workbook-convert>)
  else()
    add_test(NAME common/image_${reader} COMMAND sh -c "echo 'skipped: there is no Python'; exit 77")
  endif()
  set_tests_properties(common/image_${reader} PROPERTIES LABELS common SKIP_RETURN_CODE 77)
endforeach()

# See benchmark/compare.py.
add_executable(image_benchmark EXCLUDE_FROM_ALL benchmark/timed.cpp)
target_link_libraries(image_benchmark PRIVATE image)

# See CONTRIBUTING.md.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  target_compile_definitions(test_image PRIVATE IMAGE_TESTS_ARE_SANITIZED)
  add_executable(fuzz_image)
  target_link_libraries(fuzz_image PRIVATE image_fuzz_target)
  target_link_options(fuzz_image PRIVATE -fsanitize=fuzzer)
endif()
