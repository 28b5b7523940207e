add_executable(occ-remarks-worker
  Backend.cpp
  BrokenIR.cpp
  BuildTree.cpp
  Company.cpp
  CompileJob.cpp
  DeviceLink.cpp
  DeviceRuntime.cpp
  Emitter.cpp
  ExplainJob.cpp
  IRInput.cpp
  JobContext.cpp
  LinkParts.cpp
  LinkedProgram.cpp
  Main.cpp
  ModuleObjects.cpp
  OtherFiles.cpp
  ProgramTrial.cpp
  Prune.cpp
  Supervisor.cpp
  Transcript.cpp
  amd/Assembler.cpp
  amd/NewerAssembly.cpp
  amd/StandIn.cpp
  amd/Stubs.cpp
  cache/CacheFolder.cpp
  cache/JobCache.cpp
  cache/Lookups.cpp
  experiments/Advice.cpp
  experiments/AmdAdvice.cpp
  experiments/InlineCosts.cpp
  experiments/KernelSlices.cpp
  experiments/NvidiaAdvice.cpp
  experiments/Oversubscription.cpp
  nvidia/CudaTools.cpp
  nvidia/NvidiaBuild.cpp
  nvidia/NvidiaJobs.cpp
  nvidia/RuntimeCubin.cpp
)
target_link_libraries(occ-remarks-worker PRIVATE OccAnalysis OccDisassembly OccTrial ${CMAKE_DL_LIBS})
target_compile_definitions(occ-remarks-worker PRIVATE OCC_LLVM_PREFIX="${LLVM_INSTALL_PREFIX}")
list(TRANSFORM LLVM_TARGETS_TO_BUILD PREPEND OCC_HAS_ OUTPUT_VARIABLE backends)
set_property(SOURCE Backend.cpp PROPERTY COMPILE_DEFINITIONS ${backends})
occ_embed(occ-remarks-worker Company.ll amd/StandInRuntime.ll)
occ_link_llvm(occ-remarks-worker)
set_target_properties(occ-remarks-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${OCC_BUILD_DIR})
install(TARGETS occ-remarks-worker DESTINATION ${OCC_BUILD_DIR})
