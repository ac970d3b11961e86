# What `cmake --install` and CPack put in place.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# kernwise_install(TARGET NAME) installs a library or a program, which other projects then know as
# kernwise::NAME, whether they find the package or build it from source.
function(kernwise_install target name)
  get_target_property(type ${target} TYPE)
  # A search path that CMake must replace on installing is padded with empty entries, and the loader
  # takes those for the working folder. So one path serves both before and after.
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} BUILD_WITH_INSTALL_RPATH ON
                        INSTALL_RPATH_USE_LINK_PATH ON)
  if(type STREQUAL EXECUTABLE)
    add_executable(kernwise::${name} ALIAS ${target})
    file(RELATIVE_PATH libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/${libraries}")
  else()
    add_library(kernwise::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN")
  endif()
  if(KERNWISE_INSTALL)
    install(TARGETS ${target} EXPORT kernwise INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  endif()
endfunction()

function(kernwise_install_descriptions)
  set(folder "${CMAKE_INSTALL_LIBDIR}/cmake/kernwise")
  install(EXPORT kernwise NAMESPACE kernwise:: FILE kernwise-targets.cmake DESTINATION "${folder}")
  write_basic_package_version_file(kernwise-config-version.cmake COMPATIBILITY SameMajorVersion)
  install(FILES cmake/kernwise-config.cmake cmake/kernwise_add_kernels.cmake
                "${PROJECT_BINARY_DIR}/kernwise-config-version.cmake" DESTINATION "${folder}")

  # Relative to the file itself, so that an installation can be moved.
  set(here "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
  file(RELATIVE_PATH to_headers "${here}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/kernwise.pc.in kernwise.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/kernwise.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  if(TARGET kernwise_mpi)
    configure_file(cmake/kernwise-mpi.pc.in kernwise-mpi.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/kernwise-mpi.pc"
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  endif()
endfunction()

# The command writes these from the tables that its --help comes from.
function(kernwise_install_manuals)
  add_custom_command(
    OUTPUT kernwise.1 kernwise.bash
    COMMAND kernwise_command manual man -o kernwise.1
    COMMAND kernwise_command manual bash -o kernwise.bash
    DEPENDS kernwise_command
    VERBATIM)
  add_custom_target(kernwise_manuals ALL DEPENDS kernwise.1 kernwise.bash)
  install(FILES "${PROJECT_BINARY_DIR}/kernwise.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${PROJECT_BINARY_DIR}/kernwise.bash" RENAME kernwise
          DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
endfunction()

function(kernwise_install_the_rest)
  install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(DIRECTORY examples DESTINATION "${CMAKE_INSTALL_DATADIR}/kernwise"
          REGEX "/examples/CMakeLists.txt$" EXCLUDE)
  install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DOCDIR}")
  install(FILES LICENSE RENAME copyright DESTINATION "${CMAKE_INSTALL_DOCDIR}")
  kernwise_install_descriptions()
  if(TARGET kernwise_command)
    kernwise_install_manuals()
  endif()
endfunction()
