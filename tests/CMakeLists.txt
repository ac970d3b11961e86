pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# The command again, as it is built for the run that shows each kernel to NVRTC too.
add_library(kernwise_shadow OBJECT support/shadow.c)
target_link_libraries(kernwise_shadow PUBLIC kernwise_cli)
target_link_options(kernwise_shadow INTERFACE LINKER:--wrap=kwi_opencl_compile)
add_executable(kernwise-shadow ../cli/main.c)
target_link_libraries(kernwise-shadow PRIVATE kernwise_shadow)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.c)
list(REMOVE_ITEM sources support/shadow.c)
add_executable(kernwise-tests ${sources})
target_include_directories(kernwise-tests PRIVATE . ../modules)
target_link_libraries(kernwise-tests PRIVATE kernwise_shadow PkgConfig::CMOCKA)
add_dependencies(kernwise-tests kernwise_command kernwise-shadow)
set_target_properties(kernwise-tests kernwise-shadow PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

function(add_suite suite device)
  add_test(NAME ${suite}:${device} COMMAND kernwise-tests --device ${device} ${suite}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${suite}:${device} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 LABELS "${ARGN}")
endfunction()

# A suite is a folder. Its plain tests run once, and its device tests on each back end.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.c)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_DUPLICATES suites)
list(REMOVE_ITEM suites support)
foreach(suite IN LISTS suites)
  add_suite(${suite} none sanitized)
  add_suite(${suite} host sanitized)
  add_suite(${suite} opencl)
  add_suite(${suite} oclgrind)
  add_suite(${suite} cuda)
endforeach()

# A script tests what needs more than one program. It is given the build folder.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" scripts/*.sh)
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND tests/${script} "${PROJECT_BINARY_DIR}"
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${script} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

# Tests share the cores, so an idle thread must sleep. One that spins holds up the thread it waits for.
get_directory_property(tests TESTS)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT OMP_WAIT_POLICY=passive)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT
             "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt'")

# The Python package, as the build folder has it.
foreach(device host opencl cuda)
  add_test(NAME python:${device} COMMAND tests/python/run.sh "${PROJECT_BINARY_DIR}" ${device}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(python:${device} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

if(TARGET kernwise_mpi)
  add_subdirectory(mpi/program)
endif()
if(TARGET kernwise::fortran)
  add_subdirectory(fortran)
endif()
add_subdirectory(faults/program)
