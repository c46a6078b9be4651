# Pictures on the host and their files. Knows no GPU, and links nothing else of common/.

find_package(PNG REQUIRED)
find_package(TIFF 4.3 REQUIRED)
find_package(JPEG REQUIRED)
find_package(LibDeflate REQUIRED)
workbook_find_library(pugixml::pugixml pugixml)

add_library(dmem_image_objects OBJECT
  compose.cpp image8_files.cpp memory.cpp sample_type.cpp samples.cpp
  io/encoder.cpp io/raster.cpp io/replace_file.cpp
  bmp/encode.cpp png/encode.cpp
  scenes/balloons.cpp scenes/fractal.cpp scenes/lighthouse.cpp scenes/marbles.cpp
  scenes/stained_glass.cpp)
target_include_directories(dmem_image_objects PRIVATE include . ../../base/include)
target_link_libraries(dmem_image_objects PRIVATE PNG::PNG)
workbook_optimize(dmem_image_objects)

# What every exercise's test gets: no reading, and of writing only 8-bit PNG and BMP. A newcomer's
# first verdict waits for this. A test that needs more links `image` as well.
add_library(dmem_image_basics SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:dmem_image_objects>)
target_include_directories(dmem_image_basics PUBLIC include)
target_link_libraries(dmem_image_basics PRIVATE PNG::PNG)
set_target_properties(dmem_image_basics PROPERTIES OUTPUT_NAME workbook_image_basics)

# Metadata is read and written once for each file, so its code is not worth the time to optimise.
add_library(dmem_image_metadata OBJECT
  reader.cpp writer.cpp io/features.cpp io/selection.cpp io/source_guard.cpp io/text.cpp
  npy/axes.cpp npy/encode.cpp
  tiff/imagej_read.cpp tiff/imagej_write.cpp tiff/ome_read.cpp tiff/ome_write.cpp tiff/plan.cpp
  tiff/tags_read.cpp tiff/tags_write.cpp tiff/units.cpp)
target_include_directories(dmem_image_metadata PRIVATE include .)
target_link_libraries(dmem_image_metadata PRIVATE TIFF::TIFF pugixml::pugixml)

# Everything, in one library that does not need `image_basics`.
add_library(dmem_image SHARED $<TARGET_OBJECTS:dmem_image_objects> $<TARGET_OBJECTS:dmem_image_metadata>
  read_rgb.cpp io/as_it_looks.cpp io/calibration.cpp io/decoder.cpp io/display.cpp io/input.cpp
  io/array.cpp io/stored_rows.cpp io/stored_types.cpp
  bmp/decode.cpp bmp/header.cpp jpeg/decode.cpp png/decode.cpp
  csv/decode.cpp csv/dialect.cpp csv/encode.cpp csv/number.cpp csv/rows.cpp csv/table.cpp
  netpbm/decode.cpp netpbm/encode.cpp npy/decode.cpp
  tiff/decode.cpp tiff/directory.cpp tiff/encode.cpp tiff/file.cpp tiff/handle.cpp tiff/page.cpp
  tiff/pixels.cpp tiff/raw_page.cpp tiff/stack.cpp tiff/tag_writer.cpp tiff/tifffile.cpp)
target_include_directories(dmem_image PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  PRIVATE .)
target_link_libraries(dmem_image PRIVATE
  JPEG::JPEG LibDeflate::LibDeflate PNG::PNG TIFF::TIFF pugixml::pugixml)
set_target_properties(dmem_image PROPERTIES OUTPUT_NAME workbook_image)
workbook_optimize(dmem_image)

# Each file is short, and its headers are not.
set_target_properties(dmem_image_objects dmem_image_metadata dmem_image PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(reader.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # g++ would warn

workbook_offer(image TARGET dmem_image ALLOWS include LINKS dmem_image)
