workbook_chapter(TITLE "Any layout with cufftPlanMany" DEMO demo.cu
  DEMO_LINKS dmem_cufft_check fft_owners)

set(links harness_fft harness_fft_layout cuda_fft)
set(fft USES cuda_check cufft cufft_check d_data TEST_LINKS dmem_d_data ${links})
workbook_exercise(many_frames.cu TITLE "Transform every frame of a film"
  LESSON what-to-transform POINTS 1 ${fft})
workbook_exercise(many_rows.cu TITLE "Mend the distances between rows"
  LESSON where-the-next-one-starts POINTS 2 ${fft})
workbook_exercise(many_columns.cu TITLE "Transform columns without a transpose"
  LESSON the-step-inside-one POINTS 2 ${fft})
workbook_exercise(many_planes.cu TITLE "Transform all the planes of a D_mem"
  LESSON the-array-around-it POINTS 3 USES cufft dmem DMEM_PARTS core cufft_check
  TEST_LINKS dmem_core ${links}
  ANSWER_IN common/libraries/dmem/fft/images.cu)
workbook_exercise(many_channels.cu TITLE "Transform interleaved channels"
  LESSON the-whole-formula POINTS 2 ${fft})
workbook_exercise(many_tiles.cu TITLE "Transform an image in tiles"
  LESSON tiles POINTS 4 ${fft})
workbook_exercise(many_windows.cu TITLE "Make a spectrogram from sliding windows"
  LESSON inputs-may-overlap POINTS 2 ${fft})
workbook_exercise(many_volumes.cu TITLE "Transform boxes and an axis of a volume"
  LESSON three-dimensions POINTS 4 ${fft})
