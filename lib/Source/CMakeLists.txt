occ_library(OccSource
  CompilerCode.cpp
  Compilers.cpp
  Languages.cpp
  Names.cpp
  SourceLines.cpp
  SourceLocator.cpp
  SourcePaths.cpp
  SourceText.cpp
  USES OccRecord
)
