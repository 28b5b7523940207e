occ_library(OccConfig
  CompileCommand.cpp
  DeviceOptions.cpp
  Expansion.cpp
  Options.cpp
  Patterns.cpp
  Settings.cpp
  SourceDigests.cpp
  Values.cpp
  USES OccSource
)
target_compile_definitions(OccConfig PRIVATE OCC_LLVM_MAJOR="${LLVM_VERSION_MAJOR}")
