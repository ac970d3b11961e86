# Not part of the default build: cmake --build build --target skeleton-openmp, or skeleton-cub
add_executable(skeleton-openmp EXCLUDE_FROM_ALL compare.c openmp.c)
target_link_libraries(skeleton-openmp PRIVATE kernwise_cli)
target_compile_options(skeleton-openmp PRIVATE -O3 -march=native)
set_target_properties(skeleton-openmp PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")

find_package(CUDAToolkit QUIET)
if(TARGET CUDA::cudart_static AND CUDAToolkit_NVCC_EXECUTABLE)
  set(KERNWISE_CUB_ARCHITECTURE sm_90 CACHE STRING "The GPU that skeleton-cub is built for")
  add_custom_command(
    OUTPUT cub.o
    COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" -O3 -arch=${KERNWISE_CUB_ARCHITECTURE} -Xcompiler=-fPIC
            -I "${PROJECT_SOURCE_DIR}/include" -c "${CMAKE_CURRENT_SOURCE_DIR}/cub.cu" -o cub.o
    DEPENDS cub.cu yardstick.h
    VERBATIM)
  add_executable(skeleton-cub EXCLUDE_FROM_ALL compare.c "${CMAKE_CURRENT_BINARY_DIR}/cub.o")
  target_link_libraries(skeleton-cub PRIVATE kernwise_cli CUDA::cudart_static stdc++)
  set_target_properties(skeleton-cub PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
endif()
