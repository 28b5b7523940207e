occ_library(OccLoad
  InputFiles.cpp
  Inputs.cpp
  USES OccAnalysis OccTrial
)
