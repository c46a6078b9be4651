workbook_chapter(TITLE "Textures" DEMO demo.cu DEMO_LINKS dmem_cuda_check)

workbook_exercise(texture_object.cu TITLE "Make a texture, and destroy it"
  LESSON making-a-texture POINTS 2 USES cuda_check TEST_LINKS dmem_cuda_check dmem_d_data
  ANSWER_IN common/libraries/dmem/core/texture.cu)
workbook_exercise(extend_edges.cu TITLE "Mend wrapped and mirrored edges"
  LESSON beyond-the-edge POINTS 2 USES cuda_check d_data TEST_LINKS dmem_cuda_check dmem_d_data)
workbook_exercise(channel_tex.cu TITLE "Write a tex(x, y, c) that never bleeds"
  LESSON one-texture-many-channels POINTS 2 USES cuda_check TEST_LINKS dmem_cuda_check dmem_d_data
  ANSWER_IN common/libraries/dmem/d_data/include/dmem/d_data.hpp)
workbook_exercise(resize_and_rotate.cu TITLE "Resize and rotate through a texture"
  LESSON resizing-and-rotating POINTS 4 USES cuda_check d_data TEST_LINKS dmem_cuda_check dmem_d_data
  ANSWER_IN common/libraries/dmem/resampling/resize.cu
            common/libraries/dmem/resampling/warp.cu)
workbook_exercise(time_reads.cu TITLE "Time a texture against a pointer"
  LESSON are-textures-faster POINTS 3 USES dmem DMEM_PARTS core
  TEST_LINKS dmem_d_data dmem_stopwatch
  ANSWER_IN common/harness/speed/timing.cpp)
