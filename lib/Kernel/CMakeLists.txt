occ_library(OccKernel
  Identity.cpp
  Names.cpp
  Settings.cpp
  SourceLocator.cpp
  USES OccModel
)
