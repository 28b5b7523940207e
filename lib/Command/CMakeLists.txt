add_executable(occ-remarks
  Calc.cpp
  ChildProcess.cpp
  CommandLine.cpp
  CommonFlags.cpp
  Diff.cpp
  Keep.cpp
  Main.cpp
  Output.cpp
  Report.cpp
  Run.cpp
  Tune.cpp
  Version.cpp
  WrittenFiles.cpp
)
target_link_libraries(occ-remarks PRIVATE OccLoad OccViews)
occ_link_llvm(occ-remarks)
set_target_properties(occ-remarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set_property(SOURCE Version.cpp PROPERTY COMPILE_DEFINITIONS OCC_REMARKS_VERSION="${PROJECT_VERSION}")

install(TARGETS occ-remarks RUNTIME DESTINATION bin)
install(FILES occ-remarks.1 DESTINATION share/man/man1)
install(FILES occ-remarks.bash DESTINATION share/bash-completion/completions RENAME occ-remarks)
