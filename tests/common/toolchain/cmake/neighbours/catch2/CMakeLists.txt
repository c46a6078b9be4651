# Has the targets of a fetched Catch2.
foreach(name Catch2 Catch2WithMain)
  add_library(${name} INTERFACE)
  add_library(Catch2::${name} ALIAS ${name})
endforeach()
