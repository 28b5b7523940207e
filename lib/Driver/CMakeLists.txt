add_executable(occ-remarks
  CommandLine.cpp
  Main.cpp
  Output.cpp
  Report.cpp

  Inputs.cpp
)
target_link_libraries(occ-remarks PRIVATE OccRemarkText)
occ_link_llvm(occ-remarks)
set_target_properties(occ-remarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS occ-remarks RUNTIME DESTINATION bin)
