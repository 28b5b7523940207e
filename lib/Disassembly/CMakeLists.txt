occ_library(OccDisassembly
  AmdBinary.cpp
  AmdCode.cpp
  AmdFlow.cpp
  AmdSpills.cpp
  CodeLines.cpp
  CubinCode.cpp
  HostBinary.cpp
  HostFlow.cpp
  HostImage.cpp
  HostState.cpp
  HostSteps.cpp
  SassText.cpp
  USES OccExplain OccLaunch OccObject
)
foreach(backend AMDGPU X86)
  if(backend IN_LIST LLVM_TARGETS_TO_BUILD)
    target_compile_definitions(OccDisassembly PRIVATE OCC_HAS_${backend})
  endif()
endforeach()
