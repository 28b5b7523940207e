# find_package(OccRemarks) defines
#   OccRemarks_COMMAND, OccRemarks_PLUGIN   the paths of the command and the plugin
#   OccRemarks::occ-remarks                 the command, as an imported target
#
#   occ_remarks(<target> [LAUNCHER] [BASELINE <file>] [PROGRAM <target>]
#               [FLAGS <flag>...] [DIFF_FLAGS <flag>...])
#
# The function makes the target's compiles print remarks: through the plugin
# where the compiler can load it and LAUNCHER is not given, and else through
# `occ-remarks run`. From LLVM 21 on, the plugin also gives final numbers in the
# target's link, or for a static library in the links that use it.
#
# With BASELINE it adds the test <target>-occupancy, and the target
# <target>-occupancy-baseline, which writes the file. They read the linked
# target, or the PROGRAM that a library is linked into. FLAGS go to both, and
# DIFF_FLAGS to the test alone. A binary does not show its launches, so from then
# on the compiles keep theirs in a folder for each target.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(OccRemarks_FOUND FALSE)
  set(OccRemarks_NOT_FOUND_MESSAGE "OccRemarks needs CMake 3.20 or later.")
  return()
endif()
cmake_policy(VERSION 3.20)

get_filename_component(_occ_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_occ_prefix "${_occ_prefix}/../../.." ABSOLUTE)
set(OccRemarks_COMMAND "${_occ_prefix}/bin/occ-remarks")
set(OccRemarks_PLUGIN "${_occ_prefix}/lib/libOccRemarks.so")
# A property, because the function may be called outside this folder's scope.
set_property(GLOBAL PROPERTY OccRemarks_PREFIX "${_occ_prefix}")
unset(_occ_prefix)

if(NOT EXISTS "${OccRemarks_COMMAND}")
  set(OccRemarks_FOUND FALSE)
  set(OccRemarks_NOT_FOUND_MESSAGE "${OccRemarks_COMMAND} is missing.")
  return()
endif()
if(NOT TARGET OccRemarks::occ-remarks)
  add_executable(OccRemarks::occ-remarks IMPORTED)
  set_property(TARGET OccRemarks::occ-remarks PROPERTY IMPORTED_LOCATION "${OccRemarks_COMMAND}")
endif()

function(_occ_remarks_has_plugin prefix language result)
  set(${result} FALSE PARENT_SCOPE)
  if(NOT CMAKE_${language}_COMPILER_ID MATCHES "^(Clang|LLVMFlang)$")
    return()
  endif()
  string(REGEX MATCH "^[0-9]+" major "${CMAKE_${language}_COMPILER_VERSION}")
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${prefix}")
  file(GLOB builds "${pattern}/lib/occ-remarks/llvm-${major}/plugin.so"
                   "${pattern}/lib/occ-remarks/llvm-${major}-*/plugin.so")
  if(builds)
    set(${result} TRUE PARENT_SCOPE)
  endif()
endfunction()

# A driver does not warn of unused options in a configuration file, so this is
# safe in a link without device code too. Older drivers would fail on them.
function(_occ_remarks_while_linking prefix target language)
  if(CMAKE_${language}_COMPILER_VERSION VERSION_LESS 21)
    return()
  endif()
  set(option "$<$<LINK_LANGUAGE:${language}>:--config=${prefix}/share/occ-remarks/occ-remarks.cfg>")
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    target_link_options(${target} INTERFACE "$<BUILD_INTERFACE:${option}>")
  else()
    target_link_options(${target} PRIVATE "${option}")
  endif()
endfunction()

function(_occ_remarks_while_compiling prefix target always_launch)
  foreach(language C CXX CUDA HIP Fortran)
    if(NOT CMAKE_${language}_COMPILER_LOADED)
      continue()
    endif()
    _occ_remarks_has_plugin("${prefix}" ${language} has_plugin)
    if(has_plugin AND NOT always_launch)
      target_compile_options(${target} PRIVATE
          "$<$<COMPILE_LANGUAGE:${language}>:-fpass-plugin=${prefix}/lib/libOccRemarks.so>")
      _occ_remarks_while_linking("${prefix}" ${target} ${language})
      set_property(TARGET ${target} APPEND PROPERTY OCC_REMARKS_PLUGIN_LANGUAGES ${language})
      continue()
    endif()
    # Outside any other launcher, so that a hit in a compiler cache is reported too.
    get_property(launcher TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER)
    if(NOT launcher MATCHES "occ-remarks;run;")
      set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER
                   "${prefix}/bin/occ-remarks" run -- ${launcher})
    endif()
  endforeach()

  # gfortran generates device code in the link, and Fortran has no linker launcher.
  get_target_property(type ${target} TYPE)
  get_property(rule TARGET ${target} PROPERTY RULE_LAUNCH_LINK)
  if(CMAKE_Fortran_COMPILER_ID STREQUAL "GNU" AND NOT rule
     AND type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
    set_property(TARGET ${target} PROPERTY RULE_LAUNCH_LINK "\"${prefix}/bin/occ-remarks\" run --")
  endif()
endfunction()

# Sets the target's property OCC_REMARKS_LAUNCHES to its folder of launches. It
# runs at the end of the configuration, when all links between targets are known.
function(_occ_remarks_keep_launches prefix checked)
  set(folder "${CMAKE_BINARY_DIR}/occ-remarks-launches")
  set(targets ${checked} ${ARGN})
  set(folders "")
  while(targets)
    list(POP_FRONT targets target)
    if(NOT TARGET "${target}" OR "${folder}/${target}" IN_LIST folders)
      continue()
    endif()
    get_property(real TARGET ${target} PROPERTY ALIASED_TARGET)
    get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
    list(APPEND targets ${real} ${libraries})
    list(APPEND folders "${folder}/${target}")
    get_property(languages TARGET ${target} PROPERTY OCC_REMARKS_PLUGIN_LANGUAGES)
    if(real OR NOT languages)
      continue()
    endif()
    set_property(TARGET ${checked} APPEND PROPERTY OCC_REMARKS_LAUNCHES "--launches=${folder}/${target}")
    foreach(language IN LISTS languages)
      get_property(launcher TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER)
      if(NOT launcher MATCHES "occ-remarks;keep;")
        set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER
                     "${prefix}/bin/occ-remarks" keep "${folder}/${target}" -- ${launcher})
      endif()
    endforeach()
  endwhile()
