# A library of its own, so that all else builds and runs without MPI.
find_package(MPI QUIET COMPONENTS C)
if(NOT MPI_C_FOUND)
  return()
endif()

add_library(kernwise_mpi SHARED team.c)
target_include_directories(kernwise_mpi PRIVATE .. PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(kernwise_mpi PUBLIC $<BUILD_INTERFACE:MPI::MPI_C>)
set_target_properties(kernwise_mpi PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
kernwise_install(kernwise_mpi mpi)
