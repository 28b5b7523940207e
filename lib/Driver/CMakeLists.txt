add_executable(occ-remarks
  Calc.cpp
  ChildProcess.cpp
  CommandLine.cpp
  CompilerCall.cpp
  Diff.cpp
  InputFiles.cpp
  Inputs.cpp
  Main.cpp
  Meter.cpp
  Output.cpp
  Products.cpp
  Programs.cpp
  Report.cpp
  Reporting.cpp
  Run.cpp
  SourcePaths.cpp
  Trials.cpp
  Version.cpp
  Workers.cpp
)
find_package(Threads REQUIRED)
target_link_libraries(occ-remarks PRIVATE OccContainers OccJob OccReports Threads::Threads)
occ_link_llvm(occ-remarks)
set_target_properties(occ-remarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set_property(SOURCE Version.cpp PROPERTY COMPILE_DEFINITIONS OCC_REMARKS_VERSION="${PROJECT_VERSION}")

install(TARGETS occ-remarks RUNTIME DESTINATION bin)
install(FILES occ-remarks.1 DESTINATION share/man/man1)
install(FILES occ-remarks.bash DESTINATION share/bash-completion/completions RENAME occ-remarks)
