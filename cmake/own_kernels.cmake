include("${CMAKE_CURRENT_LIST_DIR}/kernwise_add_kernels.cmake")

# kernwise_embed_own(TARGET PREFIX FILE...) compiles each FILE, which is relative to the current
# source folder, into TARGET. The file a/b.kw becomes `const kw_source PREFIX_a_b`.
function(kernwise_embed_own target prefix)
  foreach(file IN LISTS ARGN)
    string(REGEX REPLACE "\\.[a-z]+$" "" stem "${file}")
    string(MAKE_C_IDENTIFIER "${prefix}_${stem}" symbol)
    kernwise_add_kernels(${target} "${symbol}=${file}" NO_SUFFIX NO_CHECK)
  endforeach()
endfunction()
