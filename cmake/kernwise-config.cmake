# find_package(kernwise) gives the targets kernwise::kernwise, kernwise::static and
# kernwise::command, and the function kernwise_add_kernels.
include("${CMAKE_CURRENT_LIST_DIR}/kernwise-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/kernwise_add_kernels.cmake")

foreach(component IN LISTS kernwise_FIND_COMPONENTS)
  if(kernwise_FIND_REQUIRED_${component} AND NOT TARGET kernwise::${component})
    set(kernwise_FOUND FALSE)
    set(kernwise_NOT_FOUND_MESSAGE "this Kernwise was built without '${component}'")
  endif()
endforeach()
