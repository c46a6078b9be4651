workbook_chapter(TITLE "Kernels" DEMO demo.cpp DEMO_LINKS opencl_headers)
workbook_exercise(fixture_count.cpp TITLE "Count" LESSON counting POINTS 1 USES opencl)
