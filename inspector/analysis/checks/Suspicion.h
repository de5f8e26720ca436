#pragma once

#include "inspector/analysis/evidence/lag/ClientLag.h"
#include "recordings/store/Recording.h"

namespace walkerscope::analysis {

/// A difference between a client and the server that lag may yet explain. A check describes it and keeps it up to date,
/// and the Ruling decides whether its finding stands.
struct Suspicion {
    /// A part of the difference in which the copy shows one thing.
    struct Stage {
        enum Nature {
            Late,  ///< The copy shows what the server had until `since`.
            Wrong, ///< From `since`, it shows what the server never had.
        };
        Nature nature = Late;
        Tick since = 0;
        Tick lastSeen = 0;
        Tick uncertainty = 0; ///< By how much the samples may overstate its length.
        /// For a value: when the client took it. Nothing for the value that the copy began with.
        std::optional<Tick> takenAt{};
        bool isFirstValue = false;
    };

    MachineId client = 0; ///< The machine whose lag may explain it.
    EntityId entity = noEntity;
    Sort sort;
    Tick patience = 0;           ///< For how long a change may be overdue and still only be late.
    std::vector<Stage> stages{}; ///< Never empty.
    Tick lastSeen = 0;
    std::optional<Tick> healedAt{};
    std::optional<MachineId> otherClient{}; ///< A second machine whose lag may explain it.
    bool isPredicted = false;
    bool isBehindSnapshot = false;  ///< The copy says that it has applied a snapshot that had the change.
    bool isFarOff = false;          ///< The value is nothing like the server's, so no prediction led to it.
    bool hasServerFollowed = false; ///< It healed when the server took the client's value.
    bool isWithdrawn = false;
    /// If set, the difference is too brief to count by itself, and this many like it are needed.
    std::size_t fewestAlike = 0;
    std::size_t finding = 0; ///< An index into the check's findings.

    /// The difference is still there at the tick, in the same stage.
    void goOn(Tick tick) { lastSeen = stages.back().lastSeen = tick; }
    /// Begins a new stage. Wrong stages that follow each other are one.
    void goOn(const Stage& stage)
    {
        if (stage.nature == Stage::Wrong && stages.back().nature == Stage::Wrong) {
            goOn(stage.lastSeen);
            return;
        }
        // The longest stages decide.
        constexpr std::size_t mostStages = 16;
        if (stages.size() == mostStages)
            stages.erase(std::ranges::min_element(stages, {}, [](const Stage& of) { return of.lastSeen - of.since; }));
        stages.push_back(stage);
        lastSeen = stage.lastSeen;
    }
};

} // namespace walkerscope::analysis
