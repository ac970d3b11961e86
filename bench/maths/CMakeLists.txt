# cmake --build build --target maths-gfortran && build/bench/maths-gfortran
find_program(GFORTRAN gfortran)
if(GFORTRAN)
  add_custom_command(OUTPUT rain.o DEPENDS rain.f90 rain.inc
                     COMMAND "${GFORTRAN}" -O3 -march=native -ffast-math -fopenmp -fPIC -c
                             "${CMAKE_CURRENT_SOURCE_DIR}/rain.f90" -o rain.o)
  add_executable(maths-gfortran EXCLUDE_FROM_ALL compare.c rain.o)
  target_compile_definitions(maths-gfortran PRIVATE KERNEL_FILE="${CMAKE_CURRENT_SOURCE_DIR}/rain.kw")
  target_link_libraries(maths-gfortran PRIVATE kernwise_static kernwise_internal)
  set_target_properties(maths-gfortran PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
endif()
