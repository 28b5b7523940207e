# Compilers built the way vendors build theirs: LLVM is linked statically, with
# only AMDGPU and X86, and they export only what they happen to link.

add_library(OccStaticHost OBJECT StaticHost.cpp)
target_include_directories(OccStaticHost PRIVATE ${PROJECT_SOURCE_DIR}/lib)
llvm_map_components_to_libnames(libraries AMDGPU X86 irreader passes)
if(TARGET LLVMPlugins)
  list(APPEND libraries LLVMPlugins)
endif()
target_link_libraries(OccStaticHost PUBLIC OccLLVMHeaders ${libraries})

foreach(host static-host nameless-host)
  add_executable(${host})
  target_link_libraries(${host} PRIVATE OccStaticHost)
  target_link_options(${host} PRIVATE -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld)
  set_target_properties(${host} PROPERTIES ENABLE_EXPORTS ON BUILD_RPATH "${LLVM_LIBRARY_DIRS}"
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
endforeach()
target_link_options(static-host PRIVATE LINKER:--undefined=LLVMGetVersion)
file(CONFIGURE OUTPUT nameless.map CONTENT "{ local: LLVMGetVersion; };\n")
target_link_options(nameless-host PRIVATE LINKER:--undefined-version
                    LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/nameless.map)
