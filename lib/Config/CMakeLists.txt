occ_library(OccConfig
  Settings.cpp
  USES OccSource OccAnalysis
)
