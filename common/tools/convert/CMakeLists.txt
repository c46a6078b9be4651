# A program of its own, so that the runner neither links the codecs nor waits for them.
find_package(CLI11 REQUIRED)

add_executable(workbook-convert convert.cpp main.cpp)
target_link_libraries(workbook-convert PRIVATE image CLI11::CLI11 fmt::fmt)
