# All but main, so that tests can call its parts.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(kernwise_cli STATIC ${sources})
target_include_directories(kernwise_cli PUBLIC .)
target_link_libraries(kernwise_cli PUBLIC kernwise_static kernwise_internal)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.kw)
kernwise_embed_own(kernwise_cli cli ${kernels})

# Defines CLI_EACH_<macro>(DO) in `user` as DO(name) for each C file of the folder.
function(list_folder folder macro user)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/${folder}" ${folder}/*.c)
  list(TRANSFORM names REPLACE "(.*)\\.c$" "DO(\\1)")
  list(JOIN names "" rows)
  set_source_files_properties(${user} PROPERTIES COMPILE_OPTIONS "-DCLI_EACH_${macro}(DO)=${rows}")
endfunction()
list_folder(commands COMMAND commands.c)
list_folder(benchmarks BENCHMARK commands/bench.c)

add_executable(kernwise_command main.c)
target_link_libraries(kernwise_command PRIVATE kernwise_cli)
set_target_properties(kernwise_command PROPERTIES OUTPUT_NAME kernwise
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
kernwise_install(kernwise_command command)

# Under mpirun it loads the MPI library, which lies beside it until they are installed.
if(TARGET kernwise_mpi)
  add_dependencies(kernwise_command kernwise_mpi)
endif()
