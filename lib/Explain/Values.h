// What a live value is, judged by what makes it and what uses it.

#ifndef OCC_EXPLAIN_VALUES_H
#define OCC_EXPLAIN_VALUES_H

#include "Explain/Tracer.h"

namespace occ {

/// The content of one register.
struct LiveValue {
  /// The step that gives it its place; null if there is none.
  const Step *Origin = nullptr;
  /// Whether that step uses the value, and does not make it.
  bool ByUse = false;
  /// Whether it only closes the loop in which the value is used.
  bool ByLoop = false;
  /// Without the number of values and the last use.
  ValueGroup What;
  /// How many registers the whole value takes; 0 if that is not known.
  unsigned Width = 0;
  const Step *LastUse = nullptr;
};

class ValueJudge {
  const Routine &R;
  Tracer Trace;

  /// What some uses do with a value, if they make an address of it.
  struct Addressing {
    bool IsAddress = false;
    /// The variable that is accessed; absent if there are several.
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
  explicit ValueJudge(const Routine &R) : R(R), Trace(R) {}

  /// What is in \p Slot before this step.
  LiveValue judge(unsigned Step, unsigned Slot);
};

} // namespace occ

#endif
