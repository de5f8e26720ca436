#pragma once

#include "sim/enforce/names/Body.h"

namespace walkerscope::enforce {

/// One step of what RplSave writes, or RplLoad reads.
struct BitStep {
    enum Kind {
        Value,
        Loop,
        Branch,
        Inherited, ///< A call of the base's.
        Unsure,    ///< Nothing can be told from here on: the stream is handed on, or the function may end.
    };

    Kind kind = Unsure;
    const Expression* call = nullptr; ///< Of a value, or of the base's.
    std::string coding{};             ///< Like "Int", and empty for plain bits.
    std::optional<int> bits{};        ///< How many plain ones, if that is known.
    std::vector<BitStep> steps{};     ///< Of a loop, or of a branch's two sides with an Unsure between them.
};

/// Of a function whose first parameter is the stream. A `return false` is a failure, and ends nothing that counts.
std::vector<BitStep> bitStepsOf(const Body& body);

} // namespace walkerscope::enforce
