// libOccRemarks.so. A plugin only works in the LLVM that it was built for, so
// this opens the matching one of the builds in occ-remarks/ beside it. It must
// load into any compiler, and so uses nothing but the C library.

#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#define OCC_EXPORT extern "C" __attribute__((visibility("default")))

namespace {
using Path = char[PATH_MAX];
using EntryPoint = void (*)();

/// What LLVM expects of a plugin, here one that does nothing. The structure
/// gained a member with version 2.
template <uint32_t Version> struct IdleInfo {
  uint32_t APIVersion = Version;
  const char *Name = "occ-remarks";
  const char *PluginVersion = "idle";
  void (*Callbacks[Version])(void *) = {[](void *) {}};

  static IdleInfo get() { return {}; }
};

EntryPoint Entry;

bool hostHas(const char *Symbol) { return dlsym(RTLD_DEFAULT, Symbol); }

/// The host's LLVM major version, or 0.
unsigned hostVersion() {
  unsigned Major = 0, Minor = 0, Patch = 0;
  if (void *Get = dlsym(RTLD_DEFAULT, "LLVMGetVersion")) {
    reinterpret_cast<void (*)(unsigned *, unsigned *, unsigned *)>(Get)(
        &Major, &Minor, &Patch);
    return Major;
  }
  dl_iterate_phdr(
      [](dl_phdr_info *Info, size_t, void *Result) {
        const char *Name = strstr(Info->dlpi_name, "/libLLVM");
        if (!Name)
          return 0;
        *static_cast<unsigned *>(Result) =
            strtoul(Name + strcspn(Name, "0123456789"), nullptr, 10);
        return 1;
      },
      &Major);
  return Major;
}

EntryPoint idleEntry(unsigned Version) {
  // Triple::computeDataLayout came in the same release as version 2.
  bool IsSecond =
      Version
          ? Version >= 22
          : hostHas(
                "_ZNK4llvm6Triple17computeDataLayoutB5cxx11ENS_9StringRefE") ||
                hostHas("_ZNK4llvm6Triple17computeDataLayoutENS_9StringRefE");
  return IsSecond ? reinterpret_cast<EntryPoint>(IdleInfo<2>::get)
                  : reinterpret_cast<EntryPoint>(IdleInfo<1>::get);
}

/// One command runs several jobs. Those for the host leave it to the device's
/// to complain, so that the user gets one line.
bool isHostJobOfOffloadCompile() {
  FILE *File = fopen("/proc/self/cmdline", "re");
  if (!File)
    return false;
  bool IsJob = false, Offloads = false, IsDevice = false;
  char *Argument = nullptr;
  size_t Capacity = 0;
  while (getdelim(&Argument, &Capacity, '\0', File) > 0) {
    auto Is = [&](const char *Prefix) {
      return strncmp(Argument, Prefix, strlen(Prefix)) == 0;
    };
    IsJob |= Is("-cc1") || Is("-fc1");
    Offloads |= Is("-aux-triple") || Is("--offload-targets=") ||
                Is("-fopenmp-targets=") || Is("-fembed-offload-object");
    IsDevice |= Is("-fcuda-is-device") || Is("-fopenmp-is-");
  }
  free(Argument);
  fclose(File);
  return IsJob && Offloads && !IsDevice;
}

class Search {
  Path Builds = "", Toolchain = "";
  char Failure[512] = "";

  bool isForThisToolchain(const char *Build) const {
    char Name[sizeof(Path) + 300], Line[sizeof(Path)] = "";
    snprintf(Name, sizeof(Name), "%s/%s/toolchain", Builds, Build);
    if (FILE *File = fopen(Name, "re")) {
      if (fgets(Line, sizeof(Line), File))
        Line[strcspn(Line, "\n")] = '\0';
      fclose(File);
    }
    return strcmp(Line, Toolchain) == 0;
  }

  EntryPoint open(const char *Build) {
    char Name[sizeof(Path) + 300];
    snprintf(Name, sizeof(Name), "%s/%s/plugin.so", Builds, Build);
    // Bound at once, so that a missing symbol is a message and not a crash.
    void *Library = dlopen(Name, RTLD_NOW | RTLD_LOCAL);
    void *Start = Library ? dlsym(Library, "occRemarksStart") : nullptr;
    if (!Start) {
      snprintf(Failure, sizeof(Failure), "%s", dlerror());
      return nullptr;
    }
    return reinterpret_cast<EntryPoint (*)()>(Start)();
  }

