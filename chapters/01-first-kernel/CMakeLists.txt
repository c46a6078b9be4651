workbook_chapter(TITLE "Your first kernel" DEMO demo.cu DEMO_LINKS dmem_cuda_check)

workbook_exercise(first_squares.cu TITLE "Give every thread a number to square"
  LESSON one-function-many-threads POINTS 1)
workbook_exercise(check_errors.cu TITLE "Turn an error code into an exception"
  LESSON errors-do-not-announce-themselves POINTS 2
  ANSWER_IN common/libraries/dmem/cuda_check/include/dmem/cuda_check.hpp
            common/libraries/dmem/cufft_check/include/dmem/cufft_check.hpp)
workbook_exercise(query_device.cu TITLE "Ask the device what it is"
  LESSON meeting-the-device POINTS 1 USES cuda_check)
workbook_exercise(round_trip.cu TITLE "Send an image to the device and bring it back"
  LESSON two-memories POINTS 2 USES cuda_check
  ANSWER_IN common/libraries/dmem/core/files.cu)
workbook_exercise(round_up_grid.cu TITLE "Brighten any number of samples"
  LESSON blocks-and-the-grid POINTS 2 USES cuda_check)
workbook_exercise(invert_picture.cu TITLE "Invert a picture with a two-dimensional launch"
  LESSON two-dimensions POINTS 3 USES cuda_check)
workbook_exercise(silent_failure.cu TITLE "Mend a program that fails without a word"
  LESSON the-usual-mistakes POINTS 2 USES cuda_check)
