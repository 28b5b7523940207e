#include "Disassembly/HostSteps.h"
#include "Support/Compat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace occ;

/// The stack's made-up address, far above any address in a file.
static constexpr uint64_t TopOfStack = uint64_t(1) << 62;

// The back end's headers are private, so this file matches by name.
struct HostDecoder::Parts {
  std::unique_ptr<TargetMachine> Machine;
  std::unique_ptr<MCContext> Context;
  std::unique_ptr<MCDisassembler> Disassembler;
  struct Register {
    unsigned Widest = 0;
    /// The register's width; 0 if its value is not followed.
    unsigned Bits = 0;
  };
  std::vector<Register> Registers;
  StringMap<unsigned> ByName;

  const MCInstrInfo &info() const { return *Machine->getMCInstrInfo(); }
};

HostDecoder::HostDecoder() : MC(std::make_unique<Parts>()) {}
HostDecoder::~HostDecoder() = default;

static unsigned bitsOf(StringRef Register, bool IsWidest) {
  if (Register.drop_front().starts_with("MM"))
    return Register[0] == 'X'   ? 128
           : Register[0] == 'Y' ? 256
           : Register[0] == 'Z' ? 512
                                : 0;
  if (IsWidest)
    return Register.starts_with("R") ? 64 : 0;
  return Register.starts_with("E") ||
                 (Register.starts_with("R") && Register.ends_with("D"))
             ? 32
             : 0;
}

std::unique_ptr<HostDecoder> HostDecoder::create() {
#ifdef OCC_HAS_X86
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86Disassembler();
#endif
  std::string Unused;
  Triple Host("x86_64-unknown-linux-gnu");
  const Target *T = TargetRegistry::lookupTarget("", Host, Unused);
  if (!T)
    return nullptr;
  std::unique_ptr<HostDecoder> Decoder(new HostDecoder);
  Parts &P = *Decoder->MC;
  P.Machine.reset(
      compat::createTargetMachine(*T, Host, "", "", CodeGenOptLevel::None));
  P.Context = compat::createMCContext(*P.Machine, /*Sources=*/nullptr);
  P.Disassembler.reset(T->createMCDisassembler(
      compat::object(P.Machine->getMCSubtargetInfo()), *P.Context));
  const MCRegisterInfo &Info = compat::object(P.Machine->getMCRegisterInfo());
  P.Registers.resize(Info.getNumRegs());
  for (unsigned R = 1; R < Info.getNumRegs(); ++R) {
    unsigned Widest = R;
    for (unsigned Outer : Info.superregs(R))
      if (Info.isSuperRegister(Widest, Outer) &&
          !StringRef(Info.getName(Outer)).contains('_'))
        Widest = Outer;
    P.Registers[R] = {Widest, bitsOf(Info.getName(R), Widest == R)};
    P.ByName[Info.getName(R)] = R;
  }
  return P.Disassembler ? std::move(Decoder) : nullptr;
}

bool HostDecoder::decode(ArrayRef<uint8_t> Bytes, uint64_t Address,
                         HostStep &Into) const {
  MCInst &I = Into.Instruction;
  uint64_t Size = 0;
  if (MC->Disassembler->getInstruction(I, Size, Bytes, Address, nulls()) !=
          MCDisassembler::Success ||
      !Size)
    return false;
  const MCInstrDesc &About = MC->info().get(I.getOpcode());
  StringRef Name = MC->info().getName(I.getOpcode());
  Into.End = Address + Size;
  Into.Calls = About.isCall();
  Into.Jumps = About.isBranch();
  Into.FallsThrough =
      !About.isReturn() && !Name.starts_with("JMP") && Name != "TRAP";
  Into.DoesNothing =
      Name.starts_with("NOOP") || Name == "INT3" || Name == "XCHG16ar";
  if ((Into.Calls || Into.Jumps) && I.getNumOperands() &&
      I.getOperand(0).isImm())
    Into.Target = Into.End + I.getOperand(0).getImm();
  const auto *First = find_if(About.operands(), [](const MCOperandInfo &O) {
    return O.OperandType == MCOI::OPERAND_MEMORY;
  });
  bool IsLea = Name.starts_with("LEA") && !Name.starts_with("LEAVE");
  if (unsigned At = IsLea ? 1 : First - About.operands().begin();
      At + 5 <= I.getNumOperands() && I.getOperand(At).isReg() &&
      I.getOperand(At + 3).isImm()) {
    Into.Memory = At;
    unsigned Base = I.getOperand(At).getReg();
    if (!Base || Base == MC->ByName.lookup("RIP"))
      Into.FixedAddress = (Base ? Into.End : 0) + I.getOperand(At + 3).getImm();
  }
  return true;
}

