# What cpack makes: a .tar.gz that works wherever it is unpacked, and a .deb.

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/occ-remarks
        PATTERN quickstart EXCLUDE)

set(CPACK_GENERATOR TGZ)
find_program(OCC_SHLIBDEPS dpkg-shlibdeps)
if(OCC_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME occ-remarks)
set(CPACK_PACKAGE_VENDOR occ-remarks)
set(CPACK_PACKAGE_CONTACT occ-remarks CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_FILE_NAME
    occ-remarks-${PROJECT_VERSION}-${OCC_REMARKS_BUILD_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION
"An LLVM pass plugin that prints each GPU kernel's occupancy and what limits it,
and a command that does so for other compilers and compares builds.
This package's plugin is for LLVM ${LLVM_VERSION_MAJOR}.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps misses libLLVM, which it finds through a link that is in no
# package that describes libraries.
if(OCC_SHLIBDEPS AND OCC_LLVM_BASE STREQUAL "LLVM")
  get_target_property(library LLVM LOCATION)
  file(REAL_PATH ${library} library)
  execute_process(COMMAND dpkg-query -S ${library} OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX REPLACE ":.*" "" CPACK_DEBIAN_PACKAGE_DEPENDS "${owner}")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-${LLVM_VERSION_MAJOR}, flang-${LLVM_VERSION_MAJOR}")
include(CPack)
