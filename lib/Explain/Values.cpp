#include "Explain/Values.h"

using namespace llvm;
using namespace occ;

using FoundList = Tracer::FoundList;

static bool isFloat(NumberType Type) { return Type > NumberType::Integer; }

/// Whether \p Slot is one half of a pair among \p Operands.
static bool isPaired(ArrayRef<unsigned> Operands, unsigned Slot) {
  return is_contained(Operands, Slot + 1) || is_contained(Operands, Slot - 1);
}

static bool passesOnAddress(const Step &S) {
  if (isFloat(S.Takes) || isFloat(S.Makes))
    return false;
  // A cast between address spaces compares the pointer with null.
  if (S.Op == Operation::Compare)
    return S.Reads.size() == 2 && isPaired(S.Reads, S.Reads[0]);
  return S.Op == Operation::Add || S.Op == Operation::Select ||
         S.Op == Operation::Arithmetic;
}

FoundList ValueReader::usesOfResults(unsigned Index) const {
  FoundList Uses;
  for (unsigned Slot : R.Steps[Index].Writes)
    append_range(Uses, Trace.usesOfResult(Index, Slot));
  return Uses;
}

/// The first of \p Uses with a known place, or null. If none has one, looks at
/// the uses of the nearest use's result, up to \p Depth times.
const Step *ValueReader::firstPlace(const FoundList &Uses,
                                    unsigned Depth) const {
  for (const Tracer::Found &Use : Uses)
    if (hasPlace(Use.Step))
      return &R.Steps[Use.Step];
  return Uses.empty() || Depth == 0
             ? nullptr
             : firstPlace(usesOfResults(Uses.front().Step), Depth - 1);
}

NumberType ValueReader::typeIn(const FoundList &Uses, unsigned Depth) const {
  NumberType Type = NumberType::Unknown;
  for (const Tracer::Found &Use : Uses) {
    const Step &S = R.Steps[Use.Step];
    NumberType Here = S.Takes;
    if (S.Op == Operation::Select && Depth)
      Here = typeIn(usesOfResults(Use.Step), Depth - 1);
    // An instruction on doubles can take an integer too, such as an exponent.
    else if (Here == NumberType::Double && !isPaired(S.Reads, Use.Slot))
      Here = NumberType::Integer;
    // Prefer the widest float, as a division tests half of a double as a float.
    Type = std::max(Type, Here);
  }
  return Type;
}

void ValueReader::Addressing::add(const Addressing &Other) {
  if (!IsAddress)
    *this = Other;
  else if (Other.IsAddress && Other.Name != Name)
    Name.reset();
}

ValueReader::Addressing ValueReader::addressing(const FoundList &Uses,
                                                unsigned Depth) {
  Addressing Result;
  for (const Tracer::Found &Use : Uses) {
    const Step &S = R.Steps[Use.Step];
    if (is_contained(S.AddressReads, Use.Slot)) {
      Result.add({true, S.Name});
    } else if (Depth && passesOnAddress(S)) {
      // The new, empty entry stops the recursion if the uses form a cycle.
      if (OfResult.try_emplace(Use.Step).second) {
        Addressing Further = addressing(usesOfResults(Use.Step), Depth - 1);
        OfResult[Use.Step] = Further;
      }
      Result.add(OfResult[Use.Step]);
    }
  }
  return Result;
}

/// The width in registers of the address that the value is part of, or else 0.
unsigned ValueReader::addressWidth(const FoundList &Uses) const {
  for (const Tracer::Found &Use : Uses)
    if (ArrayRef<unsigned> Parts = R.Steps[Use.Step].AddressReads;
        is_contained(Parts, Use.Slot)) {
      size_t Alike = count_if(Parts, [&](unsigned Slot) {
        return R.isVector(Slot) == R.isVector(Use.Slot);
      });
      return Alike <= 2 ? Alike : 0;
    }
  return 0;
}

/// Whether the value is a loop counter: an addition to its own previous result.
bool ValueReader::isCounter(const FoundList &Definitions) const {
  return any_of(Definitions, [&](const Tracer::Found &Made) {
    const Step &S = R.Steps[Made.Step];
    return S.Op == Operation::Add && any_of(S.Reads, [&](unsigned Slot) {
             return any_of(Trace.definitions(Made.Step, Slot),
                           [&](const Tracer::Found &Earlier) {
                             return Earlier.Step == Made.Step;
                           });
           });
  });
}

/// Whether the value is only compared with counters.
bool ValueReader::isLimit(const FoundList &Uses) const {
  return !Uses.empty() && all_of(Uses, [&](const Tracer::Found &Use) {
    const Step &S = R.Steps[Use.Step];
    return S.Op == Operation::Compare && any_of(S.Reads, [&](unsigned Slot) {
             return isCounter(Trace.definitions(Use.Step, Slot));
           });
  });
}

