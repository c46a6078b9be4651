# Chapters and exercises: their targets, their CTest tests, and the catalogue that the runner reads.
# docs/writing-exercises.md describes the folders that these functions expect.

# Adds every chapter under <book_root>/chapters, and writes <book>.json. CTest sees only the book
# called `workbook`; the tests of the runner have another.
function(workbook_add_book book book_root)
  file(GLOB declarations CONFIGURE_DEPENDS "${book_root}/chapters/*/CMakeLists.txt")
  foreach(declaration IN LISTS declarations)
    cmake_path(GET declaration PARENT_PATH folder)
    cmake_path(GET folder FILENAME chapter)
    add_subdirectory("${folder}" "${CMAKE_CURRENT_BINARY_DIR}/chapters/${chapter}")
  endforeach()
  get_property(chapters GLOBAL PROPERTY ${book}_chapters)
  get_property(exercises GLOBAL PROPERTY ${book}_exercises)
  get_property(optional_parts GLOBAL PROPERTY workbook_optional_parts)
  workbook_parts_of(dmem_parts dmem)
  workbook_json(catalog optional_parts:list "${optional_parts}" dmem_parts:list "${dmem_parts}"
    chapters:raw "[\n    ${chapters}]" exercises:raw "[\n    ${exercises}]")
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${book}.json" CONTENT "@catalog@\n" @ONLY)
endfunction()

# Sets `declaration` to the call of the current function as a handout repeats it: without ANSWER_IN.
macro(_workbook_repeat_call count)
  set(declaration "${CMAKE_CURRENT_FUNCTION}(")
  math(EXPR last_argument "${count} - 1")
  foreach(index RANGE ${last_argument})
    set(word "${ARGV${index}}")  # one by one, because a title may hold semicolons
    if(word STREQUAL "ANSWER_IN" OR word IN_LIST arg_ANSWER_IN)
    elseif(word MATCHES "^[A-Za-z0-9_.:/+-]+$")
      string(APPEND declaration " ${word}")
    else()
      string(APPEND declaration " [==[${word}]==]")
    endif()
  endforeach()
  string(APPEND declaration ")")
endmacro()

function(_workbook_api_of out file uses)
  if(file MATCHES "\\.cu$")
    set(${out} cuda PARENT_SCOPE)
  elseif(uses MATCHES "opencl")
    set(${out} opencl PARENT_SCOPE)
  else()
    message(FATAL_ERROR "${file} is neither a .cu file nor uses OpenCL")
  endif()
endfunction()

function(_workbook_add_source target file)
  if(file MATCHES "\\.cu$")
    workbook_cuda_sources(${target} "${file}")
  else()
    target_sources(${target} PRIVATE "${file}")
  endif()
  target_include_directories(${target} PRIVATE "${book_root}/chapters/${chapter}/include")
endfunction()

# workbook_chapter(TITLE <text> [DEMO <file> [DEMO_LINKS <target>...]])
#
# Makes the target named after the chapter's folder. It builds the demo and the tests, and compiles
# each of the learner's files; one that does not compile is reported, and fails only its own test.
function(workbook_chapter)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "TITLE;DEMO" "DEMO_LINKS")
  add_custom_target(${chapter} COMMAND workbook-runner --this-tree --book ${book} compile ${chapter}
                    VERBATIM)
  add_dependencies(${chapter} exercise-host)

  set(api none)
  if(arg_DEMO)
    _workbook_api_of(api ${arg_DEMO} "${arg_DEMO_LINKS}")
    add_executable(demo-${chapter})
    _workbook_add_source(demo-${chapter} ${arg_DEMO})
    target_link_libraries(demo-${chapter} PRIVATE demo ${arg_DEMO_LINKS})
    add_dependencies(${chapter} demo-${chapter})
  endif()
  workbook_parts_of(parts ${arg_DEMO_LINKS})
  _workbook_repeat_call(${ARGC})
  workbook_json(entry name ${chapter} title "${arg_TITLE}" demo_api ${api} folder chapters/${chapter}
    lesson chapters/${chapter}/README.md parts:list "${parts}" declaration "${declaration}")
  workbook_json_append(${book}_chapters "${entry}")
