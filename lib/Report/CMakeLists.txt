# What the plugin needs too.
occ_library(OccRemarkText
  RecordsFolder.cpp
  Remark.cpp
  Wording.cpp
  USES OccKernel
)
