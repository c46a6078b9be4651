# Reviews and draws a cufftPlanMany, by the rules in base/include/fft_layout. It links no CUDA.
add_library(fft_layout STATIC captions.cpp collisions.cpp difference.cpp grid.cpp review.cpp
  sums.cpp svg.cpp text.cpp)
target_include_directories(fft_layout PUBLIC include)
target_link_libraries(fft_layout PUBLIC sys)
set_target_properties(fft_layout PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
