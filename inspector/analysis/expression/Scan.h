#pragma once

#include "inspector/analysis/expression/Evaluator.h"

namespace walkerscope::analysis {

/// What a scan goes over. Of those, it takes the subjects that the expression is for.
struct Scope {
    std::vector<MachineId> machines;
    std::function<bool(EntityId)> takes; ///< Also asked with noEntity, for the machine itself.
    TickRange ticks = allTicks;
    bool onlyWhereItMayHold = false; ///< Skips the chunks whose summaries rule a condition out.
    bool everyTick = false;          ///< Also for an expression that follows the frames.
    /// Each tick of an entity is visited on one machine only: the first of `machines` that has the entity then.
    bool oncePerEntity = false;
};

/// Some ticks of one subject, which rise from one visit to the next.
struct Stride {
    Subject subject;
    Ticks ticks;
    RowMask rows = 0;            ///< Those that reach into the scope's ticks.
    const Node* chunk = nullptr; ///< Where the rows are its frames.
    /// The ticks of the scope for which a row's value holds; perhaps none.
    std::function<TickRange(int row)> spanOf;
};

/// Visits the ticks at which any of the expressions may take another value: the frames, or else every tick.
void scan(Evaluator& evaluator, std::span<const Expression* const> expressions, const Scope& scope,
          const std::function<void(const Stride&)>& visit, const Progress& progress = {});
/// With its values, which are unknown outside the scope's ticks.
void scan(Evaluator& evaluator, const Expression& expression, const Scope& scope,
          const std::function<void(const Stride&, const Batch&)>& visit, const Progress& progress = {});

} // namespace walkerscope::analysis