HostState HostDecoder::atEntry() const {
  HostState State;
  State.Registers[MC->ByName.lookup("RSP")] = APInt(64, TopOfStack - 8);
  return State;
}

namespace occ {
/// Applies one instruction to a HostState.
class HostEffect {
  using Value = std::optional<APInt>;

  const HostDecoder::Parts &MC;
  const HostStep &S;
  const MCInst &I;
  HostState &State;
  const HostImage &Image;
  const StringRef Name = MC.info().getName(I.getOpcode());
  const unsigned StackPointer = MC.ByName.lookup("RSP");

  static Count countOf(const Value &V) {
    return V ? Count(V->getZExtValue()) : std::nullopt;
  }

  /// \p V is wider than \p Register if the instruction also clears upper bits.
  void set(unsigned Register, Value V) {
    auto [Widest, Bits] = MC.Registers[Register];
    // If RSP becomes unknown, as in an alloca, continue in a fresh stack area.
    if (!V && Widest == StackPointer)
      V = APInt(64, TopOfStack - ((S.End & UINT32_MAX) << 20));
    if (!V || !Bits) {
      State.Registers.erase(Widest);
      return;
    }
    State.Registers[Widest] = Bits <= 64 ? V->zextOrTrunc(Bits).zext(64) : *V;
    if (Bits <= 64)
      Made = {State.Registers[Widest].getZExtValue(), false};
  }

  void store(Count At, unsigned Bits, const Value &V) {
    if (!At)
      State.Stack.clear();
    else if (*At > TopOfStack / 2)
      State.write(*At, Bits / 8, V ? &*V : nullptr);
    if (V && Bits == 64)
      Made = {V->extractBitsAsZExtValue(64, 0), true};
  }

  /// Reads an operand. \p Kind is r, i or m, for register, immediate or memory.
  Value operand(char Kind, unsigned Index, unsigned Bits) const {
    if (Kind == 'm')
      return load(address(), Bits);
    if (Index >= I.getNumOperands())
      return std::nullopt;
    const MCOperand &O = I.getOperand(Index);
    return O.isImm() ? APInt(64, O.getImm()).zextOrTrunc(Bits)
                     : get(O.getReg());
  }

  bool move(StringRef Form, unsigned Bits, unsigned WrittenBits) {
    if (Form.starts_with("m")) {
      store(address(), Bits, operand(Form[1], 5, Bits));
    } else if (Form.size() >= 2) {
      Value V = operand(Form[1], 1, Bits);
      set(I.getOperand(0).getReg(),
          V ? Value(V->zextOrTrunc(Bits).zext(WrittenBits)) : V);
    }
    return Form.size() >= 2;
  }

