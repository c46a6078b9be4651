find_package(LibDw REQUIRED)

# Shared, so that every module in a test process agrees on which one is the user's.
add_library(dmem_sys SHARED files.cpp process.cpp source_lines.cpp stack.cpp terminal.cpp text.cpp)
target_include_directories(dmem_sys PUBLIC include)
target_compile_definitions(dmem_sys PRIVATE WORKBOOK_COMMON_DIR="${PROJECT_SOURCE_DIR}/common/")
target_link_libraries(dmem_sys PUBLIC fmt::fmt PRIVATE LibDw::LibDw ${CMAKE_DL_LIBS})
set_target_properties(dmem_sys PROPERTIES OUTPUT_NAME workbook_sys UNITY_BUILD ON)
