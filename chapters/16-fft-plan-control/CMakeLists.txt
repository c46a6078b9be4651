workbook_chapter(TITLE "Taking control of plans" DEMO demo.cu
  DEMO_LINKS dmem_cufft_check dmem_stopwatch cuda_fft)

set(parts cuda_check cufft cufft_check)
set(links harness_fft cuda_fft dmem_cuda_check dmem_cufft_check)
workbook_exercise(owning_plan.cu TITLE "Write a class that owns a plan"
  LESSON a-plan-in-two-steps POINTS 3 USES ${parts} TEST_LINKS ${links})
workbook_exercise(will_it_fit.cu TITLE "Price a transform before planning it"
  LESSON asking-the-price POINTS 2 USES ${parts} TEST_LINKS ${links})
workbook_exercise(share_work_area.cu TITLE "Give a pyramid's plans one work area"
  LESSON one-work-area-for-all POINTS 3 USES ${parts} TEST_LINKS ${links})
workbook_exercise(plans_in_streams.cu TITLE "Mend three races among transforms"
  LESSON plans-in-streams POINTS 2 USES ${parts} TEST_LINKS ${links} GPU_FORGIVES_STARTER)
workbook_exercise(fast_sizes.cu TITLE "Pad a convolution to a fast size"
  LESSON fast-sizes POINTS 3 USES ${parts} TEST_LINKS ${links}
  ANSWER_IN common/libraries/dmem/fft/geometry.cu)
workbook_exercise(huge_batches.cu TITLE "Transform a huge film within a budget"
  LESSON beyond-two-billion POINTS 4 USES ${parts} TEST_LINKS ${links})

# NVFFT_PLAN_PROPERTY_INT64_MAX_NUM_HOST_THREADS came with CUDA 12.5.
workbook_exercise(plan_properties.cu TITLE "Set, read and reset a plan's properties"
  LESSON plan-properties POINTS 2 USES ${parts} TEST_LINKS ${links} GPU_ONLY NEEDS_CUDA 12.5)
