# The package for find_package(OccRemarks). The build tree has it too.
include(CMakePackageConfigHelpers)
set(folder ${PROJECT_BINARY_DIR}/lib/cmake/OccRemarks)
configure_file(OccRemarksConfig.cmake ${folder}/OccRemarksConfig.cmake COPYONLY)
write_basic_package_version_file(${folder}/OccRemarksConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${folder}/OccRemarksConfig.cmake ${folder}/OccRemarksConfigVersion.cmake
        DESTINATION lib/cmake/OccRemarks)
