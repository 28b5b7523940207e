occ_library(OccAnalysis
  Analyze.cpp
  Basis.cpp
  Causes.cpp
  Evaluate.cpp
  Identity.cpp
  Merge.cpp
  Origins.cpp
  Precedence.cpp
  USES OccConfig OccPhrases
)
