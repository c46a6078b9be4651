workbook_chapter(TITLE "Pitched memory" DEMO demo.cu DEMO_LINKS dmem_cuda_check)

workbook_exercise(allocate_pitched.cu TITLE "Allocate an image with aligned rows"
  LESSON asking-for-a-pitch POINTS 1 USES cuda_check)
workbook_exercise(copy_rows.cu TITLE "Upload and download between two pitches"
  LESSON copying-rows POINTS 2 USES cuda_check)
workbook_exercise(swap_channels.cu TITLE "Swap red and blue in a pitched RGB image"
  LESSON stepping-rows POINTS 3 USES cuda_check
  ANSWER_IN common/libraries/dmem/core/pixels.cu
            common/libraries/opencl/swap/include/ocl/swap_red_blue.hpp)
workbook_exercise(grey_floats.cu TITLE "Mend a colour-to-grey kernel"
  LESSON the-usual-mistakes POINTS 2 USES cuda_check)
workbook_exercise(far_rows.cu TITLE "Mend a kernel that fails only on huge images"
  LESSON the-usual-mistakes POINTS 2 USES cuda_check)
workbook_exercise(crop_region.cu TITLE "Crop without a kernel"
  LESSON a-rectangle-is-an-image-too POINTS 2 USES cuda_check)
workbook_exercise(fill_region.cu TITLE "Clear and fill a rectangle of floats"
  LESSON setting-bytes POINTS 3 USES cuda_check)
workbook_exercise(project_volume.cu TITLE "Upload a volume and look through it"
  LESSON volumes POINTS 4 USES cuda_check
  ANSWER_IN common/libraries/dmem/projection/projection.cu)
