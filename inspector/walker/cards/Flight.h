#pragma once

#include "recordings/store/Queries.h"

namespace walkerscope::ui {

/// One jump or fall of one walker, as each machine recorded it.
struct Flight {
    struct Track {
        MachineId machine;
        std::vector<SampleOf<float>> heights;
        std::vector<SampleOf<float>> climbRates;
    };
    struct Figures {
        std::optional<double> apex;
        Tick airTicks = 0;
        std::optional<double> landingSpeed; ///< Set once the walker has landed.
    };

    TickRange ticks;
    std::vector<Stretch> phases; ///< The phases on the machine that was passed to read().
    std::vector<Track> tracks;   ///< One for each machine; the one passed to read() comes last.

    /// Returns the ticks of the machine's flight at the tick, or else of its last earlier flight. Empty if there is
    /// none.
    static TickRange find(const Recording& recording, MachineId machine, EntityId walker, Tick tick);
    static Flight read(const Recording& recording, MachineId machine, EntityId walker, TickRange ticks);
    /// Returns the flight's figures, using only the samples up to the tick.
    Figures figuresAt(Tick tick) const;
};

} // namespace walkerscope::ui
