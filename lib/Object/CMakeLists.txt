occ_library(OccObject
  AmdCodeObject.cpp
  AmdMetadata.cpp
  AmdReferences.cpp
  Compression.cpp
  Containers.cpp
  Cubin.cpp
  CubinFile.cpp
  DebugLines.cpp
  ElfView.cpp
  Formats.cpp
  HostFile.cpp
  PtxText.cpp
  PtxasLog.cpp
  USES OccSource
)
