# What a wheel holds besides the Python sources: the library, the command, and all that they need
# but the C library and MPI. A wheel has no links, so each library goes by the name that it is
# loaded by.
install(FILES "${package}/_declarations.py" DESTINATION kernwise)
install(PROGRAMS $<TARGET_FILE:kernwise_command> DESTINATION kernwise/lib)
foreach(library kernwise kernwise_mpi)
  if(TARGET ${library})
    install(PROGRAMS $<TARGET_FILE:${library}> RENAME lib${library}.so.0 DESTINATION kernwise/lib)
  endif()
endforeach()

# They find each other in their own folder, and NVRTC where NVIDIA's pip packages put it. The old
# kind of search path also serves the libraries that they load.
set_target_properties(kernwise kernwise_command PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH
  "$ORIGIN;$ORIGIN/../../nvidia/cu13/lib;$ORIGIN/../../nvidia/cuda_nvrtc/lib")
target_link_options(kernwise PRIVATE LINKER:--disable-new-dtags -s)
target_link_options(kernwise_command PRIVATE LINKER:--disable-new-dtags -s)

install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES "$<TARGET_FILE:kernwise>" RESOLVED_DEPENDENCIES_VAR needed
       PRE_EXCLUDE_REGEXES "^(ld-.*|lib(c|m|dl|pthread|rt)\\.so)")
  foreach(library IN LISTS needed)
    get_filename_component(name "${library}" NAME)
    file(REAL_PATH "${library}" real)
    file(INSTALL "${real}" DESTINATION "${CMAKE_INSTALL_PREFIX}/kernwise/lib" RENAME "${name}")
  endforeach()
]])
