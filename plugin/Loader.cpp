// libOccRemarks.so. A plugin works only in the LLVM that it was built for, so
// this loader opens the matching build in the folder occ-remarks/ beside it.
// The loader must load into any compiler, so it uses only the C library.

#include "ProcessWords.h"
#include <climits>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <initializer_list>
#include <link.h>
#include <unistd.h>

#define OCC_EXPORT extern "C" __attribute__((visibility("default")))

namespace {
using Path = char[PATH_MAX];
using EntryPoint = void (*)();

/// The description of a plugin that does nothing. The structure gained a member
/// in version 2 of the plugin API.
template <uint32_t Version> struct IdleInfo {
  uint32_t APIVersion = Version;
  const char *Name = "occ-remarks";
  const char *PluginVersion = "idle";
  void (*Callbacks[Version])(void *) = {[](void *) {}};

  static IdleInfo get() { return {}; }
};

EntryPoint Entry;

bool compilerHas(const char *Symbol) { return dlsym(RTLD_DEFAULT, Symbol); }

struct Release {
  /// LLVM's major version, or 0 if it is not known.
  unsigned Major = 0;
  /// LLVM's minor version, which is 0 in a snapshot from before the release.
  unsigned Minor = 0;

  /// Reads the version at the first digit in \p Text, as in "libLLVM.so.22.1".
  static Release parse(const char *Text) {
    char *End = nullptr;
    Release R;
    R.Major = strtoul(Text + strcspn(Text, "0123456789"), &End, 10);
    R.Minor = *End == '.' ? strtoul(End + 1, nullptr, 10) : 0;
    return R;
  }
};

Release compilerRelease() {
  Release Compiler;
  if (void *Get = dlsym(RTLD_DEFAULT, "LLVMGetVersion")) {
    unsigned Patch = 0;
    reinterpret_cast<void (*)(unsigned *, unsigned *, unsigned *)>(Get)(
        &Compiler.Major, &Compiler.Minor, &Patch);
    return Compiler;
  }
  dl_iterate_phdr(
      [](dl_phdr_info *Info, size_t, void *Result) {
        const char *Name = strstr(Info->dlpi_name, "/libLLVM");
        if (!Name)
          return 0;
        *static_cast<Release *>(Result) = Release::parse(Name);
        return 1;
      },
      &Compiler);
  return Compiler;
}

EntryPoint idleEntry(unsigned Version) {
  // Triple::computeDataLayout and version 2 of the plugin API came in LLVM 22.
  bool IsSecond =
      Version
          ? Version >= 22
          : compilerHas(
                "_ZNK4llvm6Triple17computeDataLayoutB5cxx11ENS_9StringRefE") ||
                compilerHas(
                    "_ZNK4llvm6Triple17computeDataLayoutENS_9StringRefE");
  return IsSecond ? reinterpret_cast<EntryPoint>(IdleInfo<2>::get)
                  : reinterpret_cast<EntryPoint>(IdleInfo<1>::get);
}

using occ::isHostJobOfOffloadCompile;

/// Prints one line in a single write, with control characters replaced by '?'.
__attribute__((format(printf, 1, 2))) void say(const char *Format, ...) {
  char Text[4 * sizeof(Path)];
  va_list Arguments;
  va_start(Arguments, Format);
  vsnprintf(Text, sizeof(Text), Format, Arguments);
  va_end(Arguments);
  for (char *C = Text; *C; ++C)
    if (static_cast<unsigned char>(*C) < ' ' || *C == '\x7f')
      *C = '?';
  // Users pipe verbose output to a shell, so then print the line as a comment.
  const char *Verbose = getenv("OCC_REMARKS_VERBOSE");
  // Without a standard error, descriptor 2 may be the compiler's output file.
  if (fcntl(STDERR_FILENO, F_GETFD) == 0)
    fprintf(stderr, "occ-remarks: %s%s\n", Verbose && *Verbose ? "# " : "",
            Text);
}

/// How well a build suits the compiler, best first.
enum class Fit { SameCompiler, SameRelease, Doubtful };

class Search {
  Release Compiler;
  Path Builds = "", Toolchain = "";
  /// Why the best build for the right LLVM version was not used.
  char Failure[sizeof(Path)] = "";

  /// A build's file `toolchain` has its compiler's folder and LLVM version.
  Fit fitOf(const char *Build) const {
    char Name[sizeof(Path) + 300], Text[sizeof(Path) + 100] = "";
    snprintf(Name, sizeof(Name), "%s/%s/toolchain", Builds, Build);
    if (FILE *File = fopen(Name, "re")) {
      Text[fread(Text, 1, sizeof(Text) - 1, File)] = '\0';
      fclose(File);
    }
    char *End = Text + strcspn(Text, "\n");
    Release Built = Release::parse(End);
    *End = '\0';
    if (strcmp(Text, Toolchain) == 0)
      return Fit::SameCompiler;
    // LLVM's ABI is only stable within a release. Vendors ship snapshots, whose
    // classes may differ although every symbol is there.
    return Compiler.Minor && Compiler.Minor == Built.Minor ? Fit::SameRelease
                                                           : Fit::Doubtful;
  }

  EntryPoint open(const char *Build) {
    char Name[sizeof(Path) + 300];
    snprintf(Name, sizeof(Name), "%s/%s/plugin.so", Builds, Build);
    // Bind at once, so that a missing symbol gives a message and not a crash.
    void *Library = dlopen(Name, RTLD_NOW | RTLD_LOCAL);
    void *Start = Library ? dlsym(Library, "occRemarksStart") : nullptr;
    if (!Start) {
      if (const char *Cause = dlerror(); !*Failure)
        snprintf(Failure, sizeof(Failure), "%s does not load (%s)", Build,
                 Cause);
      return nullptr;
    }
    return reinterpret_cast<EntryPoint (*)()>(Start)();
  }

