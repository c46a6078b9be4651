workbook_chapter(TITLE "The Fourier transform" DEMO demo.cu DEMO_LINKS dmem_cufft_check fft_owners)

workbook_exercise(dft_by_hand.cu TITLE "Write the DFT as a kernel"
  LESSON measuring-one-wave POINTS 3 USES cuda_check TEST_LINKS harness_fft)
workbook_exercise(name_fft_errors.cu TITLE "Mend a table of cuFFT's errors"
  LESSON when-a-call-fails POINTS 1 USES cufft TEST_LINKS cuda_fft
  ANSWER_IN common/libraries/dmem/cufft_check/include/dmem/cufft_check.hpp)
workbook_exercise(strongest_wave.cu TITLE "Find the strongest wave in a signal"
  LESSON plan-execute-destroy POINTS 3 USES cuda_check cufft cufft_check
  TEST_LINKS harness_fft cuda_fft)
workbook_exercise(transform_frames.cu TITLE "Mend the transform of a film's rows"
  LESSON many-signals-at-once POINTS 2 USES cuda_check cufft cufft_check
  TEST_LINKS harness_fft cuda_fft)
workbook_exercise(restore_signals.cu TITLE "Turn spectra back into signals"
  LESSON the-way-back POINTS 3 USES cuda_check cufft cufft_check TEST_LINKS harness_fft cuda_fft)
