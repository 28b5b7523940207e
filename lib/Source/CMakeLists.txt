occ_library(OccSource
  Languages.cpp
  Names.cpp
  SourceLocator.cpp
  SourcePaths.cpp
  SourceText.cpp
  USES OccRecord
)