  static void dropLastName(char *Name) {
    if (char *Slash = strrchr(Name, '/'))
      *Slash = '\0';
  }

public:
  explicit Search(Release Compiler) : Compiler(Compiler) {
    Dl_info Self;
    if (dladdr(static_cast<void *>(&Entry), &Self) &&
        realpath(Self.dli_fname, Builds)) {
      dropLastName(Builds);
      strncat(Builds, "/occ-remarks", sizeof(Builds) - strlen(Builds) - 1);
    }
    if (realpath("/proc/self/exe", Toolchain)) {
      dropLastName(Toolchain);
      dropLastName(Toolchain);
    }
  }

  /// Opens the build called \p Wanted, or one of its variants.
  EntryPoint openBuild(const char *Wanted, bool IsUsersChoice) {
    dirent **Entries = nullptr;
    int Count = scandir(Builds, &Entries, nullptr, alphasort);
    size_t Length = strlen(Wanted);
    EntryPoint Found = nullptr;
    for (Fit Round : {Fit::SameCompiler, Fit::SameRelease, Fit::Doubtful})
      for (int I = 0; I < Count && !Found; ++I) {
        const char *Name = Entries[I]->d_name;
        if (strncmp(Name, Wanted, Length) != 0 ||
            (Name[Length] != '\0' && Name[Length] != '-') ||
            fitOf(Name) != Round)
          continue;
        if (Round != Fit::Doubtful || IsUsersChoice)
          Found = open(Name);
        else if (!*Failure)
          snprintf(Failure, sizeof(Failure),
                   "%s is for another compiler, and might crash this one",
                   Name);
      }
    for (int I = 0; I < Count; ++I)
      free(Entries[I]);
    free(static_cast<void *>(Entries));
    return Found;
  }

  void complain(const char *Wanted) const {
    constexpr unsigned OldestLLVM = 19;
    unsigned Version = Release::parse(Wanted).Major;
    char Cause[sizeof(Path) + 300];
    if (*Failure)
      snprintf(Cause, sizeof(Cause), "the build %s", Failure);
    else
      snprintf(Cause, sizeof(Cause), "%s has no build %s", Builds, Wanted);
    Path Prefix;
    memcpy(Prefix, Builds, sizeof(Prefix));
    dropLastName(Prefix);
    dropLastName(Prefix);
    bool IsTooOld = Version < OldestLLVM;
    // If a build for another compiler exists, suggest a variant, so that the
    // new build does not replace the existing one.
    say("no remarks: this compiler is LLVM %u, and %s; %sin occ-remarks' "
        "sources `cmake -B new -DOCC_REMARKS_TOOLCHAIN=%s%s && cmake --build "
        "new && cmake --install new --prefix %s` makes one%s",
        Version, Cause, IsTooOld ? "from LLVM 19 on, " : "", Toolchain,
        *Failure ? " -DOCC_REMARKS_VARIANT=other" : "", Prefix,
        IsTooOld ? "; for this compiler, put `occ-remarks run --` before it"
                 : "");
  }
};
} // namespace

/// Looking this name up in the process finds the loader that was loaded first.
OCC_EXPORT void *occRemarksLoader() { return static_cast<void *>(&Entry); }

// Runs when the library is loaded, because `llc -load` calls no entry point.
__attribute__((constructor)) static void start() {
  Release Compiler = compilerRelease();
  unsigned Version = Compiler.Major;
  Entry = idleEntry(Version);
  if (void *First = dlsym(RTLD_DEFAULT, "occRemarksLoader");
      First &&
      reinterpret_cast<void *(*)()>(First)() != static_cast<void *>(&Entry)) {
    if (!isHostJobOfOffloadCompile())
      say("two copies of libOccRemarks.so are loaded; only the first reports");
    return;
  }

  // OCC_REMARKS_LLVM is like "22", "llvm-22" or "llvm-22-rocm". It is ignored
  // if the compiler reports a different major version.
  const char *Setting = getenv("OCC_REMARKS_LLVM");
  if (Setting && strncmp(Setting, "llvm-", strlen("llvm-")) == 0)
    Setting += strlen("llvm-");
  unsigned Named = Setting ? strtoul(Setting, nullptr, 10) : 0;
  char Wanted[200];
  bool IsUsersChoice = Named && (!Version || Named == Version);
  if (IsUsersChoice)
    snprintf(Wanted, sizeof(Wanted), "llvm-%s", Setting);
  else
    snprintf(Wanted, sizeof(Wanted), "llvm-%u", Version);

  Search Builds(Compiler);
  if (EntryPoint Found =
          Named || Version ? Builds.openBuild(Wanted, IsUsersChoice) : nullptr)
    Entry = Found;
  else if (isHostJobOfOffloadCompile())
    return;
  else if (Named || Version)
    Builds.complain(Wanted);
  else
    say("no remarks: this compiler does not tell its LLVM version; name it, "
        "as in OCC_REMARKS_LLVM=22");
}

// The size of llvmGetPassPluginInfo's result differs between LLVM versions, so
// no single function could forward the call. With an indirect function, dlsym
// returns the chosen build's function itself.
extern "C" EntryPoint occRemarksResolve() { return Entry; }
OCC_EXPORT void llvmGetPassPluginInfo()
    __attribute__((ifunc("occRemarksResolve")));
