// Classifies a live value by the instructions that make it and use it.

#ifndef OCC_EXPLAIN_VALUES_H
#define OCC_EXPLAIN_VALUES_H

#include "Explain/Tracer.h"

namespace occ {

/// The content of one register.
struct LiveValue {
  /// The step whose source line the value is listed under; null if none.
  const Step *Origin = nullptr;
  /// Whether Origin was looked for among the value's uses, not its definitions.
  bool ByUse = false;
  /// Whether Origin is merely the end of a loop in which the value is used.
  bool ByLoop = false;
  /// The value's description. What.Values and What.LastUse are left unset.
  ValueGroup What;
  /// How many registers the whole value takes; 0 if that is not known.
  unsigned Width = 0;
  const Step *LastUse = nullptr;
};

class ValueReader {
  const Routine &R;
  Tracer Trace;

  /// Whether a value is used to form an address, and into which variable.
  struct Addressing {
    bool IsAddress = false;
    /// The variable's index in Routine::Names; absent if there are several.
    std::optional<unsigned> Name = 0;

    void add(const Addressing &Other);
  };
  llvm::DenseMap<unsigned, Addressing> OfResult;

  bool hasPlace(unsigned Step) const {
    return R.placeOf(R.Steps[Step]).isKnown();
  }
  Tracer::FoundList usesOfResults(unsigned Step) const;
  const Step *firstPlace(const Tracer::FoundList &Uses, unsigned Depth) const;
  NumberType typeIn(const Tracer::FoundList &Uses, unsigned Depth) const;
  Addressing addressing(const Tracer::FoundList &Uses, unsigned Depth);
  unsigned addressWidth(const Tracer::FoundList &Uses) const;
  bool isCounter(const Tracer::FoundList &Definitions) const;
  bool isLimit(const Tracer::FoundList &Uses) const;
  bool isAssigned(const Tracer::Found &Made) const;
  void classify(LiveValue &Value, const Step *Maker,
                const Tracer::FoundList &Definitions,
                const Tracer::FoundList &Uses);

public:
  explicit ValueReader(const Routine &R) : R(R), Trace(R) {}

  /// Describes the value that \p Slot holds before \p Step.
  LiveValue valueIn(unsigned Step, unsigned Slot);
};

} // namespace occ

#endif
