workbook_chapter(TITLE "Planar images" DEMO demo.cu DEMO_LINKS dmem_cuda_check dmem_d_data)

workbook_exercise(stack_planes.cu TITLE "Stack channels in one allocation"
  LESSON one-tall-image POINTS 2 USES cuda_check TEST_LINKS dmem_d_data)
workbook_exercise(planar_view.cu TITLE "Write D_data and its val(x, y, c)"
  LESSON a-view-for-kernels POINTS 2 USES cuda_check TEST_LINKS dmem_d_data
  ANSWER_IN common/libraries/dmem/d_data/include/dmem/d_data.hpp)
workbook_exercise(one_row_planes.cu TITLE "Mend an image that is one row high"
  LESSON the-usual-mistakes POINTS 2 USES cuda_check d_data TEST_LINKS dmem_d_data)
workbook_exercise(split_and_merge.cu TITLE "Interleaved to planar, and back"
  LESSON reordering-on-the-device POINTS 3 USES cuda_check d_data TEST_LINKS dmem_d_data
  ANSWER_IN common/libraries/dmem/core/pixels.cu
            common/libraries/dmem/core/pixel_tiles.hpp)
