occ_library(OccObject
  AmdCodeObject.cpp
  AmdMetadata.cpp
  AmdReferences.cpp
  Compression.cpp
  Containers.cpp
  Cubin.cpp
  CubinFile.cpp
  CubinSpills.cpp
  DebugLines.cpp
  DebugSections.cpp
  ElfView.cpp
  Formats.cpp
  HostFile.cpp
  PtxText.cpp
  PtxasLog.cpp
  USES OccSource
)
