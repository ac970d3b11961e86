add_executable(plain_loops plain_loops.c)
target_compile_options(plain_loops PRIVATE -O3 -march=native -ffp-contract=fast)
target_link_libraries(plain_loops PRIVATE OpenMP::OpenMP_C m)
set_target_properties(plain_loops PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
