# Has the targets of a fetched fmt: a static library that is not position-independent, and an alias.
# The formatting itself comes from the system's fmt, since tests download nothing.
file(CONFIGURE OUTPUT own.cpp CONTENT [[extern "C" { int calls; int fetched_fmt() { return ++calls; } }]])
add_library(fmt STATIC "${CMAKE_CURRENT_BINARY_DIR}/own.cpp")
add_library(fmt::fmt ALIAS fmt)
add_library(fmt-header-only INTERFACE)
add_library(fmt::fmt-header-only ALIAS fmt-header-only)
target_include_directories(fmt SYSTEM INTERFACE ${SYSTEM_FMT_INCLUDES})
target_link_libraries(fmt INTERFACE "${SYSTEM_FMT_LIBRARY}")
target_link_options(fmt INTERFACE LINKER:--undefined=fetched_fmt)
