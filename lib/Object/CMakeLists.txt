# What the plugin needs too.
occ_library(OccCodeObject
  AmdCodeObject.cpp
  AmdMetadata.cpp
  USES OccKernel
)