endfunction()

function(occ_remarks target)
  cmake_parse_arguments(PARSE_ARGV 1 arg LAUNCHER "BASELINE;PROGRAM" "FLAGS;DIFF_FLAGS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "occ_remarks: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif("BASELINE" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "occ_remarks: BASELINE needs a file")
  elseif(NOT DEFINED arg_BASELINE AND (DEFINED arg_FLAGS OR DEFINED arg_DIFF_FLAGS))
    message(FATAL_ERROR "occ_remarks: FLAGS and DIFF_FLAGS need a BASELINE")
  elseif(DEFINED arg_PROGRAM AND NOT DEFINED arg_BASELINE)
    message(FATAL_ERROR "occ_remarks: PROGRAM needs a BASELINE")
  elseif(NOT TARGET ${target})
    message(FATAL_ERROR "occ_remarks: there is no target ${target}")
  endif()
  get_property(prefix GLOBAL PROPERTY OccRemarks_PREFIX)
  _occ_remarks_while_compiling("${prefix}" ${target} ${arg_LAUNCHER})
  if(NOT DEFINED arg_BASELINE)
    return()
  endif()

  # The check reads what the target is made of now. A records folder would keep
  # a deleted source's kernels, and miss those that came from a compiler cache.
  get_target_property(type ${target} TYPE)
  if(DEFINED arg_PROGRAM)
    set(inputs "$<TARGET_FILE:${arg_PROGRAM}>")
  elseif(type STREQUAL "OBJECT_LIBRARY")
    set(inputs "$<TARGET_OBJECTS:${target}>")
  else()
    set(inputs "$<TARGET_FILE:${target}>")
  endif()
  get_target_property(folder ${target} SOURCE_DIR)
  set(sources "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},SOURCES>>")
  set(sources "$<FILTER:${sources},EXCLUDE,^$|[.](o|obj)$>")
  # Each list brings its own separator, because CMake 4 passes an empty element to a test.
  set(hints "$<$<BOOL:${sources}>:$<SEMICOLON>--source=$<JOIN:${sources},$<SEMICOLON>--source=>>")
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
      CALL _occ_remarks_keep_launches [[${prefix}]] ${target} ${arg_PROGRAM})")
  set(launches "$<TARGET_PROPERTY:${target},OCC_REMARKS_LAUNCHES>")
  set(launches "$<$<BOOL:${launches}>:$<SEMICOLON>${launches}>")
  set(flags "--source-root=${PROJECT_SOURCE_DIR}${hints}${launches}" ${arg_FLAGS})
  get_filename_component(baseline "${arg_BASELINE}" ABSOLUTE)
  get_filename_component(baseline_folder "${baseline}" DIRECTORY)

  add_test(NAME ${target}-occupancy
           COMMAND "${prefix}/bin/occ-remarks" diff ${flags} ${arg_DIFF_FLAGS} "${baseline}" "${inputs}"
           WORKING_DIRECTORY "${folder}" COMMAND_EXPAND_LISTS)
  set_property(TEST ${target}-occupancy PROPERTY LABELS occupancy)
  add_custom_target(${target}-occupancy-baseline
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${baseline_folder}"
      COMMAND "${prefix}/bin/occ-remarks" report --format=baseline ${flags} -o "${baseline}" "${inputs}"
      WORKING_DIRECTORY "${folder}" COMMENT "Writing ${arg_BASELINE}" COMMAND_EXPAND_LISTS VERBATIM)
  add_dependencies(${target}-occupancy-baseline ${target} ${arg_PROGRAM})
  if(NOT EXISTS "${baseline}")
    message(STATUS "occ_remarks: build ${target}-occupancy-baseline to create ${arg_BASELINE}")
  endif()
endfunction()
