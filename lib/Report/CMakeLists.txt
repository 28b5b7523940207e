# What the plugin needs too.
occ_library(OccRemarkText
  Remark.cpp
  Wording.cpp
  USES OccKernel
)
