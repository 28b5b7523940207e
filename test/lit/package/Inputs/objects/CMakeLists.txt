cmake_minimum_required(VERSION 3.20)
project(Ways LANGUAGES CXX)
enable_testing()
find_package(OccRemarks 0.1 REQUIRED)
add_compile_options(-O2 -xhip --offload-arch=gfx90a -nogpuinc -nogpulib -fno-hip-new-launch-api)

file(GLOB sources RELATIVE ${PROJECT_SOURCE_DIR} */kernel.cpp)
add_library(objects OBJECT ${sources})
occ_remarks(objects ${WAY} BASELINE baseline.json DIFF_FLAGS --fail-on=removed)
