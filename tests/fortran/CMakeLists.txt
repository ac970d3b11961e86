# Each program stops with an error at its first wrong answer.
function(add_fortran_test name device)
  add_test(NAME fortran/${name}:${device} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run.sh"
           "${PROJECT_BINARY_DIR}" ${device} ${ARGN})
  set_tests_properties(fortran/${name}:${device} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

add_executable(kernwise-fortran-tests tests.f90)
target_link_libraries(kernwise-fortran-tests PRIVATE kernwise::fortran)
foreach(device host opencl cuda)
  add_fortran_test(module ${device} $<TARGET_FILE:kernwise-fortran-tests>)
  add_fortran_test(basin ${device} $<TARGET_FILE:example_basin> 50 7)
endforeach()

find_package(MPI QUIET COMPONENTS Fortran)
if(TARGET kernwise::mpi AND MPI_Fortran_FOUND)
  add_executable(kernwise-fortran-ranks ranks.f90)
  target_link_libraries(kernwise-fortran-ranks PRIVATE kernwise::fortran kernwise::mpi MPI::MPI_Fortran)
  add_fortran_test(ranks host "${MPIEXEC_EXECUTABLE}" -n 2 $<TARGET_FILE:kernwise-fortran-ranks>)
endif()
