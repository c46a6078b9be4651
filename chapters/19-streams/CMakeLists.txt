workbook_chapter(TITLE "Streams" DEMO demo.cu DEMO_LINKS dmem_pipeline)

workbook_exercise(overlap_bands.cu TITLE "Overlap the bands of one image"
  LESSON a-stream-for-each-piece POINTS 3 USES cuda_check d_data
  TEST_LINKS dmem_cuda_check dmem_d_data harness_overlap TIMED GPU_FORGIVES_STARTER)
workbook_exercise(events_between_streams.cu TITLE "Order two streams without waiting"
  LESSON events-between-streams POINTS 2 USES cuda_check d_data
  TEST_LINKS dmem_cuda_check dmem_d_data GPU_FORGIVES_STARTER
  ANSWER_IN common/libraries/dmem/pipeline/pipeline.cu)
workbook_exercise(find_the_stalls.cu TITLE "Find four stalls in a loop that looks asynchronous"
  LESSON what-stalls-a-pipeline POINTS 3 USES cuda_check d_data
  TEST_LINKS dmem_cuda_check dmem_d_data harness_overlap TIMED GPU_FORGIVES_STARTER)
workbook_exercise(frame_ring.cu TITLE "Take an endless video through a ring"
  LESSON a-ring-of-frames POINTS 4 USES cuda_check d_data
  TEST_LINKS dmem_cuda_check dmem_d_data harness_overlap GPU_FORGIVES_STARTER
  ANSWER_IN common/libraries/dmem/pipeline/pipeline.cu)
