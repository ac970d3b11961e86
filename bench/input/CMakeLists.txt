# The fuzzer's targets with no instrumentation, for growth.py. Built only on request.
if(TARGET kernwise_cli)
  file(GLOB targets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/fuzz/program/*.c")
  list(FILTER targets EXCLUDE REGEX "/mutate\\.c$")
  add_executable(bench-read EXCLUDE_FROM_ALL read.c ${targets})
  target_include_directories(bench-read PRIVATE "${PROJECT_SOURCE_DIR}/tests/fuzz/program")
  target_link_libraries(bench-read PRIVATE kernwise_cli)
endif()
