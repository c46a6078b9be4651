workbook_chapter(TITLE "A course's own")

workbook_exercise(magnitude.cu TITLE "Drop the sign" LESSON signs POINTS 6)
workbook_exercise(twice.cu TITLE "Double a number" LESSON signs POINTS 2)
