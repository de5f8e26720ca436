#pragma once

#include "app/hunt/mod/Doubts.h"
#include "recordings/store/Progress.h"

#include <mutex>

namespace walkerscope::hunting {

/// A fault, with a draft that shows it.
struct Suspect {
    Draft draft;
    Symptom symptom;
    Appraisal appraisal;
};

/// The answers that each world needs in order to start. They depend on the world alone, so runs can share them.
class StartedWorlds {
public:
    struct Started {
        Draft draft;
        Trial trial;
    };

    explicit StartedWorlds(TrialRunner& trials) : m_trials(trials) {}

    /// The draft without steps for these classes. Any number of threads may call it at once.
    const Started& with(const std::vector<std::string>& classes, const Progress& progress);

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Started> started;
    };

    TrialRunner& m_trials;
    std::mutex m_mutex;
    std::map<std::vector<std::string>, Entry> m_worlds;
};

/// What one run of a mod's hunt has found. It tries one start in several drafts, and varies those that got further.
struct Exploration {
    std::unordered_set<const char*> reached{};
    std::vector<Suspect> suspects{};
    StopReasons blockers{}; ///< Why calls stopped, if statements that the start may reach were not reached.
    Tick ticks = 0;
};

/// The result depends only on the arguments. `start` is null to see what the classes do when left alone. A thorough run
/// tries more, and draws its first values too. If `progress` throws OutOfTime, the result is what there is so far.
Exploration explore(TrialRunner& trials, StartedWorlds& worlds, const sim::survey::Start* start,
                    const std::vector<std::string>& classes, std::uint64_t seed, bool isThorough,
                    const Progress& progress);

/// Takes from the draft the classes and answers that the symptom does not need. If `progress` throws, the draft is the
/// smallest so far.
void shrink(TrialRunner& trials, Draft& draft, const Symptom& symptom, const Progress& progress);

} // namespace walkerscope::hunting
