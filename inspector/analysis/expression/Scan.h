#pragma once

#include "inspector/analysis/expression/Evaluator.h"

namespace walkerscope::analysis {

/// The machines, entities and ticks of a scan. Among them, it visits the subjects that the expression applies to.
struct Scope {
    std::vector<MachineId> machines;
    std::function<bool(EntityId)> takes; ///< Also called with noEntity, for the machine itself.
    TickRange ticks = allTicks;
    bool onlyWhereItMayHold = false; ///< Skips the chunks whose summaries rule a condition out.
    bool everyTick = false;          ///< Visits every tick, even if values change only at frames.
    /// Each tick of an entity is visited on one machine only: the first of `machines` that has the entity then.
    bool oncePerEntity = false;
};

/// A batch of ticks of one subject. The ticks increase from one visit to the next.
struct Stride {
    Subject subject;
    Ticks ticks;
    RowMask rows = 0;            ///< The rows that overlap the scope's ticks.
    const Node* chunk = nullptr; ///< The chunk, if the rows are its frames; else null.
    /// Returns the ticks of the scope for which a row's value holds. The range may be empty.
    std::function<TickRange(int row)> spanOf;
};

/// Visits the ticks at which any of the expressions may change its value: the frames, or else every tick.
void scan(Evaluator& evaluator, std::span<const Expression* const> expressions, const Scope& scope,
          const std::function<void(const Stride&)>& visit, const Progress& progress = {});
/// Scans one expression, and also passes its values to `visit`. They are unknown outside the scope's ticks.
void scan(Evaluator& evaluator, const Expression& expression, const Scope& scope,
          const std::function<void(const Stride&, const Batch&)>& visit, const Progress& progress = {});

} // namespace walkerscope::analysis
