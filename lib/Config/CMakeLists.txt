occ_library(OccConfig
  CompileCommand.cpp
  DeviceOptions.cpp
  Expansion.cpp
  Options.cpp
  Settings.cpp
  USES OccSource OccAnalysis
)
target_compile_definitions(OccConfig PRIVATE OCC_LLVM_MAJOR="${LLVM_VERSION_MAJOR}")
