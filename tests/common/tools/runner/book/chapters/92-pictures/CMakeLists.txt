workbook_chapter(TITLE "Pictures" DEMO ../91-sums/demo.cu)
workbook_exercise(fixture_invert.cu TITLE "Invert <b>grey</b> & \"white\""
  LESSON inverting POINTS 2 USES cuda_check)
workbook_exercise(fixture_too_new.cu TITLE "Need a card that nobody has" LESSON waiting POINTS 3)
