# It needs neither LLVM nor a C++ library, so it starts at once.
add_executable(occ-remarks-holder Main.cpp)
target_include_directories(occ-remarks-holder PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_compile_options(occ-remarks-holder PRIVATE -fno-exceptions -fno-rtti)
target_link_options(occ-remarks-holder PRIVATE LINKER:--as-needed)
set_target_properties(occ-remarks-holder PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${OCC_BUILD_DIR})
install(TARGETS occ-remarks-holder DESTINATION ${OCC_BUILD_DIR})
