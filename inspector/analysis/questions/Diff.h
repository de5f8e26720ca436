#pragma once

#include "recordings/store/Progress.h"
#include "recordings/store/Recording.h"

namespace walkerscope::analysis {

/// One place at which two recordings differ. Besides fields and watches, `field` can be "frame", "walker" or
/// "entity" (only one of them has it), "kind", "parent", "events", "shapes", "projectiles" or "beams".
struct Difference {
    Tick tick = 0;
    std::string machine;
    std::string entity;
    std::string field;
    std::optional<Value> a; ///< None for unknown.
    std::optional<Value> b;
};

/// All the differences in one field.
struct FieldDifferences {
    Difference first;
    std::uint64_t count = 0; ///< Of ticks, machines and entities.
    double largest = 0;      ///< Between two numbers.
};

struct DiffOptions {
    double tolerance = 0; ///< Floats that are at most this far apart count as equal.
    TickRange ticks = allTicks;
    bool firstOnly = false;
    std::vector<std::string> ignored; ///< Fields, watches, their groups, and values of events.
    /// If given, the second recording's ticks are so many later than the first's, and only what both have is compared.
    std::optional<Tick> shift{};
};

/// By their first difference. Machines, entities and fields are matched by name, and values hold between frames. What a
/// gap or a lost record hides from either recording is not compared, nor is where a record stood in its log.
std::vector<FieldDifferences> diff(const Recording& a, const Recording& b, const DiffOptions& options = {},
                                   const Progress& progress = {});

/// The shift that puts the first event of that kind at the same tick in both: the server's, or else any machine's.
/// Throws Error if one of them has none.
Tick shiftToAlign(const Recording& a, const Recording& b, const std::string& eventKind);

/// What DiffOptions::ignored can name in the recording.
std::vector<std::string> comparedNames(const Recording& recording);

/// "tick 61, c1, atlas: ammo is 1 against 0"
std::string describe(const Difference& difference);

} // namespace walkerscope::analysis
