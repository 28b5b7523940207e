occ_library(OccLoad
  Explanations.cpp
  InputFiles.cpp
  Inputs.cpp
  KnownCommands.cpp
  USES OccExperiments
)
