file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(kernwise-rank-tests ${sources} ../../support/checks.c ../../support/ghost_model.c
               ../../support/objects.c ../../support/random_steps.c ../../support/resources.c
               ../../kernel/any_ranks.c ../../sparse/systems.c)
target_include_directories(kernwise-rank-tests PRIVATE ../..)
find_package(MPI REQUIRED COMPONENTS C)
target_link_libraries(kernwise-rank-tests PRIVATE kernwise_cli kernwise_mpi PkgConfig::CMOCKA)
set_target_properties(kernwise-rank-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(kernwise-tests kernwise-rank-tests)
