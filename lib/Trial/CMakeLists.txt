# Hands jobs to the worker. The plugin and the command link only this.
occ_library(OccJob
  Job.cpp
  Protocol.cpp
  PtxasLog.cpp
  PtxText.cpp
  USES OccKernel
)

target_compile_definitions(OccJob PRIVATE OCC_VERSION="${PROJECT_VERSION}")

add_executable(occ-remarks-worker
  Advice.cpp
  Assembler.cpp
  Backend.cpp
  CompileJob.cpp
  CudaTools.cpp
  DeviceLink.cpp
  DeviceRuntime.cpp
  IRInput.cpp
  NvidiaBuild.cpp
  Progress.cpp
  StandIn.cpp
  Stubs.cpp
  Supervisor.cpp
  WorkerMain.cpp
)
target_link_libraries(occ-remarks-worker PRIVATE OccJob OccMachine OccCodeObject)
target_compile_definitions(occ-remarks-worker PRIVATE OCC_LLVM_PREFIX="${LLVM_INSTALL_PREFIX}")
list(TRANSFORM LLVM_TARGETS_TO_BUILD PREPEND OCC_HAS_ OUTPUT_VARIABLE backends)
set_property(SOURCE Backend.cpp PROPERTY COMPILE_DEFINITIONS ${backends})
occ_embed(occ-remarks-worker StandInRuntime.ll)
occ_link_llvm(occ-remarks-worker)
set_target_properties(occ-remarks-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${OCC_BUILD_DIR})
install(TARGETS occ-remarks-worker DESTINATION ${OCC_BUILD_DIR})
