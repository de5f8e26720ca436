#pragma once

#include "recordings/store/Queries.h"

namespace walkerscope::ui {

/// One jump or fall of one walker, as one machine recorded it.
struct Flight {
    struct Figures {
        std::optional<double> apex;
        Tick apexTick = 0;
        Tick airTicks = 0;
        std::optional<double> landingSpeed; ///< Set once the walker has landed.
    };

    TickRange ticks;
    std::vector<SampleOf<float>> heights;
    std::vector<SampleOf<float>> climbRates;

    /// Returns the ticks of the machine's flight at the tick, or else of its last earlier flight. Empty if there is
    /// none. Where the machine has no `jump.phase`, a flight is the few seconds after a jump's event.
    static TickRange find(const Recording& recording, MachineId machine, EntityId walker, Tick tick);
    static Flight read(const Recording& recording, MachineId machine, EntityId walker, TickRange ticks);
    /// Returns the flight's figures, using only the samples up to the tick.
    Figures figuresAt(Tick tick) const;
};

} // namespace walkerscope::ui
