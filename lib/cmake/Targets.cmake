# How this project's libraries are declared.

add_compile_options(-Wall -Wextra -ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections)

# occ_library(NAME sources... [USES libraries...])
function(occ_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(${name} PUBLIC OccLLVMHeaders ${arg_USES})
endfunction()

# Lets the sources of `target` #include "FILE.inc", which is the text of FILE
# as one string literal.
function(occ_embed target)
  foreach(file IN LISTS ARGN)
    get_filename_component(name ${file} NAME)
    file(READ ${file} text)
    file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"embedded(@text@)embedded\"" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
