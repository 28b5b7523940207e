occ_library(OccCompare
  Budget.cpp
  Diff.cpp
  LikeLaunches.cpp
  Match.cpp
  USES OccAnalysis OccPhrases
)
