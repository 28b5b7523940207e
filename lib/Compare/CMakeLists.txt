occ_library(OccCompare
  Budget.cpp
  Diff.cpp
  Match.cpp
  USES OccAnalysis OccPhrases
)
