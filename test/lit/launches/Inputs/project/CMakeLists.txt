cmake_minimum_required(VERSION 3.20)
project(launches CXX)
find_package(OccRemarks REQUIRED)
enable_testing()

add_library(solver SHARED empty.cpp)
occ_remarks(solver BASELINE baseline.json)

add_library(kernels OBJECT launch.hip)
set_source_files_properties(launch.hip PROPERTIES LANGUAGE CXX)
target_compile_options(kernels PRIVATE -xhip -nogpuinc -nogpulib --offload-arch=gfx90a -O2 -fPIC -include size.h)
target_include_directories(kernels PRIVATE .)
occ_remarks(kernels)
target_link_libraries(solver PRIVATE kernels)
