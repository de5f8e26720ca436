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
        std::optional<double> landingSpeed; ///< Once it is down.
    };

    TickRange ticks;
    std::vector<Stretch> phases; ///< On the machine that it was found on.
    std::vector<Track> tracks;   ///< That machine's last.

    /// The ticks of the flight that the machine is in at the tick, or else of its last before. Empty for none.
    static TickRange find(const Recording& recording, MachineId machine, EntityId walker, Tick tick);
    static Flight read(const Recording& recording, MachineId machine, EntityId walker, TickRange ticks);
    /// From what has happened up to the tick.
    Figures figuresAt(Tick tick) const;
};

} // namespace walkerscope::ui
