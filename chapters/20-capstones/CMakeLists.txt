workbook_chapter(TITLE "Capstones" DEMO demo.cu DEMO_LINKS dmem_fft dmem_filters sys)

set(files USES dmem DMEM_PARTS fft filters TEST_LINKS image sys)
workbook_exercise(convolve_stack.cu TITLE "Convolve a file with a filter of any size"
  LESSON convolving POINTS 5 ${files})
workbook_exercise(deblur_stack.cu TITLE "Undo a blur with a Wiener filter"
  LESSON undoing-a-blur POINTS 6 ${files})
workbook_exercise(align_channels.cu TITLE "Align channels by phase correlation"
  LESSON lining-up-channels POINTS 7 ${files}
  ANSWER_IN common/libraries/dmem/registration/registration.cu)
workbook_exercise(remove_stripes.cu TITLE "Find periodic noise and cut it out"
  LESSON removing-stripes POINTS 7 ${files} harness_fft)
