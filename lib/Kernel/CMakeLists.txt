occ_library(OccKernel
  Identity.cpp
  Merge.cpp
  Names.cpp
  Settings.cpp
  SourceLocator.cpp
  SourceText.cpp
  USES OccModel
)
