add_library(demo STATIC demo.cpp)
target_include_directories(demo PUBLIC include)
target_link_libraries(demo PUBLIC image PRIVATE sys)
