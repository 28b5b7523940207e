// A HIP and CUDA runtime that prints each launch: the kernel, the grid, the block,
// the shared memory, and the kernel's first argument.
#include <cstdio>
#include <map>
#include <string>
#include <vector>

struct dim3 {
  unsigned x, y, z;
};
struct Sizes {
  dim3 Grid, Block;
  size_t Shared;
};
static std::vector<Sizes> Pushed;
static std::map<const void *, std::string> &names() {
  static std::map<const void *, std::string> Names;
  return Names;
}

#define RUNTIME(P)                                                                                       \
  extern "C" void *__##P##RegisterFatBinary(void *Image) { return Image; }                               \
  extern "C" void __##P##RegisterFatBinaryEnd(void *) {}                                                 \
  extern "C" void __##P##UnregisterFatBinary(void *) {}                                                  \
  extern "C" void __##P##RegisterVar() {}                                                                \
  extern "C" void __##P##RegisterFunction(void *, void *Host, char *, char *Name) { names()[Host] = Name; } \
  extern "C" int __##P##PushCallConfiguration(dim3 Grid, dim3 Block, size_t Shared, void *) {            \
    Pushed.push_back({Grid, Block, Shared});                                                             \
    return 0;                                                                                            \
  }                                                                                                      \
  extern "C" int __##P##PopCallConfiguration(dim3 *Grid, dim3 *Block, size_t *Shared, void **Stream) {   \
    *Grid = Pushed.back().Grid, *Block = Pushed.back().Block, *Shared = Pushed.back().Shared;            \
    *Stream = nullptr;                                                                                   \
    Pushed.pop_back();                                                                                   \
    return 0;                                                                                            \
  }                                                                                                      \
  extern "C" int P##LaunchKernel(const void *Kernel, dim3 G, dim3 B, void **Arguments, size_t Shared) {  \
    printf("%s %u %u %zu %d\n", names()[Kernel].c_str(), G.x *G.y *G.z, B.x *B.y *B.z, Shared,           \
           *static_cast<int *>(Arguments[0]));                                                           \
    return 0;                                                                                            \
  }
RUNTIME(hip)
RUNTIME(cuda)
