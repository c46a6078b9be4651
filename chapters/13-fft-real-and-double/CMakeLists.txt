workbook_chapter(TITLE "Real signals and double precision" DEMO demo.cu
  DEMO_LINKS dmem_cufft_check fft_owners)

set(fft USES cuda_check cufft cufft_check TEST_LINKS harness_fft cuda_fft)
workbook_exercise(half_spectra.cu TITLE "Transform real signals"
  LESSON real-to-complex POINTS 2 ${fft})
workbook_exercise(mirror_spectrum.cu TITLE "Mend the other half of a spectrum"
  LESSON half-is-enough POINTS 2 ${fft})
workbook_exercise(keep_the_spectrum.cu TITLE "Mend an inverse that eats its input"
  LESSON complex-to-real POINTS 2 ${fft} GPU_FORGIVES_STARTER)
workbook_exercise(smooth_in_place.cu TITLE "Smooth rows in one padded buffer"
  LESSON in-place-needs-padding POINTS 4 ${fft})
workbook_exercise(remove_hum.cu TITLE "Finish a port from float to double"
  LESSON double-precision POINTS 2 ${fft})
