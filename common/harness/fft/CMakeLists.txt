harness_part(STATIC compare.cpp dft.cpp noise.cpp pictures.cpp show.cpp wrong_extent.cpp
  wrong_transform.cpp)
set_target_properties(harness_fft PROPERTIES UNITY_BUILD ON)
set_source_files_properties(dft.cpp show.cpp PROPERTIES COMPILE_OPTIONS -O1)
# They call into exercise-host, which some programs that link this do without.
set_source_files_properties(noise.cpp show.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