/// Whether the value is the final result of its statement. It is not if the
/// statement computes further with it, except in a loop's next iteration.
bool ValueReader::isAssigned(const Tracer::Found &Made) const {
  const SourceLine &Line = R.Places[R.Steps[Made.Step].Place].Where;
  return none_of(
      Trace.usesOfResult(Made.Step, Made.Slot), [&](const Tracer::Found &Use) {
        const Step &S = R.Steps[Use.Step];
        bool IsNextRound = Use.Step <= Made.Step;
        return !S.Place || (R.Places[S.Place].Where == Line &&
                            S.Op != Operation::Store && !IsNextRound);
      });
}

void ValueReader::classify(LiveValue &Value, const Step *Maker,
                           const FoundList &Definitions,
                           const FoundList &Uses) {
  constexpr unsigned ThroughSelects = 2, ThroughArithmetic = 12;
  ValueGroup &What = Value.What;
  auto IsMadeBy = [&](Operation Op) { return Maker && Maker->Op == Op; };
  auto IsUsedBy = [&](Operation Op) {
    return any_of(Uses, [&](auto &Use) { return R.Steps[Use.Step].Op == Op; });
  };
  NumberType Type = typeIn(Uses, ThroughSelects);
  if (Maker)
    Type = std::max(Type, Maker->Makes);
  Addressing Use =
      isFloat(Type) ? Addressing() : addressing(Uses, ThroughArithmetic);
  unsigned Width = addressWidth(Uses);

  if (IsMadeBy(Operation::HelperCall)) {
    What.Kind = ValueKind::Helper;
  } else if (Maker && Maker->LoadsDescriptor) {
    What.Kind = ValueKind::Descriptor;
  } else if (IsMadeBy(Operation::Constant)) {
    What.Kind = ValueKind::Constant;
  } else if (IsMadeBy(Operation::Mask) || IsMadeBy(Operation::Compare) ||
             IsUsedBy(Operation::Mask)) {
    What.Kind = ValueKind::Mask;
  } else if (!isFloat(Type) && !Width &&
             (isCounter(Definitions)
                  ? !Use.IsAddress || IsUsedBy(Operation::Compare)
                  : isLimit(Uses))) {
    What.Kind = ValueKind::Loop;
  } else if (Use.IsAddress) {
    What.Kind = ValueKind::Address;
    What.PointsInto = R.Names[Use.Name.value_or(0)];
    Value.Width = Width == 2 ? 2 : 0;
  } else if (Type != NumberType::Unknown || IsMadeBy(Operation::Load) ||
             IsUsedBy(Operation::Store)) {
    What.Kind = ValueKind::Data;
    What.Type = Type;
    Value.Width = Type == NumberType::Double ? 2 : Type == NumberType::Float;
  }
}

LiveValue ValueReader::valueIn(unsigned At, unsigned Slot) {
  constexpr unsigned StepsWithoutLine = 8;
  FoundList Definitions = Trace.definitions(At, Slot);
  FoundList Uses = Trace.uses(At, Slot);
  // Rank constants last, so that a sum belongs to the line that adds to it and
  // not to the line that clears it.
  auto Rank = [&](const Tracer::Found &Made) {
    return std::pair(R.Steps[Made.Step].Op == Operation::Constant,
                     !hasPlace(Made.Step));
  };
  const Tracer::Found *Made =
      std::min_element(Definitions.begin(), Definitions.end(),
                       [&](auto &A, auto &B) { return Rank(A) < Rank(B); });
  const Step *Maker = Definitions.empty() ? nullptr : &R.Steps[Made->Step];

  LiveValue Value;
  Value.What.Registers = 1;
  // Place a value by its use if it has no line, as after hoisting from a loop.
  // Do so for all constants, since a binary gives hoisted code a wrong line.
  Value.ByUse =
      !Maker || !hasPlace(Made->Step) || Maker->Op == Operation::Constant;
  Value.Origin = Value.ByUse ? firstPlace(Uses, StepsWithoutLine) : Maker;
  for (const Tracer::Found &Use : Uses)
    if (hasPlace(Use.Step))
      Value.LastUse = std::max(Value.LastUse, &R.Steps[Use.Step], std::less());
  if (!Value.LastUse)
    Value.LastUse = firstPlace(Uses, 1);
  // Code merged from several lines has no line, so fall back to the loop's end.
  for (const Tracer::Found &Use : Uses)
    if (std::optional<unsigned> End = R.Blocks[R.blockOf(Use.Step)].LoopEnd;
        End && !Value.Origin) {
      Value.Origin = &R.Steps[*End];
      Value.ByLoop = true;
    }
  classify(Value, Maker, Definitions, Uses);
  if (!Maker)
    return Value;

  ValueGroup &What = Value.What;
  What.Variable = R.Names[Made->Name];
  if (all_of(Definitions, [&](const Tracer::Found &Other) {
        const Step &S = R.Steps[Other.Step];
        return S.Op == Operation::Load && S.Name == Maker->Name;
      }))
    What.LoadedFrom = R.Names[Maker->Name];
  if (const Assignment &Target = R.Places[Maker->Place].Assigns;
      !Target.Variable.empty() && What.Variable.empty() &&
      What.Kind == ValueKind::Data &&
      Target.IsLoad == (Maker->Op == Operation::Load) && isAssigned(*Made))
    What.Variable = Target.Variable;
  return Value;
}
