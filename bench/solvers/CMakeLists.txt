# The peer, from Debian's libhypre-dev. Not part of the default build:
#     cmake --build build --target hypre-poisson hypre-spe10
find_library(HYPRE_LIBRARY HYPRE)
find_path(HYPRE_INCLUDE HYPRE_struct_ls.h PATH_SUFFIXES hypre)
find_package(MPI QUIET COMPONENTS C)
if(HYPRE_LIBRARY AND HYPRE_INCLUDE AND TARGET MPI::MPI_C)
  foreach(problem poisson spe10)
    add_executable(hypre-${problem} EXCLUDE_FROM_ALL hypre_${problem}.c)
    target_include_directories(hypre-${problem} SYSTEM PRIVATE "${HYPRE_INCLUDE}")
    target_link_libraries(hypre-${problem} PRIVATE kernwise_cli "${HYPRE_LIBRARY}" MPI::MPI_C m)
    set_target_properties(hypre-${problem} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
  endforeach()
endif()
