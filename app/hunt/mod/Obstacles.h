#pragma once

// What has kept a trial from the statements that its start should reach.

#include "app/hunt/mod/Trial.h"

namespace walkerscope::hunting {

/// A statement or a method to reach.
struct Goal {
    const enforce::Routine* routine;
    std::uint32_t byte;

    /// As Trial::reached has it.
    const char* address() const;
};

/// A statement that has run, and past which the trial did not get.
struct Obstacle {
    const enforce::Statement* statement = nullptr;
    bool takesTime = false; ///< It is in a frame event, which may only have to go on for longer.
    // What it tests: itself, through locals, or through the methods that it calls.
    std::vector<const enforce::Variable*> members{};
    std::set<std::string_view> names{};
    std::set<std::string> texts{};
    std::set<double> numbers{};
    const enforce::Routine* voider = nullptr; ///< The method whose stop has made unknown what it needs.

    /// Whether the value is one that it compares with, or the next number above.
    bool mentions(const toml::node& value) const;
};

/// The replication statements near the start and in the frame events that it feeds, and a user action's own work. What
/// lies further off has starts of its own.
std::vector<Goal> goalsOf(const sim::survey::ModSurvey& survey, const sim::survey::Start& start);

/// The nearest to the start come first.
std::vector<Obstacle> obstaclesOf(const sim::survey::ModSurvey& survey, const sim::survey::Start& start,
                                  std::span<const Goal> missed, const Trial& trial);

} // namespace walkerscope::hunting
