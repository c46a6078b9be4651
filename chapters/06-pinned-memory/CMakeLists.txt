workbook_chapter(TITLE "Pinned memory" DEMO demo.cu DEMO_LINKS dmem_stopwatch)

workbook_exercise(pin_host_memory.cu TITLE "Pin new memory, and somebody else's"
  LESSON pinning POINTS 2 USES cuda_check)
workbook_exercise(event_stopwatch.cu TITLE "Mend a stopwatch that times the host"
  LESSON timing-with-events POINTS 3 USES cuda_check
  ANSWER_IN common/libraries/dmem/stopwatch/include/dmem/stopwatch.hpp)
workbook_exercise(measure_uploads.cu TITLE "Measure pageable against pinned"
  LESSON measuring-a-copy POINTS 3 USES cuda_check stopwatch)
workbook_exercise(allocate_once.cu TITLE "Allocate once for many frames"
  LESSON allocating-once POINTS 2 USES cuda_check GPU_FORGIVES_STARTER)
workbook_exercise(first_stream.cu TITLE "Mend three races in a stream"
  LESSON a-first-stream POINTS 3 USES cuda_check GPU_FORGIVES_STARTER)
workbook_exercise(move_only_buffer.cu TITLE "Mend a buffer that frees twice"
  LESSON one-owner POINTS 3 USES cuda_check
  ANSWER_IN common/libraries/dmem/core/include/dmem/h_data.hpp
            common/libraries/dmem/core/include/dmem/d_mem.hpp)
