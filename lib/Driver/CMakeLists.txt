add_executable(occ-remarks
  Calc.cpp
  CommandLine.cpp
  Diff.cpp
  Main.cpp
  Output.cpp
  Products.cpp
  Report.cpp
  Reporting.cpp
  Version.cpp

  ChildProcess.cpp
  CompilerCall.cpp
  InputFiles.cpp
  Inputs.cpp
  Meter.cpp
  Programs.cpp
  Run.cpp
  SourcePaths.cpp
  Trials.cpp
  Workers.cpp
)
find_package(Threads REQUIRED)
target_link_libraries(occ-remarks PRIVATE OccContainers OccJob OccRemarkText Threads::Threads)
occ_link_llvm(occ-remarks)
set_target_properties(occ-remarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS occ-remarks RUNTIME DESTINATION bin)

target_link_libraries(occ-remarks PRIVATE OccReports)
set_property(SOURCE Version.cpp PROPERTY COMPILE_DEFINITIONS OCC_REMARKS_VERSION="${PROJECT_VERSION}")
install(FILES occ-remarks.1 DESTINATION share/man/man1)
install(FILES occ-remarks.bash DESTINATION share/bash-completion/completions RENAME occ-remarks)