endfunction()

# Why this tree cannot build a GPU_ONLY exercise; empty if it can.
function(_workbook_obstacle out needs_cuda uses)
  set(obstacle "")
  if(WORKBOOK_DEVICE STREQUAL "cpu")
    set(obstacle "this build tree is for the CPU device")
  elseif(needs_cuda AND CUDAToolkit_VERSION VERSION_LESS needs_cuda)
    set(obstacle "it needs CUDA ${needs_cuda} or newer, and the toolkit is ${CUDAToolkit_VERSION}")
  elseif("nvrtc" IN_LIST uses AND NOT TARGET CUDA::nvrtc)
    set(obstacle "the CUDA toolkit was installed without NVRTC")
  endif()
  set(${out} "${obstacle}" PARENT_SCOPE)
endfunction()

# workbook_exercise(<file> TITLE <text> LESSON <anchor> POINTS <n> [USES <offer>...]
#                   [DMEM_PARTS <part>...] [TEST_LINKS <target>...] [ANSWER_IN <file>...] [TIMED]
#                   [GPU_FORGIVES_STARTER | GPU_ONLY [NEEDS_CUDA <version>]])
#
# docs/writing-exercises.md explains each argument.
function(workbook_exercise file)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GPU_FORGIVES_STARTER;GPU_ONLY;TIMED"
                        "TITLE;LESSON;POINTS;NEEDS_CUDA" "USES;DMEM_PARTS;TEST_LINKS;ANSWER_IN")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_TITLE OR NOT arg_LESSON OR NOT arg_POINTS MATCHES "^[0-9]+$")
    message(FATAL_ERROR "${file}: workbook_exercise needs TITLE, LESSON and a number of POINTS")
  endif()
  cmake_path(GET file STEM name)
  _workbook_api_of(api ${file} "${arg_USES}")
  if(api STREQUAL "cuda")
    list(PREPEND arg_USES cuda)
  endif()
  set(obstacle "")
  if(arg_GPU_ONLY AND (arg_GPU_FORGIVES_STARTER OR NOT api STREQUAL "cuda"))
    message(FATAL_ERROR "${file}: GPU_ONLY is for a .cu file whose starter fails on a GPU")
  elseif(DEFINED arg_NEEDS_CUDA AND NOT (arg_GPU_ONLY AND arg_NEEDS_CUDA MATCHES "^[0-9]+\\.[0-9.]+$"))
    message(FATAL_ERROR "${file}: NEEDS_CUDA goes with GPU_ONLY, and takes a version such as 12.4")
  elseif(arg_GPU_ONLY)
    _workbook_obstacle(obstacle "${arg_NEEDS_CUDA}" "${arg_USES}")
  endif()

  # What a handout must keep: the parts that the tests link, and those that an answer may use.
  set(needs harness_${api} ${arg_TEST_LINKS})
  foreach(offer IN LISTS arg_USES)
    get_property(targets GLOBAL PROPERTY workbook_offer_${offer}_needs)
    if(offer STREQUAL "dmem" AND arg_DMEM_PARTS)
      list(TRANSFORM arg_DMEM_PARTS PREPEND dmem_ OUTPUT_VARIABLE targets)
      foreach(target IN LISTS targets)
        if(NOT TARGET ${target})
          message(FATAL_ERROR "${file}: DMEM_PARTS takes the names of folders in common/libraries/dmem")
        endif()
      endforeach()
    elseif(NOT targets AND NOT obstacle)
      message(FATAL_ERROR "${file} USES ${offer}, which is not one of the offers that "
                          "docs/writing-exercises.md lists")
    endif()
    list(APPEND needs ${targets})
  endforeach()
  workbook_parts_of(parts ${needs})

  # Every tool learns an exercise's paths from here.
  workbook_json(paths
    file exercises/${chapter}/${file}
    starter chapters/${chapter}/starters/${file}
    solution solutions/${chapter}/${file}
    lesson chapters/${chapter}/README.md
    hints chapters/${chapter}/hints/${name}.md
    include chapters/${chapter}/include
    tests tests/${chapter}/${name}_test.cpp
    hidden_tests tests/${chapter}/${name}_hidden.cpp
    mistakes tests/${chapter}/mistakes/${name}.txt
    alternatives tests/${chapter}/alternatives/${name}.txt
    mutants tests/${chapter}/mutants.txt)
  _workbook_repeat_call(${ARGC})
  math(EXPR points "${arg_POINTS}")
  workbook_json(entry chapter ${chapter} name ${name} title "${arg_TITLE}" api ${api}
    anchor ${arg_LESSON} points:raw ${points} uses:list "${arg_USES}" timed:bool ${arg_TIMED}
    gpu_forgives_starter:bool ${arg_GPU_FORGIVES_STARTER} gpu_only:bool ${arg_GPU_ONLY}
    obstacle "${obstacle}" answer_in:list "${arg_ANSWER_IN}" parts:list "${parts}"
    paths:raw "${paths}" declaration "${declaration}")
  workbook_json_append(${book}_exercises "${entry}")
  foreach(kind file solution tests hidden_tests)
    string(JSON path GET "${paths}" ${kind})
    set(${kind}_path "${book_root}/${path}")
  endforeach()

  if(book STREQUAL "workbook")
    _workbook_add_test(exercises ${name})
    if(EXISTS "${solution_path}")
      _workbook_add_test(solutions ${name} --solutions --seed 1)
    endif()
  endif()
  if(obstacle)
    return()
  endif()

  # The target's name is unique only if the exercise's is, across the whole book.
  add_library(tests-${name} MODULE)
  _workbook_add_source(tests-${name} "${tests_path}")
  file(GLOB hidden_tests CONFIGURE_DEPENDS "${hidden_tests_path}")
  target_sources(tests-${name} PRIVATE ${hidden_tests})  # an instructor's
  target_link_libraries(tests-${name} PRIVATE harness_${api} ${arg_TEST_LINKS})
  target_link_options(tests-${name} PRIVATE LINKER:--wrap=__cxa_begin_catch)  # see receipts.cpp
  set_target_properties(tests-${name} PROPERTIES PREFIX "")
  workbook_use_test_headers(tests-${name})
  add_dependencies(${chapter} tests-${name})
  if(api STREQUAL "cuda" AND WORKBOOK_DEVICE STREQUAL "cpu")
    add_dependencies(tests-${name} dmem_cpu_nvcc)
  endif()

  # Never built. It puts the learner's file into compile_commands.json, for editors.
  if(EXISTS "${file_path}")
    add_library(editor-${name} OBJECT EXCLUDE_FROM_ALL)
    _workbook_add_source(editor-${name} "${file_path}")
    foreach(offer IN LISTS arg_USES)
      get_property(target GLOBAL PROPERTY workbook_offer_${offer})
      target_link_libraries(editor-${name} PRIVATE ${target})
    endforeach()
  endif()

  # The project's own tests build this, which shows that DMEM_PARTS is enough for the solution.
  if(arg_DMEM_PARTS AND EXISTS "${solution_path}")
    add_library(parts-${name} OBJECT EXCLUDE_FROM_ALL)
    _workbook_add_source(parts-${name} "${solution_path}")
    list(REMOVE_ITEM needs harness_${api} ${arg_TEST_LINKS})
    list(TRANSFORM arg_DMEM_PARTS PREPEND dmem_)
    target_link_libraries(parts-${name} PRIVATE ${needs} ${arg_DMEM_PARTS})
    set_property(GLOBAL APPEND PROPERTY workbook_dmem_parts_checks parts-${name})
  endif()
endfunction()

function(_workbook_add_test kind name)
  set(test ${kind}/${chapter}/${name})
  add_test(NAME ${test} COMMAND workbook-runner --this-tree check ${chapter}/${name} ${ARGN})
  set_tests_properties(${test} PROPERTIES LABELS "${kind};${chapter}"
                       SKIP_REGULAR_EXPRESSION "(^|\n)SKIPPED  ${chapter}/${name}")
endfunction()
