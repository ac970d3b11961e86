# find_package(kernwise) gives the targets kernwise::kernwise, kernwise::static and
# kernwise::command, and the function kernwise_add_kernels. The component mpi adds kernwise::mpi,
# and the component fortran kernwise::fortran.
include("${CMAKE_CURRENT_LIST_DIR}/kernwise-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/kernwise_add_kernels.cmake")

foreach(component IN LISTS kernwise_FIND_COMPONENTS)
  if(kernwise_FIND_REQUIRED_${component} AND NOT TARGET kernwise::${component})
    set(kernwise_FOUND FALSE)
    set(kernwise_NOT_FOUND_MESSAGE "this Kernwise was built without '${component}'")
  endif()
endforeach()

# Only a project that asks for the component mpi has to find an MPI, in C or else in C++.
if("mpi" IN_LIST kernwise_FIND_COMPONENTS AND TARGET kernwise::mpi)
  include(CMakeFindDependencyMacro)
  find_dependency(MPI)
  set_property(TARGET kernwise::mpi APPEND PROPERTY INTERFACE_LINK_LIBRARIES
               "$<IF:$<TARGET_EXISTS:MPI::MPI_C>,MPI::MPI_C,MPI::MPI_CXX>")
endif()
