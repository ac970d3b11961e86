# An application that knows Kernwise only as its users do.
cmake_minimum_required(VERSION 3.20)
project(outside CXX)

if(KERNWISE_URL)
  include(FetchContent)
  FetchContent_Declare(kernwise GIT_REPOSITORY "${KERNWISE_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(kernwise)
else()
  find_package(kernwise 0.1 REQUIRED)
endif()

option(NEGATE "Takes the other kernel file" OFF)
add_executable(app app.cpp)
target_link_libraries(app PRIVATE kernwise::${LIBRARY})
kernwise_add_kernels(app kernels/fill.kw PRECISIONS f32 f64)
kernwise_add_kernels(app "change=kernels/$<IF:$<BOOL:${NEGATE}>,negate,square>.kw" table.csv)
