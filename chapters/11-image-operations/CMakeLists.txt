workbook_chapter(TITLE "Image operations" DEMO demo.cu DEMO_LINKS dmem_core)

workbook_exercise(saturate_blend.cu TITLE "Cast and blend without wrapping round"
  LESSON when-the-answer-does-not-fit POINTS 2 USES dmem DMEM_PARTS core TEST_LINKS dmem_core)
workbook_exercise(convolve_borders.cu TITLE "Convolve, with three kinds of border"
  LESSON neighbours POINTS 4 USES dmem DMEM_PARTS core TEST_LINKS dmem_core)
workbook_exercise(erode_dilate.cu TITLE "Erode, dilate and remove specks"
  LESSON neighbours POINTS 3 USES dmem DMEM_PARTS core TEST_LINKS dmem_core)
workbook_exercise(median_filter.cu TITLE "Remove hot pixels with a median"
  LESSON neighbours POINTS 2 USES dmem DMEM_PARTS core TEST_LINKS dmem_core)
workbook_exercise(warp_perspective.cu TITLE "Warp a picture in perspective"
  LESSON working-backwards POINTS 3 USES dmem DMEM_PARTS core TEST_LINKS dmem_core)
workbook_exercise(threshold_count.cu TITLE "Threshold, and count with atomics"
  LESSON many-threads-one-number POINTS 2 USES dmem DMEM_PARTS core TEST_LINKS dmem_core)
workbook_exercise(channel_sums.cu TITLE "Mend a reduction"
  LESSON the-usual-mistakes POINTS 2 USES dmem DMEM_PARTS core TEST_LINKS dmem_core)
workbook_exercise(channel_statistics.cu TITLE "Mean, deviation, minimum and maximum"
  LESSON a-block-works-together POINTS 4 USES dmem DMEM_PARTS core TEST_LINKS dmem_core)
