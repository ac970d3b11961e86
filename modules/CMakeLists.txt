# For devices, fields and kernels the modules keep to the public API; scripts/check-layers.sh says
# what else they may include. They go into the same library as the rest.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(kernwise_modules OBJECT ${sources})
target_include_directories(kernwise_modules PRIVATE .)
target_link_libraries(kernwise_modules PRIVATE kernwise_internal)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.kw)
kernwise_embed_own(kernwise_modules kwm ${kernels})

# The page of a run, as a list of bytes for job/page.c.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS job/page.html)
file(READ job/page.html page HEX)
string(REGEX REPLACE "(..)" "0x\\1," page "${page}")
file(GENERATE OUTPUT page/job_page.inc CONTENT "${page}\n")
set_property(SOURCE job/page.c PROPERTY INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}/page")

foreach(library kernwise kernwise_static)
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:kernwise_modules>)
  add_dependencies(${library} kernwise_modules)
endforeach()
