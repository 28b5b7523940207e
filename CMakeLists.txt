cmake_minimum_required(VERSION 3.20)
project(OccRemarks VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Occupancy remarks for GPU kernels")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

option(OCC_REMARKS_TESTS "Build the tests" OFF)
option(OCC_REMARKS_FUZZERS "Build the fuzzer, and all else with sanitizers; needs clang" OFF)

include(lib/cmake/UseLLVM.cmake)
include(lib/cmake/Targets.cmake)

if(OCC_REMARKS_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

add_subdirectory(lib)
add_subdirectory(plugin)
include(lib/cmake/Packages.cmake)

if(OCC_REMARKS_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
if(OCC_REMARKS_TESTS OR OCC_REMARKS_FUZZERS)
  add_subdirectory(test/fuzz)
endif()
