occ_library(OccExperiments
  Advisor.cpp
  Experiment.cpp
  Tuner.cpp
  USES OccAnalysis OccTrial
)
