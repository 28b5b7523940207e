occ_library(OccLoad
  InputFiles.cpp
  Inputs.cpp
  KnownCommands.cpp
  USES OccExperiments
)
