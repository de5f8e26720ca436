#pragma once

#include "app/hunt/Hunt.h"

namespace walkerscope::hunting {

/// Thrown by a run's Progress when a mod's hunt has used its time. The run then ends with what it has.
struct OutOfTime {};

/// What a hunt does for each seed. Any number of threads may use it at once.
class Search {
public:
    struct Outcome {
        Tick ticks = 0;
        std::vector<FoundBug> found; ///< Each name once. Those that assume something are leads.
        std::optional<analysis::ScriptedRun> scripts{};
        std::vector<analysis::BlindSpot> blindSpots{};
        /// For a mod: each class's statements that have run, and what has blocked others.
        std::map<std::string, std::set<std::string>> reached{};
        std::map<std::string, std::set<std::string>> blockers{};
        bool hasRunAny = false;
    };

    virtual ~Search() = default;

    /// The result before any run.
    virtual HuntResult begin() const = 0;
    /// Throws Cancelled if `progress` does.
    virtual Outcome run(std::uint64_t seed, const Progress& progress) const = 0;
    /// Shrinks the case until `progress` throws Cancelled, and writes its scenario and bundle. It has no files if a
    /// full run does not confirm it.
    virtual FoundBug shrinkAndSave(FoundBug found, const Progress& progress) const = 0;
};

} // namespace walkerscope::hunting
