#include "Worker/assembly/NewerAssembly.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace occ;

static StringRef firstWord(StringRef Line) {
  return Line.ltrim().take_until(isSpace);
}

/// Gives each line to \p Rewrite, except those of the metadata.
static std::string rewriteLines(StringRef Text,
                                function_ref<std::string(StringRef)> Rewrite) {
  std::string Result;
  bool InMetadata = false;
  for (StringRef Line : split(Text, '\n')) {
    StringRef Word = firstWord(Line);
    InMetadata = Word == ".amdgpu_metadata" ||
                 (InMetadata && Word != ".end_amdgpu_metadata");
    Result += InMetadata ? Line.str() : Rewrite(Line);
    Result += '\n';
  }
  return Result;
}

std::string occ::withoutUnneededDirectives(StringRef Text) {
  static constexpr StringLiteral Unneeded[] = {".amdgcn_target",
                                               ".amdhsa_inst_pref_size",
                                               ".amdhsa_named_barrier_count"};
  return rewriteLines(Text, [](StringRef Line) {
    StringRef Word = firstWord(Line);
    return Word.starts_with(".cfi_") || is_contained(Unneeded, Word)
               ? ""
               : Line.str();
  });
}

/// Returns "callee" for an operand such as callee@rel32@lo+4, or else "".
static StringRef symbolIn(StringRef Instruction) {
  size_t At = Instruction.find('@');
  if (At == StringRef::npos)
    return "";
  StringRef Before = Instruction.take_front(At);
  return Before.ends_with("\"")
             ? Before.substr(Before.find('"'))
             : Before.substr(Before.find_last_of(" \t,(") + 1);
}

std::optional<std::string> occ::withoutInstructions(StringRef Text,
                                                    unsigned VGPRDivisor) {
  if (Text.contains(".amdgcn.next_free_") || Text.contains(".macro"))
    return std::nullopt;
  static constexpr StringLiteral Needed[] = {
      "kernel",           "code_object_version",
      "next_free_sgpr",   "accum_offset",
      "reserve_vcc",      "reserve_flat_scratch",
      "wavefront_size32", "workgroup_processor_mode"};
  return rewriteLines(Text, [&](StringRef Line) -> std::string {
    StringRef Code = Line.split(';').first.trim();
    StringRef Word = firstWord(Code);
    StringRef Rest = Code.drop_front(Word.size()).ltrim();
    if (Word == ".amdhsa_next_free_vgpr")
      return formatv("{0} (({1})+{2})/{3}", Word, Rest, VGPRDivisor - 1,
                     VGPRDivisor);
    if (Word.consume_front(".amdhsa_"))
      return is_contained(Needed, Word) ? Line.str() : "";
    if (Code.empty() || Code.starts_with(".") || Code.ends_with(":") ||
        Word.ends_with(":") || Rest.starts_with("="))
      return Line.str();
    // Emit data instead, so that each function keeps its own address.
    StringRef Symbol = symbolIn(Code);
    return Symbol.empty() ? ".long 0" : ".quad " + Symbol.str();
  });
}
