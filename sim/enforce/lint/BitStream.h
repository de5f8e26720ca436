#pragma once

#include "sim/enforce/names/Bindings.h"

namespace walkerscope::enforce {

/// One step of what RplSave writes, or RplLoad reads.
struct BitStep {
    enum Kind {
        Value,
        Loop,
        Branch,
        Inherited, ///< A call of the base class's method.
        Unsure,    ///< Nothing is known from here on: the stream is handed on, or the function may end.
    };

    Kind kind = Unsure;
    const Expression* call = nullptr; ///< For a Value or an Inherited.
    std::string coding{};             ///< Like "Int", and empty for plain bits.
    std::optional<int> bits{};        ///< The number of plain bits, if it is known.
    std::vector<BitStep> steps{};     ///< Of a loop, or of a branch's two sides with an Unsure between them.
};

/// The steps of a function whose first parameter is the stream. A `return false` is a failure, and ends nothing that
/// counts.
std::vector<BitStep> bitStepsOf(const Bindings& bindings);

} // namespace walkerscope::enforce
