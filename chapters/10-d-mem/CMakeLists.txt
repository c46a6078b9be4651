workbook_chapter(TITLE "Building D_mem" DEMO demo.cu DEMO_LINKS dmem_core sys)

set(parts cuda_check d_data image)
workbook_exercise(host_side.cu TITLE "Write H_data, the host's side"
  LESSON the-host-side POINTS 2 USES ${parts} TEST_LINKS dmem_cuda_check dmem_d_data
  ANSWER_IN common/libraries/dmem/core/include/dmem/h_data.hpp
            chapters/10-d-mem/include/ready_made/host.hpp)
workbook_exercise(open_both_sides.cu TITLE "Open and close both sides together"
  LESSON opening-both-sides POINTS 3 USES ${parts} TEST_LINKS dmem_cuda_check dmem_d_data
  ANSWER_IN common/libraries/dmem/core/include/dmem/d_mem.hpp
            chapters/10-d-mem/include/ready_made/open.hpp
            chapters/10-d-mem/include/ready_made/close.hpp)
workbook_exercise(one_owner.cu TITLE "Mend the moves that free twice"
  LESSON one-owner POINTS 2 USES ${parts} TEST_LINKS dmem_cuda_check dmem_d_data
  ANSWER_IN common/libraries/dmem/core/include/dmem/h_data.hpp
            common/libraries/dmem/core/include/dmem/d_mem.hpp
            chapters/10-d-mem/include/ready_made/moves.hpp)
workbook_exercise(half_open.cu TITLE "Survive a failure half-way through"
  LESSON failing-half-way POINTS 2 USES ${parts} TEST_LINKS dmem_cuda_check dmem_d_data
  ANSWER_IN common/libraries/dmem/core/include/dmem/d_mem.hpp
            chapters/10-d-mem/include/ready_made/open.hpp
            chapters/10-d-mem/include/ready_made/use_tex.hpp)
workbook_exercise(h2d_d2h.cu TITLE "Copy from side to side with no sizes"
  LESSON crossing-over POINTS 2 USES ${parts} TEST_LINKS dmem_cuda_check dmem_d_data
  ANSWER_IN common/libraries/dmem/core/files.cu
            chapters/10-d-mem/include/ready_made/transfers.hpp)
workbook_exercise(imread_imwrite.cu TITLE "Read and write files, refuse mismatches"
  LESSON files POINTS 4 USES ${parts} TEST_LINKS dmem_cuda_check dmem_d_data image sys
  ANSWER_IN common/libraries/dmem/core/include/dmem/d_mem.hpp
            common/libraries/dmem/core/include/dmem/h_data.hpp)
workbook_exercise(csv_members.cu TITLE "Mend a CSV that loses digits and channels"
  LESSON tables POINTS 3 USES ${parts} TEST_LINKS dmem_cuda_check dmem_d_data image sys
  ANSWER_IN common/libraries/dmem/core/include/dmem/h_data.hpp)
