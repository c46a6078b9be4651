# Compiles .cu files for the device that dmem was built for. It is installed with the library.
# The global property dmem_cpu_nvcc is the CPU device's compiler, and is not set for a GPU.

function(_dmem_add_cuda_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  get_property(cpu_nvcc GLOBAL PROPERTY dmem_cpu_nvcc)
  get_property(its_target GLOBAL PROPERTY dmem_cpu_nvcc_target)
  if(cpu_nvcc)
    set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target}
                                PROPERTIES LANGUAGE CXX OBJECT_DEPENDS "${cpu_nvcc}")
    set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "${cpu_nvcc};--launcher")
  endif()
  if(its_target)
    add_dependencies(${target} ${its_target})
  endif()
endfunction()

# dmem_cuda_sources(<target> <file>...), for other projects. A macro, because a function cannot
# enable a language.
macro(dmem_cuda_sources target)
  get_property(_dmem_is_cpu GLOBAL PROPERTY dmem_cpu_nvcc SET)
  if(_dmem_is_cpu)
    set_target_properties(${target} PROPERTIES CXX_SCAN_FOR_MODULES OFF)
  else()
    enable_language(CUDA)
    set_target_properties(${target} PROPERTIES CUDA_RUNTIME_LIBRARY Shared)  # the one dmem uses
    target_compile_features(${target} PRIVATE cuda_std_17)
    # For a __device__ lambda that is given to map_pixels.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>)
  endif()
  _dmem_add_cuda_sources(${target} ${ARGN})
endmacro()
