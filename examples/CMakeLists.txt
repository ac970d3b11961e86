# Each C file is a program: examples/a/b.c becomes examples/b in the build folder.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(example_${name} "${source}")
  target_link_libraries(example_${name} PRIVATE kernwise m)
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()
