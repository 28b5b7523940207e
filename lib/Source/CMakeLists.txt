occ_library(OccSource
  Names.cpp
  SourceLocator.cpp
  SourcePaths.cpp
  SourceText.cpp
  USES OccRecord
)
