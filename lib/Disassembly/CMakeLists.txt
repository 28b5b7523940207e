occ_library(OccDisassembly
  AmdBinary.cpp
  AmdCode.cpp
  AmdFlow.cpp
  AmdSpills.cpp
  CodeLines.cpp
  CubinCode.cpp
  SassText.cpp
  USES OccExplain OccObject
)
if(AMDGPU IN_LIST LLVM_TARGETS_TO_BUILD)
  target_compile_definitions(OccDisassembly PRIVATE OCC_HAS_AMDGPU)
endif()