  static void dropLastName(char *Name) {
    if (char *Slash = strrchr(Name, '/'))
      *Slash = '\0';
  }

public:
  Search() {
    Dl_info Self;
    if (dladdr(&Entry, &Self) && realpath(Self.dli_fname, Builds)) {
      dropLastName(Builds);
      strncat(Builds, "/occ-remarks", sizeof(Builds) - strlen(Builds) - 1);
    }
    if (realpath("/proc/self/exe", Toolchain)) {
      dropLastName(Toolchain);
      dropLastName(Toolchain);
    }
  }

  /// Opens the build called \p Wanted, or one of its variants.
  EntryPoint openBuild(const char *Wanted) {
    dirent **Entries = nullptr;
    int Count = scandir(Builds, &Entries, nullptr, alphasort);
    size_t Length = strlen(Wanted);
    EntryPoint Found = nullptr;
    // A build for this very compiler goes before others of its version.
    for (int Round = 0; Round < 2; ++Round)
      for (int I = 0; I < Count && !Found; ++I) {
        const char *Name = Entries[I]->d_name;
        if (strncmp(Name, Wanted, Length) == 0 &&
            (Name[Length] == '\0' || Name[Length] == '-') &&
            isForThisToolchain(Name) == (Round == 0))
          Found = open(Name);
      }
    for (int I = 0; I < Count; ++I)
      free(Entries[I]);
    free(static_cast<void *>(Entries));
    return Found;
  }

  void complain(const char *Wanted) const {
    constexpr long OldestLLVM = 19;
    long Version = strtol(Wanted + strlen("llvm-"), nullptr, 10);
    char Cause[sizeof(Path) + 600];
    if (*Failure)
      snprintf(Cause, sizeof(Cause), "its build does not load (%s)", Failure);
    else
      snprintf(Cause, sizeof(Cause), "%s has no build %s", Builds, Wanted);
    fprintf(
        stderr,
        "occ-remarks: no remarks: this compiler is LLVM %ld, and %s; %s"
        "`cmake -S occ-remarks -B build -DOCC_REMARKS_TOOLCHAIN=%s && cmake "
        "--build build && cmake --install build` makes one%s\n",
        Version, Cause, Version < OldestLLVM ? "from LLVM 19 on, " : "",
        Toolchain,
        Version < OldestLLVM
            ? ", and for this compiler `occ-remarks run --` before its name "
              "gives the remarks"
            : "");
  }
};
} // namespace

/// The first loader in a process is the one that the host finds under this
/// name.
OCC_EXPORT void *occRemarksLoader() { return static_cast<void *>(&Entry); }

// At load time, because `llc -load` calls nothing.
__attribute__((constructor)) static void start() {
  unsigned Version = hostVersion();
  Entry = idleEntry(Version);
  if (void *First = dlsym(RTLD_DEFAULT, "occRemarksLoader");
      First && reinterpret_cast<void *(*)()>(First)() != &Entry) {
    if (!isHostJobOfOffloadCompile())
      fputs("occ-remarks: two copies of libOccRemarks.so are loaded; only the "
            "first reports\n",
            stderr);
    return;
  }

  // The setting is "22", "llvm-22" or "llvm-22-rocm". It cannot overrule a host
  // that tells its version.
  const char *Setting = getenv("OCC_REMARKS_LLVM");
  if (Setting && strncmp(Setting, "llvm-", strlen("llvm-")) == 0)
    Setting += strlen("llvm-");
  unsigned Named = Setting ? strtoul(Setting, nullptr, 10) : 0;
  char Wanted[200];
  if (Named && (!Version || Named == Version))
    snprintf(Wanted, sizeof(Wanted), "llvm-%s", Setting);
  else
    snprintf(Wanted, sizeof(Wanted), "llvm-%u", Version);

  Search Builds;
  if (EntryPoint Found = Named || Version ? Builds.openBuild(Wanted) : nullptr)
    Entry = Found;
  else if (isHostJobOfOffloadCompile())
    return;
  else if (Named || Version)
    Builds.complain(Wanted);
  else
    fputs("occ-remarks: no remarks: this compiler does not tell its LLVM "
          "version; name it, as in OCC_REMARKS_LLVM=22\n",
          stderr);
}

// The size of the result differs between versions, so no one function could
// forward the call. An indirect function lets dlsym return the right one.
extern "C" EntryPoint occRemarksResolve() { return Entry; }
OCC_EXPORT void llvmGetPassPluginInfo()
    __attribute__((ifunc("occRemarksResolve")));