  bool calculate(StringRef Verb, StringRef Form, unsigned Bits) {
    if (!Form.starts_with("r") || I.getNumOperands() < 2)
      return false;
    Value A = operand('r', 1, Bits);
    Value B = Form.size() > 1 && isAlpha(Form[1]) ? operand(Form[1], 2, Bits)
                                                  : APInt(Bits, 1);
    if (Verb == "XOR" && Form.starts_with("rr") &&
        I.getOperand(1).getReg() == I.getOperand(2).getReg())
      A = B = APInt(Bits, 0);
    if (!A || !B || A->getBitWidth() != B->getBitWidth())
      return false;
    unsigned Shift = B->getZExtValue() % Bits;
    Value Result = StringSwitch<Value>(Verb)
                       .Case("ADD", *A + *B)
                       .Case("INC", *A + *B)
                       .Case("SUB", *A - *B)
                       .Case("DEC", *A - *B)
                       .Case("AND", *A & *B)
                       .Case("OR", *A | *B)
                       .Case("XOR", *A ^ *B)
                       .Case("SHL", A->shl(Shift))
                       .Case("SHR", A->lshr(Shift))
                       .Case("BTS", *A | APInt::getOneBitSet(Bits, Shift))
                       .Default(std::nullopt);
    if (Result)
      set(I.getOperand(0).getReg(), Result);
    return Result.has_value();
  }

  /// An opcode such as MOV64ri32 is a verb, a width and the kinds of operands.
  bool applyInteger() {
    StringRef Verb = Name.take_while(isUpper), Form = Name.substr(Verb.size());
    unsigned Bits = 0;
    if (Form.consumeInteger(10, Bits) || Form.empty() ||
        !is_contained({8U, 16U, 32U, 64U}, Bits))
      return false;
    if (Verb == "MOV")
      return (Form[0] == 'r' || Form[0] == 'm') && !Form.contains('s') &&
             move(Form, Bits, Bits);
    if (Verb == "LEA") {
      Count At = address();
      set(I.getOperand(0).getReg(), At ? Value(APInt(64, *At)) : Value());
      return true;
    }
    Value Top = get(StackPointer);
    if (Verb == "PUSH" && Bits == 64 && Top) {
      Value Pushed = operand(S.Memory ? 'm' : 'r', 0, 64);
      set(StackPointer, *Top - 8);
      store(countOf(*Top - 8), 64, Pushed);
      return true;
    }
    if (Verb == "POP" && Form == "r" && Top) {
      set(StackPointer, *Top + 8);
      set(I.getOperand(0).getReg(), load(countOf(Top), 64));
      return true;
    }
    return calculate(Verb, Form, Bits);
  }

  /// Follows vector moves and zeroing, with which compilers fill structures.
  bool applyVector() {
    StringRef Verb = Name.drop_back(2), Form = Name.take_back(2);
    // An instruction with the V prefix clears the rest of its register.
    bool ClearsAll = Verb.consume_front("V");
    unsigned Index = Form == "mr" ? 5 : 0;
    if (!is_contained({"rr", "rm", "mr"}, Form) ||
        Index >= I.getNumOperands() || !I.getOperand(Index).isReg())
      return false;
    unsigned Own = MC.Registers[I.getOperand(Index).getReg()].Bits;
    unsigned Written = ClearsAll ? 512 : Own;
    auto Starts = [&](ArrayRef<StringRef> Words) {
      return Own > 64 &&
             any_of(Words, [&](StringRef W) { return Verb.starts_with(W); });
    };
    if (Starts({"XORP", "PXOR"}) && Form == "rr" &&
        I.getOperand(1).getReg() == I.getOperand(2).getReg()) {
      set(I.getOperand(0).getReg(), APInt(Written, 0));
      return true;
    }
    if (Starts({"MOVAP", "MOVUP", "MOVDQA", "MOVDQU"}))
      return move(Form, Own, Written);
    if (Starts({"MOVQI2PQI", "MOVPQI2QI", "MOVSD"}) ||
        (Starts({"MOVLP"}) && Form == "mr"))
      return Form != "rr" && move(Form, 64, Written);
    return Starts({"MOVSS", "MOVDI2PDI", "MOVPDI2DI"}) && Form != "rr" &&
           move(Form, 32, Written);
  }

