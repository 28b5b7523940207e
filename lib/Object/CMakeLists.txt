# What the plugin needs too.
occ_library(OccCodeObject
  AmdCodeObject.cpp
  AmdMetadata.cpp
  Cubin.cpp
  CubinFile.cpp
  USES OccKernel
)
