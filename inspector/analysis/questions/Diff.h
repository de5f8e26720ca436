#pragma once

#include "recordings/store/Progress.h"
#include "recordings/store/Recording.h"

namespace walkerscope::analysis {

/// One difference between two recordings. Besides fields and watches, `field` can be "frame", "walker" or "entity"
/// (only one recording has it), "kind", "parent", "events", "shapes", "projectiles" or "beams".
struct Difference {
    Tick tick = 0;
    std::string machine;
    std::string entity;
    std::string field;
    std::optional<Value> a; ///< Empty if the value is unknown.
    std::optional<Value> b;
};

/// All the differences in one field.
struct FieldDifferences {
    Difference first;
    std::uint64_t count = 0; ///< Counted over all ticks, machines and entities.
    double largest = 0;      ///< The largest difference between two numbers.
};

struct DiffOptions {
    double tolerance = 0; ///< Floats that are at most this far apart count as equal.
    TickRange ticks = allTicks;
    bool firstOnly = false;
    std::vector<std::string> ignored; ///< Fields, watches, their groups, and values of events.
    /// If set, the second recording's ticks are this much later than the first's, and only shared ticks are compared.
    std::optional<Tick> shift{};
};

/// Returns the fields that differ, in the order of their first difference. Machines, entities and fields are matched by
/// name, and values hold between frames. Anything that a gap or a lost record hides in either recording is not
/// compared, nor is a record's position in its log.
std::vector<FieldDifferences> diff(const Recording& a, const Recording& b, const DiffOptions& options = {},
                                   const Progress& progress = {});

/// Returns the shift that aligns the first event of that kind in both recordings: the server's first, or else any
/// machine's. Throws Error if a recording has no such event.
Tick shiftToAlign(const Recording& a, const Recording& b, const std::string& eventKind);

/// Returns the names in the recording that DiffOptions::ignored can use.
std::vector<std::string> comparedNames(const Recording& recording);

/// Returns a text such as "tick 61, c1, atlas: ammo is 1 against 0".
std::string describe(const Difference& difference);

} // namespace walkerscope::analysis
