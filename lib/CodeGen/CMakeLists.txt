occ_library(OccCodeGen
  CodeGenHook.cpp
  Directives.cpp
  ModuleFacts.cpp
  ModuleObserver.cpp
  Recursion.cpp
  Spills.cpp
  USES OccSource
)
