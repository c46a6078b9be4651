workbook_chapter(TITLE "OpenCL without an SDK" DEMO demo.cpp
  DEMO_LINKS opencl_helpers ${CMAKE_DL_LIBS})

# Neither offer links a library: <ocl/error.hpp> only puts names to status codes.
workbook_exercise(open_icd_loader.cpp TITLE "Mend the code that opens the loader"
  LESSON opening-the-loader POINTS 2 USES opencl_headers)
workbook_exercise(fill_entry_table.cpp TITLE "Fill a table of entry points"
  LESSON a-table-of-entry-points POINTS 3 USES opencl_headers ocl_error)
workbook_exercise(diagnose_opencl.cpp TITLE "Tell a user why there is no OpenCL"
  LESSON three-ways-to-have-no-opencl POINTS 3 USES opencl_headers ocl_error)
workbook_exercise(swap_through_table.cpp TITLE "Swap red and blue with no OpenCL linked"
  LESSON calling-through-the-table POINTS 3 USES opencl_headers ocl_error)

# Libraries for the tests to open: an old loader, and one that lacks a function as well.
foreach(stub old_loader partial_loader)
  add_library(${stub} MODULE "${book_root}/tests/${chapter}/stub_loader.cpp")
  target_link_libraries(${stub} PRIVATE opencl_headers)
endforeach()
target_compile_definitions(partial_loader PRIVATE WITHOUT_PLATFORM_INFO)

foreach(name open_icd_loader fill_entry_table diagnose_opencl swap_through_table)
  if(NOT TARGET tests-${name})
    continue()  # a handout may have only some of them
  endif()
  add_dependencies(tests-${name} old_loader partial_loader)
  target_link_libraries(tests-${name} PRIVATE ${CMAKE_DL_LIBS})
  target_compile_definitions(tests-${name} PRIVATE
    OLD_LOADER="$<TARGET_FILE:old_loader>" PARTIAL_LOADER="$<TARGET_FILE:partial_loader>")
endforeach()
