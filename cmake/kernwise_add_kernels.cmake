# kernwise_add_kernels(TARGET [NAME=]FILE...
#                      [PRECISIONS f32 f64] [PREFIX text] [INCLUDE_DIRECTORIES folder...]
#                      [CHECK | NO_CHECK] [CHECK_OPTIONS flag...])
#
# Compiles each file, with all that it includes, into TARGET as `const kw_source NAME_source`, and
# declares those in the header TARGET_kernels.h. See docs/embedding.md.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

option(KERNWISE_CHECK_KERNELS "Compile embedded kernels during the build, to find their errors" OFF)

function(_kernwise_declare target symbol file)
  get_target_property(other ${target} KERNWISE_FILE_OF_${symbol})
  if(other)
    message(FATAL_ERROR "${other} and ${file} would both be the symbol '${symbol}' in ${target}: "
                        "give one another name, as in NAME=${file}")
  endif()
  set_property(TARGET ${target} PROPERTY KERNWISE_FILE_OF_${symbol} "${file}")
  set_property(TARGET ${target} APPEND PROPERTY KERNWISE_SYMBOLS ${symbol})
endfunction()

# The header depends on the names alone, so editing a kernel recompiles none of its users.
function(_kernwise_start target)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_kernels")
  set_property(TARGET ${target} PROPERTY KERNWISE_FOLDER "${folder}")
  set(symbols "$<JOIN:$<TARGET_PROPERTY:${target},KERNWISE_SYMBOLS>,$<COMMA>\n    >")
  file(MAKE_DIRECTORY "${folder}/parts")
  file(GENERATE OUTPUT "${folder}/${target}_kernels.h" CONTENT
       "/* Made by kernwise_add_kernels. */\n#include <kernwise/source.h>\n
#ifdef __cplusplus\nextern \"C\" {\n#endif\nextern const kw_source\n    ${symbols};
#ifdef __cplusplus\n}\n#endif\n")
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()

# Reads the parsed arguments of its caller.
function(_kernwise_add_file target operand)
  set(file "${operand}")
  get_filename_component(stem "${file}" NAME_WLE)
  string(MAKE_C_IDENTIFIER "${stem}" name)
  if(operand MATCHES "^([A-Za-z_][A-Za-z0-9_]*)=(.*)$")
    set(name "${CMAKE_MATCH_1}")
    set(file "${CMAKE_MATCH_2}")
  elseif(operand MATCHES "\\$<")
    message(FATAL_ERROR "a file that a generator expression chooses needs a name: NAME=${operand}")
  endif()

  # Messages show a file by its place in the project, which is the same on every machine.
  set(shown "")
  if(file MATCHES "\\$<")
    set(path "${file}")
    set(depends "")
  else()
    get_filename_component(path "${file}" ABSOLUTE)
    get_filename_component(shown "${path}" DIRECTORY)
    file(RELATIVE_PATH shown "${PROJECT_SOURCE_DIR}" "${shown}")
    string(REGEX REPLACE "^\\.\\..*" "" shown "${shown}")
    set(depends "${path}")
  endif()

  set(flags "")
  set(variants "")
  foreach(precision IN LISTS arg_PRECISIONS)
    _kernwise_declare(${target} ${arg_PREFIX}${name}_${precision}${arg_SUFFIX} "${file}")
    string(APPEND variants _${precision})
  endforeach()
  if(arg_PRECISIONS)
    list(JOIN arg_PRECISIONS "," precisions)
    list(APPEND flags --precision ${precisions})
  else()
    _kernwise_declare(${target} ${arg_PREFIX}${name}${arg_SUFFIX} "${file}")
  endif()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    get_filename_component(folder "${folder}" ABSOLUTE)
    list(APPEND flags -I "${folder}")
  endforeach()

  set(check "")
  if(checks AND NOT file MATCHES "\\.(csv|json|h)$" AND NOT IS_DIRECTORY "${path}")
    set(check COMMAND kernwise::command check --as-written "${path}" ${flags} ${arg_CHECK_OPTIONS})
    list(APPEND depends kernwise::command)
  endif()
  get_target_property(folder ${target} KERNWISE_FOLDER)
  set(output "${folder}/parts/${arg_PREFIX}${name}${variants}")
  add_custom_command(
    OUTPUT "${output}.${extension}"
    BYPRODUCTS "${output}.h"
    ${check}
    COMMAND ${tool} embed "${name}=${path}" -o "${output}.${extension}" --depfile "${output}.d"
            "--prefix=${arg_PREFIX}" "--suffix=${arg_SUFFIX}" "--folder=${shown}" ${flags}
    DEPENDS ${tool} ${depends}
    DEPFILE "${output}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Embedding ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}.${extension}")
  _kernwise_reach(${target} "${output}.${extension}")
endfunction()

# CMake runs a custom command only for targets of the folder that declares it.
function(_kernwise_reach target output)
  get_target_property(home ${target} SOURCE_DIR)
  if(NOT home STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    get_filename_component(name "${output}" NAME_WLE)
    add_custom_target(${target}_embed_${name} DEPENDS "${output}")
    add_dependencies(${target} ${target}_embed_${name})
  endif()
endfunction()

function(kernwise_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CHECK;NO_CHECK;NO_SUFFIX" "PREFIX"
                        "FILES;PRECISIONS;INCLUDE_DIRECTORIES;CHECK_OPTIONS")
  set(arg_SUFFIX _source)
  if(arg_NO_SUFFIX)
    set(arg_SUFFIX "")
  endif()
  foreach(precision IN LISTS arg_PRECISIONS)
    if(NOT precision MATCHES "^f(32|64)$")
      message(FATAL_ERROR "PRECISIONS takes f32 and f64, not '${precision}'")
    endif()
  endforeach()
  set(checks OFF)
  if((arg_CHECK OR KERNWISE_CHECK_KERNELS) AND NOT arg_NO_CHECK)
    set(checks ON)
  endif()
  # Built from source, embedding needs only a small tool, and not the whole command.
  set(tool kernwise::command)
  if(TARGET kernwise-embed)
    set(tool kernwise-embed)
  endif()
  set(extension c)
  if(NOT CMAKE_C_COMPILER_LOADED)
    set(extension cpp)
  endif()

  foreach(operand IN LISTS arg_UNPARSED_ARGUMENTS arg_FILES)
    get_target_property(started ${target} KERNWISE_FOLDER)
    if(NOT started)
      _kernwise_start(${target})
    endif()
    _kernwise_add_file(${target} "${operand}")
  endforeach()
endfunction()

# kernwise_add_fortran_kernels(TARGET FILE...) does the same for Fortran: the module TARGET_kernels
# gets a function NAME_source() for each file. Call it once for a target, with C enabled.
function(kernwise_add_fortran_kernels target)
  kernwise_add_kernels(${target} ${ARGN})
  get_target_property(folder ${target} KERNWISE_FOLDER)
  get_target_property(symbols ${target} KERNWISE_SYMBOLS)
  string(MAKE_C_IDENTIFIER "${target}_kernels" module)
  # Fortran cannot name a C constant without defining it, so C functions give their addresses.
  set(c "#include \"${target}_kernels.h\"\n")
  set(fortran "module ${module}\n  use kernwise, only: kw_source\n  implicit none\ncontains\n")
  foreach(symbol IN LISTS symbols)
    set(head "const void *${symbol}_address(void)")
    string(APPEND c "${head};\n${head} { return &${symbol}; }\n")
    string(APPEND fortran "  function ${symbol}() result(source)
    type(kw_source) :: source
    interface
      function address() bind(c, name='${symbol}_address')
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(c_ptr) :: address
      end function
    end interface
    source%text = address()
  end function\n")
  endforeach()
  file(GENERATE OUTPUT "${folder}/addresses.c" CONTENT "${c}")
  file(GENERATE OUTPUT "${folder}/${module}.f90" CONTENT "${fortran}end module\n")
  target_sources(${target} PRIVATE "${folder}/addresses.c" "${folder}/${module}.f90")
endfunction()

cmake_policy(POP)
