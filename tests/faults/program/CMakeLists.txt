# Both programs here build the same few kernels many times, so they remember what the compiler gave.
add_library(kernwise_fault_compiler OBJECT compiler.c)
target_link_libraries(kernwise_fault_compiler PUBLIC kernwise_cli)
target_link_options(kernwise_fault_compiler INTERFACE LINKER:--wrap=kwi_program_run)

# The command, on a disk that fills up or with a kill that comes on cue.
add_executable(kernwise-faulty ../../../cli/main.c disk.c)
target_link_libraries(kernwise-faulty PRIVATE kernwise_fault_compiler)
foreach(function fopen fflush fsync fclose ftruncate rename mkdir)
  target_link_options(kernwise-faulty PRIVATE LINKER:--wrap=${function})
endforeach()

# The tests that need an allocator of their own.
file(GLOB support CONFIGURE_DEPENDS ../../support/*.c)
list(FILTER support EXCLUDE REGEX "/shadow\\.c$")
add_executable(kernwise-memory-tests allocator.c sweep.c core.c modules.c cycles.c
               ../helpers.c ${support})
target_include_directories(kernwise-memory-tests PRIVATE ../..)
target_link_libraries(kernwise-memory-tests PRIVATE kernwise_fault_compiler PkgConfig::CMOCKA)

set_target_properties(kernwise-faulty kernwise-memory-tests PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(kernwise-tests kernwise-faulty)
add_test(NAME faults:memory COMMAND kernwise-memory-tests WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(faults:memory PROPERTIES TIMEOUT 600 LABELS sanitized)
