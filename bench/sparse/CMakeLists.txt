# Not part of the default build: cmake --build build --target sparse-cusparse
find_package(CUDAToolkit QUIET)
if(TARGET CUDA::cusparse AND TARGET CUDA::cublas)
  add_executable(sparse-cusparse EXCLUDE_FROM_ALL compare.c yardstick.c)
  target_link_libraries(sparse-cusparse PRIVATE kernwise_cli CUDA::cusparse CUDA::cublas CUDA::cudart)
  set_target_properties(sparse-cusparse PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
endif()
