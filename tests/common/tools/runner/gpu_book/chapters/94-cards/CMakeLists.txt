workbook_chapter(TITLE "Cards" DEMO ../../../book/chapters/91-sums/demo.cu)
workbook_exercise(fixture_version.cu TITLE "Ask NVRTC" LESSON asking POINTS 1 USES nvrtc GPU_ONLY)
workbook_exercise(fixture_future.cu TITLE "Wait for CUDA 99" LESSON waiting POINTS 1
  GPU_ONLY NEEDS_CUDA 99.0)
workbook_exercise(fixture_anywhere.cu TITLE "Run anywhere" LESSON running POINTS 1)
