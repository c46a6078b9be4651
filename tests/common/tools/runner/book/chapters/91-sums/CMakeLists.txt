workbook_chapter(TITLE "Sums" DEMO demo.cu)
workbook_exercise(fixture_add.cu TITLE "Add two numbers" LESSON adding POINTS 1 TIMED
  TEST_LINKS harness_speed)
