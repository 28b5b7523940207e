occ_library(OccLoad
  Explanations.cpp
  ImageContext.cpp
  InputFiles.cpp
  Inputs.cpp
  KnownCommands.cpp
  USES OccExperiments
)
