# Not part of the default build: cmake --build build --target poisson
add_executable(poisson EXCLUDE_FROM_ALL poisson.c)
target_link_libraries(poisson PRIVATE kernwise::kernwise m)
kernwise_add_kernels(poisson poisson.kw)
set_target_properties(poisson PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")

# The peer, from Debian's libhypre-dev: cmake --build build --target poisson-hypre
find_library(HYPRE_LIBRARY HYPRE)
find_path(HYPRE_INCLUDE HYPRE_struct_ls.h PATH_SUFFIXES hypre)
find_package(MPI QUIET COMPONENTS C)
if(HYPRE_LIBRARY AND HYPRE_INCLUDE AND TARGET MPI::MPI_C)
  add_executable(poisson-hypre EXCLUDE_FROM_ALL hypre.c)
  target_include_directories(poisson-hypre SYSTEM PRIVATE "${HYPRE_INCLUDE}")
  target_link_libraries(poisson-hypre PRIVATE "${HYPRE_LIBRARY}" MPI::MPI_C m)
  set_target_properties(poisson-hypre PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
endif()
