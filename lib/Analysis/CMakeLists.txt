occ_library(OccAnalysis
  Evaluate.cpp
  Identity.cpp
  Merge.cpp
  USES OccSource
)
