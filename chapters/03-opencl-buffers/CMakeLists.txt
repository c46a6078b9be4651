workbook_chapter(TITLE "OpenCL buffers" DEMO demo.cpp DEMO_LINKS opencl_helpers OpenCL::OpenCL)

workbook_exercise(search_platforms.cpp TITLE "Find a device and open a queue to it"
  LESSON finding-a-device POINTS 2 USES opencl ocl_error ocl_owner
  ANSWER_IN common/libraries/opencl/helpers/include/ocl/device.hpp)
workbook_exercise(read_build_log.cpp TITLE "Mend a build that fails without saying why"
  LESSON building-a-program POINTS 2 USES opencl ocl_error ocl_owner
  ANSWER_IN common/libraries/opencl/helpers/include/ocl/program.hpp)
workbook_exercise(swap_in_buffer.cpp TITLE "Swap red and blue in the rows of a BMP"
  LESSON there-and-back POINTS 4 USES opencl ocl_error ocl_owner ocl_program)
workbook_exercise(round_ndrange.cpp TITLE "Mend a launch that fails with -54"
  LESSON work-groups POINTS 2 USES opencl ocl_error ocl_owner ocl_program)
workbook_exercise(flush_and_finish.cpp TITLE "Keep the host busy while the device works"
  LESSON flush-and-finish POINTS 2 USES opencl ocl_error ocl_owner)
workbook_exercise(release_cl_objects.cpp TITLE "Release everything, whichever call fails"
  LESSON letting-go POINTS 2 USES opencl ocl_error ocl_owner ocl_program)
workbook_exercise(unpack_bmp_rows.cpp TITLE "Turn a BMP's rows into packed RGB"
  LESSON inside-a-bmp POINTS 4 USES opencl ocl_error ocl_owner ocl_device ocl_program ocl_session)
