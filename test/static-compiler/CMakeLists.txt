# Compilers built the way vendors build theirs: LLVM is linked statically, with
# only AMDGPU and X86, and they export only what they happen to link.

add_library(OccStaticCompiler OBJECT StaticCompiler.cpp)
target_include_directories(OccStaticCompiler PRIVATE ${PROJECT_SOURCE_DIR}/lib)
llvm_map_components_to_libnames(libraries AMDGPU X86 irreader passes)
if(TARGET LLVMPlugins)
  list(APPEND libraries LLVMPlugins)
endif()
target_link_libraries(OccStaticCompiler PUBLIC OccLLVMHeaders ${libraries})

foreach(compiler static-compiler nameless-compiler)
  add_executable(${compiler})
  target_link_libraries(${compiler} PRIVATE OccStaticCompiler)
  target_link_options(${compiler} PRIVATE -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld)
  set_target_properties(${compiler} PROPERTIES ENABLE_EXPORTS ON BUILD_RPATH "${LLVM_LIBRARY_DIRS}"
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
endforeach()
target_link_options(static-compiler PRIVATE LINKER:--undefined=LLVMGetVersion)
file(CONFIGURE OUTPUT nameless.map CONTENT "{ local: LLVMGetVersion; };\n")
target_link_options(nameless-compiler PRIVATE LINKER:--undefined-version
                    LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/nameless.map)
