#include "inspector/walker/WalkerExamples.h"

namespace walkerscope::ui {

std::vector<Example> walkerExamples()
{
    return {
        {"Loadout", "field-swap", "A swap in the field", "A refused swap, a heavy module and a late joiner"},
        {"Loadout", "mounts-stale", "The server keeps the old gun", "Its callback never runs"},
        {"Loadout", "loadout-spill", "One swap changes two hardpoints", "An index above 31 spills into the next"},
        {"Loadout", "swap-replayed", "A late joiner replays a swap", "It shows progress for a swap that is over"},
        {"Loadout", "weapon-scan-early", "A laser fires from the feet", "Weapons are scanned before it is mounted"},
        {"Jump", "double-tap", "A double tap", "Hop, thrusters, braking burn and landing"},
        {"Jump", "jump-kind", "Fuel goes, but it only hops", "The counter arrives before the kind"},
        {"Jump", "jump-replayed", "A late joiner replays a jump", "The jump ended long ago"},
        {"Jump", "jump-skipped", "Two jumps play as one", "Both arrive in one snapshot"},
        {"Jump", "hard-landing", "A hard landing", "No damper slows the last metres"},
        {"Jump", "sound-swallowed", "A jet ignites in silence", "Two sounds share one source"},
        {"Collapse", "collapse-side", "It falls left for one player", "The state arrives before the seed"},
        {"Collapse", "collapse-late", "A late joiner replays the fall", "No start time is replicated"},
        {"Collapse", "late-joiners", "One collapse, three joining times", "Before, during and after the explosion"},
        {"Collapse", "explosion-unseen", "Nobody sees the explosion", "It plays only on the server"},
        {"Collapse", "crew-survived", "The gunner survives", "Only the crew of the root entity is killed"},
        {"Collapse", "wreck-skipped", "It stands on with no hull", "A game master's destroy is ignored"},
        {"Shield", "shield-hits", "Rocket, beam and mine", "What gets through, and why"},
        {"Shield", "beam-direction", "A beam hits beyond its range", "Its direction is not of length 1"},
        {"Driving", "tour", "The tour", "Five walkers, two clients and all four systems"},
        {"Driving", "sandbox", "The sandbox", "An hour to drive by hand, with W, A, S and D"},
        {"Driving", "overspeed", "Faster than its top speed", "Nothing limits the speed after a push"},
    };
}

} // namespace walkerscope::ui
