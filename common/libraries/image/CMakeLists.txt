# Pictures on the host and their files. Knows no GPU, and needs nothing else in common/.

find_package(PNG REQUIRED)
find_package(TIFF 4.3 REQUIRED)
find_package(JPEG REQUIRED)
find_package(pugixml REQUIRED)

add_library(dmem_image_objects OBJECT
  compose.cpp image8_files.cpp sample_type.cpp samples.cpp
  io/encoder.cpp io/raster.cpp io/replace_file.cpp
  bmp/encode.cpp png/encode.cpp
  scenes/balloons.cpp scenes/fractal.cpp scenes/lighthouse.cpp scenes/marbles.cpp
  scenes/stained_glass.cpp)
target_include_directories(dmem_image_objects PRIVATE include .)
target_link_libraries(dmem_image_objects PRIVATE PNG::PNG)
workbook_optimize(dmem_image_objects)

# What every exercise's test gets: no reading, and of writing only 8-bit PNG and BMP. A newcomer's
# first verdict waits for this. A test that needs more links `image` as well.
add_library(dmem_image_basics SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:dmem_image_objects>)
target_include_directories(dmem_image_basics PUBLIC include)
target_link_libraries(dmem_image_basics PRIVATE PNG::PNG)
set_target_properties(dmem_image_basics PROPERTIES OUTPUT_NAME workbook_image_basics)

# Everything, in one library that does not need the one above.
add_library(dmem_image SHARED $<TARGET_OBJECTS:dmem_image_objects>
  read_rgb.cpp reader.cpp writer.cpp io/decoder.cpp
  bmp/decode.cpp bmp/header.cpp jpeg/decode.cpp png/decode.cpp
  csv/decode.cpp csv/dialect.cpp csv/encode.cpp csv/number.cpp csv/rows.cpp csv/table.cpp
  tiff/decode.cpp tiff/directories.cpp tiff/encode.cpp tiff/handle.cpp tiff/ome.cpp tiff/page.cpp
  tiff/pixels.cpp tiff/stack.cpp)
target_include_directories(dmem_image PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  PRIVATE .)
target_link_libraries(dmem_image PRIVATE JPEG::JPEG PNG::PNG TIFF::TIFF pugixml::pugixml)
set_target_properties(dmem_image PROPERTIES OUTPUT_NAME workbook_image)
workbook_optimize(dmem_image)

# Each file is short, and its headers are not.
set_target_properties(dmem_image_objects dmem_image PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(reader.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # g++ would warn

workbook_offer(image TARGET dmem_image ALLOWS include LINKS dmem_image)
