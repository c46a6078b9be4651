# The parts of common/: which of them a handout may leave out, and what they offer to answers.

include(Json)

# Adds each folder that matches one of the patterns and has a CMakeLists.txt.
function(workbook_add_folders)
  list(TRANSFORM ARGN APPEND /CMakeLists.txt)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# Declares that a handout has the current folder only if its chapters need one of the folder's targets.
function(workbook_optional_part)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  set_property(GLOBAL APPEND PROPERTY workbook_optional_parts "${folder}")
endfunction()

# The optional folders that these targets need. A target needs what it links, and what its property
# WORKBOOK_NEEDS names.
function(workbook_parts_of out)
  get_property(optional GLOBAL PROPERTY workbook_optional_parts)
  set(parts "")
  set(seen "")
  while(ARGN)
    list(POP_FRONT ARGN target)
    if(NOT TARGET "${target}" OR target IN_LIST seen)
      continue()
    endif()
    list(APPEND seen ${target})
    get_target_property(folder ${target} SOURCE_DIR)
    file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${folder}")
    if(folder IN_LIST optional AND NOT folder IN_LIST parts)
      list(APPEND parts "${folder}")
    endif()
    foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES WORKBOOK_NEEDS)
      get_property(more TARGET ${target} PROPERTY ${property})
      list(APPEND ARGN ${more})
    endforeach()
  endwhile()
  set(${out} "${parts}" PARENT_SCOPE)
endfunction()

# workbook_offer(<name> TARGET <target> [ALLOWS <path>...] [LINKS <target>...] [NEEDS <target>...])
#
# Makes <name> available to an exercise's USES. An answer gets TARGET's include folders and
# definitions, may include only the project files at or under ALLOWS, and is linked with LINKS and
# nothing else. A handout keeps the parts that NEEDS names, which is TARGET and LINKS by default.
function(workbook_offer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TARGET" "ALLOWS;LINKS;NEEDS")
  list(TRANSFORM arg_ALLOWS PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
  list(TRANSFORM arg_LINKS REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
  set(own_targets "${arg_LINKS}")
  list(FILTER own_targets EXCLUDE REGEX "::")
  workbook_json(offer name ${name} allows:list "${arg_ALLOWS}" links:list "${files}"
    targets:list "${own_targets}"
    includes:generated "$<TARGET_PROPERTY:${arg_TARGET},INTERFACE_INCLUDE_DIRECTORIES>"
    defines:generated "$<TARGET_PROPERTY:${arg_TARGET},INTERFACE_COMPILE_DEFINITIONS>")
  workbook_json_append(workbook_offers "${offer}")
  if(NOT arg_NEEDS)
    set(arg_NEEDS ${arg_TARGET} ${arg_LINKS})
  endif()
  set_property(GLOBAL PROPERTY workbook_offer_${name} ${arg_TARGET})
  set_property(GLOBAL PROPERTY workbook_offer_${name}_needs ${arg_NEEDS})
endfunction()
