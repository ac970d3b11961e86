# kernwise_embed_own(TARGET PREFIX FILE...) compiles each FILE, which is relative to the current
# source folder, into TARGET. The file a/b.kw becomes `const kw_source PREFIX_a_b`.
function(kernwise_embed_own target prefix)
  foreach(file IN LISTS ARGN)
    string(REGEX REPLACE "\\.[a-z]+$" "" stem "${file}")
    string(MAKE_C_IDENTIFIER "${prefix}_${stem}" symbol)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND kernwise-embed "${CMAKE_CURRENT_SOURCE_DIR}/${file}" "<${file}>" ${symbol} "${output}"
      DEPENDS kernwise-embed "${file}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}")
  endforeach()
endfunction()
