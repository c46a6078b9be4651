workbook_chapter(TITLE "cuFFT's Xt interface" DEMO demo.cu
  DEMO_LINKS dmem_cuda_check dmem_cufft_check cuda_fft)

workbook_exercise(any_type_spectra.cu TITLE "Plan for a type chosen at run time"
  LESSON types-as-arguments POINTS 3 USES cufft cuda_check cufft_check
  TEST_LINKS harness_fft cuda_fft)
workbook_exercise(narrow_spectra.cu TITLE "Mend half and bfloat16 transforms"
  LESSON sixteen-bits POINTS 3 USES cufft cuda_check cufft_check TEST_LINKS harness_fft)

# cufftXtSetJITCallback came with CUDA 12.6 Update 2.
workbook_exercise(load_callback.cu TITLE "Read 8-bit pixels in a load callback"
  LESSON callbacks POINTS 3 USES cufft nvrtc cuda_check cufft_check
  TEST_LINKS harness_fft cuda_fft dmem_cuda_check dmem_cufft_check GPU_ONLY NEEDS_CUDA 12.6.77)
workbook_exercise(store_callback.cu TITLE "Write 8-bit pixels in a store callback"
  LESSON store-callbacks POINTS 3 USES cufft nvrtc cuda_check cufft_check
  TEST_LINKS harness_fft cuda_fft dmem_cuda_check dmem_cufft_check GPU_ONLY NEEDS_CUDA 12.6.77)
workbook_exercise(split_transform.cu TITLE "Share a transform among GPUs"
  LESSON several-gpus POINTS 4 USES cufft cuda_check cufft_check
  TEST_LINKS harness_fft cuda_fft dmem_cuda_check dmem_cufft_check GPU_ONLY)
