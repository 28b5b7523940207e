occ_library(OccSource
  Languages.cpp
  LibraryFiles.cpp
  Names.cpp
  SourceLocator.cpp
  SourcePaths.cpp
  SourceText.cpp
  USES OccRecord
)
