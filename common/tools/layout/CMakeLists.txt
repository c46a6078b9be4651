# `./workbook layout`. It is a program of its own, so that the first verdict does not wait for it.
find_package(CLI11 REQUIRED)
add_executable(workbook-layout main.cpp)
target_link_libraries(workbook-layout PRIVATE fft_layout sys CLI11::CLI11)
