workbook_chapter(TITLE "Image operations" DEMO demo.cu DEMO_LINKS dmem_core)

workbook_exercise(saturate_blend.cu TITLE "Cast and blend without wrapping round"
  LESSON when-the-answer-does-not-fit POINTS 2 USES dmem DMEM_PARTS core TEST_LINKS dmem_core
  ANSWER_IN common/libraries/dmem/kernel_pieces/include/dmem/detail/samples.hpp
            common/libraries/dmem/pointwise/arithmetic.cu)
workbook_exercise(convolve_borders.cu TITLE "Convolve, with three kinds of border"
  LESSON neighbours POINTS 4 USES dmem DMEM_PARTS core TEST_LINKS dmem_core
  ANSWER_IN common/libraries/dmem/kernel_pieces/window.hpp
            common/libraries/dmem/linear_filters/correlate.cu)
workbook_exercise(erode_dilate.cu TITLE "Erode, dilate and remove specks"
  LESSON neighbours POINTS 3 USES dmem DMEM_PARTS core TEST_LINKS dmem_core
  ANSWER_IN common/libraries/dmem/morphology/morphology.cu)
workbook_exercise(median_filter.cu TITLE "Remove hot pixels with a median"
  LESSON neighbours POINTS 2 USES dmem DMEM_PARTS core TEST_LINKS dmem_core
  ANSWER_IN common/libraries/dmem/median/median.cu)
workbook_exercise(warp_perspective.cu TITLE "Warp a picture in perspective"
  LESSON working-backwards POINTS 3 USES dmem DMEM_PARTS core TEST_LINKS dmem_core
  ANSWER_IN common/libraries/dmem/resampling/warp.cu)
workbook_exercise(threshold_count.cu TITLE "Threshold, and count with atomics"
  LESSON many-threads-one-number POINTS 2 USES dmem DMEM_PARTS core TEST_LINKS dmem_core
  ANSWER_IN common/libraries/dmem/pointwise/convert.cu)
workbook_exercise(channel_sums.cu TITLE "Mend a reduction"
  LESSON the-usual-mistakes POINTS 2 USES dmem DMEM_PARTS core TEST_LINKS dmem_core
  ANSWER_IN common/libraries/dmem/statistics/moments.cu)
workbook_exercise(channel_statistics.cu TITLE "Mean, deviation, minimum and maximum"
  LESSON a-block-works-together POINTS 4 USES dmem DMEM_PARTS core TEST_LINKS dmem_core
  ANSWER_IN common/libraries/dmem/statistics/moments.cu)
