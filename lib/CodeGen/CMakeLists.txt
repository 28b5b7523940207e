occ_library(OccCodeGen
  CodeGenHook.cpp
  ModuleFacts.cpp
  ModuleObserver.cpp
  Spills.cpp
  USES OccSource
)
