workbook_chapter(TITLE "Fast kernels" DEMO demo.cu
  DEMO_LINKS dmem_filters dmem_histogram dmem_transpose)

# Every starter is right and slow, and no time fails an answer on a GPU.
set(graded_on_speed TIMED GPU_FORGIVES_STARTER TEST_LINKS harness_speed dmem_d_data)

workbook_exercise(coalesced_gain.cu TITLE "Make a warp's reads neighbours"
  LESSON sectors POINTS 1 USES cuda_check d_data ${graded_on_speed})
workbook_exercise(wide_swap.cu TITLE "Swap red and blue, four pixels at a time"
  LESSON wide-loads POINTS 4 USES cuda_check ${graded_on_speed}
  ANSWER_IN common/libraries/opencl/swap/include/ocl/swap_red_blue.hpp
            common/libraries/dmem/core/pixels.cu)
workbook_exercise(tiled_transpose.cu TITLE "Transpose through a tile, without bank conflicts"
  LESSON tiles-and-banks POINTS 3 USES cuda_check d_data ${graded_on_speed}
  ANSWER_IN common/libraries/dmem/transpose/transpose.cu)
workbook_exercise(tiled_gaussian.cu TITLE "Blur from a tile with a halo"
  LESSON fetch-once POINTS 4 USES cuda_check d_data ${graded_on_speed}
  ANSWER_IN common/libraries/dmem/filters/separable.hpp)
workbook_exercise(sliding_gaussian.cu TITLE "Blur with a window in registers"
  LESSON fetch-once POINTS 3 USES cuda_check d_data ${graded_on_speed}
  ANSWER_IN common/libraries/dmem/filters/separable.hpp)
workbook_exercise(shuffled_row_sums.cu TITLE "Add up each row with one warp"
  LESSON shuffles POINTS 2 USES cuda_check d_data ${graded_on_speed}
  ANSWER_IN common/libraries/dmem/statistics/moments.cu)
workbook_exercise(private_histogram.cu TITLE "Count levels without a queue"
  LESSON a-histogram POINTS 4 USES cuda_check d_data ${graded_on_speed}
  ANSWER_IN common/libraries/dmem/histogram/histogram.cu)
