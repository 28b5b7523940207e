occ_library(OccLoad
  BinaryLaunches.cpp
  Explanations.cpp
  FinalImages.cpp
  ImageContext.cpp
  InputFiles.cpp
  Inputs.cpp
  KnownCommands.cpp
  ProgramAge.cpp
  RecordAge.cpp
  Staleness.cpp
  USES OccExperiments
)
