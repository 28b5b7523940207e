# What the plugin needs too.
occ_library(OccCodeObject
  AmdCodeObject.cpp
  AmdMetadata.cpp
  Cubin.cpp
  CubinFile.cpp
  USES OccKernel
)

# What only the command needs.
occ_library(OccContainers
  Compression.cpp
  Containers.cpp
  DebugLines.cpp
  Formats.cpp
  HostFile.cpp
  USES OccCodeObject
)
