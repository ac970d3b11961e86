# The Python package. It compiles nothing: cffi calls the shared library by its headers.
if(NOT SKBUILD)
  # The system's own, for which scripts/packages.txt has the packages.
  find_program(Python_EXECUTABLE python3 HINTS /usr/bin REQUIRED)
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)

# In the build folder, python/ is a whole package, of links to the sources and to the library.
set(package "${PROJECT_BINARY_DIR}/python/kernwise")
file(MAKE_DIRECTORY "${package}")
file(GLOB parts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/kernwise" kernwise/*)
list(REMOVE_ITEM parts __pycache__)
foreach(part IN LISTS parts)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/kernwise/${part}" "${package}/${part}" SYMBOLIC)
endforeach()
file(MAKE_DIRECTORY "${package}/lib")
foreach(built libkernwise.so.0 libkernwise_mpi.so.0 kernwise)
  file(CREATE_LINK "../../../${built}" "${package}/lib/${built}" SYMBOLIC)
endforeach()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*.h")
add_custom_command(
  OUTPUT "${package}/_declarations.py"
  COMMAND Python::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/declare.py" "${CMAKE_C_COMPILER}"
          "${PROJECT_SOURCE_DIR}/include" "${package}/_declarations.py"
  COMMAND "${CMAKE_COMMAND}" -E touch "${package}/_declarations.py"
  DEPENDS declare.py ${headers}
  COMMENT "Declaring the library to Python"
  VERBATIM)
add_custom_target(kernwise_python ALL DEPENDS "${package}/_declarations.py")
add_dependencies(kernwise_python kernwise)
if(TARGET kernwise_command)
  add_dependencies(kernwise_python kernwise_command)
endif()

if(SKBUILD)
  include(wheel.cmake)
endif()