  void forgetWhatIsWritten() {
    constexpr unsigned WidestStore = 512;
    const MCInstrDesc &About = MC.info().get(I.getOpcode());
    if (Name.starts_with("STOS") ||
        is_contained({"MOVSB", "MOVSW", "MOVSL", "MOVSQ"}, Name))
      State.Stack.clear();
    else if (S.Memory && About.mayStore())
      store(address(),
            Name.contains("32m")   ? 32
            : Name.contains("64m") ? 64
                                   : WidestStore,
            std::nullopt);
    for (unsigned Index = 0; Index < About.getNumDefs(); ++Index)
      if (I.getOperand(Index).isReg())
        set(I.getOperand(Index).getReg(), std::nullopt);
    for (unsigned Register : About.implicit_defs())
      set(Register, std::nullopt);
  }

public:
  std::optional<std::pair<uint64_t, bool>> Made;

  HostEffect(const HostDecoder &Decoder, const HostStep &S, HostState &State,
             const HostImage &Image)
      : MC(*Decoder.MC), S(S), I(S.Instruction), State(State), Image(Image) {}

  Value get(unsigned Register) const {
    auto [Widest, Bits] = MC.Registers[Register];
    auto Found = State.Registers.find(Widest);
    if (!Bits || Found == State.Registers.end() ||
        Found->second.getBitWidth() < Bits)
      return std::nullopt;
    return Found->second.trunc(Bits);
  }

  Count address() const {
    if (!S.Memory)
      return std::nullopt;
    auto Part = [&](unsigned Which) {
      unsigned Register = I.getOperand(*S.Memory + Which).getReg();
      return Register ? countOf(get(Register)) : 0;
    };
    Count Base = Part(0), Index = Part(2);
    // Give up if the address has a segment (part 4), as thread-local data has.
    if ((!Base && !S.FixedAddress) || !Index || !Part(4))
      return std::nullopt;
    return *Index * I.getOperand(*S.Memory + 1).getImm() +
           (S.FixedAddress ? *S.FixedAddress
                           : *Base + I.getOperand(*S.Memory + 3).getImm());
  }

  Value load(Count At, unsigned Bits) const {
    if (!At)
      return std::nullopt;
    ArrayRef<uint8_t> Constant = Image.bytesAt(*At, /*OnlyConstant=*/true);
    APInt Result(Bits, 0);
    for (unsigned Offset = 0; Offset < Bits / 8; ++Offset) {
      Count Byte = Offset < Constant.size() ? Constant[Offset]
                                            : State.read(*At + Offset, 1);
      if (!Byte)
        return std::nullopt;
      Result.insertBits(*Byte, 8 * Offset, 8);
    }
    return Result;
  }

  Count calledAddress() const {
    return S.Target ? S.Target : countOf(operand(S.Memory ? 'm' : 'r', 0, 64));
  }

  void apply() {
    if (!S.Jumps && !S.DoesNothing && !applyInteger() && !applyVector())
      forgetWhatIsWritten();
  }
};
} // namespace occ

std::optional<std::pair<uint64_t, bool>>
HostDecoder::apply(const HostStep &S, HostState &State,
                   const HostImage &Image) const {
  HostEffect Effect(*this, S, State, Image);
  Effect.apply();
  return Effect.Made;
}

HostCall HostDecoder::callAt(const HostStep &S, HostState &State,
                             const HostImage &Image) const {
  static constexpr StringLiteral Order[] = {"RDI", "RSI", "RDX",
                                            "RCX", "R8",  "R9"};
  HostEffect Effect(*this, S, State, Image);
  HostCall Call{Effect.calledAddress(), {}};
  if (auto Far = Image.Detours.find(Call.Target.value_or(0));
      Far != Image.Detours.end())
    Call.Target = Far->second;
  for (auto [Argument, Name] : zip_equal(Call.Arguments, Order))
    if (std::optional<APInt> Value = Effect.get(MC->ByName.lookup(Name)))
      Argument = Value->getZExtValue();
  return Call;
}

void HostDecoder::afterCall(HostState &State, bool KeepsStack) const {
  HostState After;
  for (StringRef Kept : {"RSP", "RBP", "RBX", "R12", "R13", "R14", "R15"})
    if (auto Found = State.Registers.find(MC->ByName.lookup(Kept));
        Found != State.Registers.end())
      After.Registers.insert(*Found);
  State.Registers = std::move(After.Registers);
  if (!KeepsStack)
    State.Stack.clear();
}
