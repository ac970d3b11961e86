pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET GLOBAL libpng)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)

# What the library's own code, the command and the tests compile and link with.
add_library(kernwise_internal INTERFACE)
target_include_directories(kernwise_internal INTERFACE ../include . "${OPENCL_INCLUDE_DIR}")
target_compile_definitions(kernwise_internal INTERFACE KWI_VERSION="${PROJECT_VERSION}")
set(dependencies PkgConfig::JANSSON PkgConfig::XXHASH PkgConfig::ZLIB PkgConfig::YAML PkgConfig::PNG
                 "${CSV_LIBRARY}" OpenMP::OpenMP_C Threads::Threads m ${CMAKE_DL_LIBS})
# The same for users of the installed static library, who then need not look for any.
set(plain_dependencies jansson xxhash yaml png z csv ${OpenMP_C_LIB_NAMES} m ${CMAKE_DL_LIBS})
target_link_libraries(kernwise_internal INTERFACE ${dependencies})

# The lowest layers are enough for the tool that embeds kernel text in the others.
file(GLOB_RECURSE lower CONFIGURE_DEPENDS base/*.c expr/*.c settings/*.c source/*.c)
add_library(kernwise_lower OBJECT ${lower})
target_link_libraries(kernwise_lower PUBLIC kernwise_internal)
add_executable(kernwise-embed ../cmake/embed_tool.c ../cli/commands/embed.c ../cli/kernel_files.c
                              ../cli/flags.c)
target_include_directories(kernwise-embed PRIVATE ../cli)
target_link_libraries(kernwise-embed PRIVATE kernwise_lower)

file(GLOB_RECURSE upper CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM upper ${lower})
file(GLOB_RECURSE mpi mpi/*.c)
list(REMOVE_ITEM upper "" ${mpi})
add_library(kernwise_upper OBJECT ${upper})
target_link_libraries(kernwise_upper PUBLIC kernwise_internal)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.kw)
list(FILTER kernels EXCLUDE REGEX "^mpi/")
kernwise_embed_own(kernwise_upper kwi ${kernels} cell/dispatch/frame.h context/fault_record.h
                   launch/service_params.h)

set(objects $<TARGET_OBJECTS:kernwise_lower> $<TARGET_OBJECTS:kernwise_upper>)
add_library(kernwise SHARED ${objects})
add_library(kernwise_static STATIC ${objects})
foreach(library kernwise kernwise_static)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE "$<BUILD_INTERFACE:${dependencies}>"
                                           "$<INSTALL_INTERFACE:${plain_dependencies}>")
  set_target_properties(${library} PROPERTIES OUTPUT_NAME kernwise
                        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                        ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endforeach()
set_target_properties(kernwise PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
# It starts OpenMP threads, and must not be unloaded under them.
target_link_options(kernwise PRIVATE LINKER:-z,nodelete LINKER:--no-undefined)
target_link_options(kernwise PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
kernwise_install(kernwise kernwise)
kernwise_install(kernwise_static static)
