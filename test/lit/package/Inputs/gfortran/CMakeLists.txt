cmake_minimum_required(VERSION 3.20)
project(Fill LANGUAGES Fortran)
enable_testing()
find_package(OccRemarks REQUIRED)

set(CMAKE_Fortran_FLAGS "-O2 -fopenacc -foffload=amdgcn-amdhsa -foffload-options=-march=gfx908")
add_executable(fill fill.f90)
occ_remarks(fill BASELINE ${PROJECT_BINARY_DIR}/baseline.json)
