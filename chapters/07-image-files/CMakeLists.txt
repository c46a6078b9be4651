find_package(TIFF 4.3 REQUIRED)

workbook_chapter(TITLE "Image files" DEMO demo.cu DEMO_LINKS image TIFF::TIFF)

workbook_exercise(describe_tiff.cu TITLE "Find out what a TIFF holds"
  LESSON tags POINTS 2 USES tiff TEST_LINKS TIFF::TIFF)
workbook_exercise(read_strips.cu TITLE "Read a band of rows from strips"
  LESSON strips POINTS 3 USES tiff TEST_LINKS TIFF::TIFF)
workbook_exercise(read_planes.cu TITLE "Mend a reader that turns pictures grey"
  LESSON separate-planes POINTS 3 USES tiff TEST_LINKS TIFF::TIFF)
workbook_exercise(upload_tiles.cu TITLE "Upload a tiled TIFF, tile by tile"
  LESSON tiles POINTS 3 USES tiff cuda_check TEST_LINKS TIFF::TIFF)
workbook_exercise(write_channels.cu TITLE "Write a TIFF with dozens of channels"
  LESSON writing POINTS 4 USES tiff TEST_LINKS TIFF::TIFF
  ANSWER_IN common/libraries/image/tiff/encode.cpp)
workbook_exercise(exact_csv.cu TITLE "Mend CSV that loses digits and channels"
  LESSON numbers-as-text POINTS 3
  ANSWER_IN common/libraries/image/csv/encode.cpp)
