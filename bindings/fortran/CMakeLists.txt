# The Fortran module, as a library of its own, so that C programs need no Fortran run time.
file(GLOB sources CONFIGURE_DEPENDS *.c *.f90 *.F90)
add_library(kernwise_fortran SHARED ${sources})
# What the C files define is declared in Fortran.
target_compile_options(kernwise_fortran PRIVATE $<$<COMPILE_LANGUAGE:C>:-Wno-missing-prototypes>)
target_link_libraries(kernwise_fortran PUBLIC kernwise)

# Module files belong to one compiler, so they lie under lib/.
set(modules "${PROJECT_BINARY_DIR}/fortran")
set(installed "${CMAKE_INSTALL_LIBDIR}/kernwise/fortran")
set_target_properties(kernwise_fortran PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" Fortran_MODULE_DIRECTORY "${modules}")
target_include_directories(kernwise_fortran PUBLIC $<BUILD_INTERFACE:${modules}> $<INSTALL_INTERFACE:${installed}>)
kernwise_install(kernwise_fortran fortran)
if(KERNWISE_INSTALL)
  install(DIRECTORY "${modules}/" DESTINATION "${installed}")
  configure_file(kernwise-fortran.pc.in kernwise-fortran.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/kernwise-fortran.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()
