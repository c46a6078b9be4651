workbook_chapter(TITLE "FFTs of images and volumes" DEMO demo.cu DEMO_LINKS dmem_cufft_check fft_owners)

set(fft USES cuda_check cufft cufft_check TEST_LINKS harness_fft cuda_fft)
workbook_exercise(image_spectrum.cu TITLE "Go from pitched pixels to a spectrum"
  LESSON planning-for-a-picture POINTS 2 ${fft})
workbook_exercise(spectrum_picture.cu TITLE "Draw a spectrum, centred at any size"
  LESSON looking-at-a-spectrum POINTS 3 ${fft}
  ANSWER_IN common/libraries/dmem/fft/pictures.cu)
workbook_exercise(low_pass.cu TITLE "Blur with a low-pass filter"
  LESSON filtering POINTS 3 ${fft})
workbook_exercise(cure_wrap_around.cu TITLE "Stop a convolution from wrapping around"
  LESSON the-picture-has-no-edges POINTS 2 ${fft})
workbook_exercise(volume_in_place.cu TITLE "Mend a volume's round trip"
  LESSON volumes POINTS 3 ${fft})
