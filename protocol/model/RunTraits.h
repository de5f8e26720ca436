#pragma once

#include "protocol/model/Producer.h"

namespace walkerscope {

/// What holds for a run because of what produced it. Ask this, and not which producer it was.
struct RunTraits {
    /// Its values and events lead to lines of a mod, and a changed mod can be run in its place.
    bool hasSource = false;
    /// Its names and texts were written by a user's code, and may be private.
    bool hasUsersText = true;
    /// Its players are people, and were not made up by a scenario.
    bool hasRealPlayers = true;
    /// Its verdict depends on the order of the events of all machines, so threads cannot share the machines.
    bool isJudgedInOrder = false;
};

inline RunTraits traitsOf(const Header& header)
{
    switch (producerOf(header)) {
    case Producer::Simulation: return {.hasUsersText = false, .hasRealPlayers = false};
    case Producer::Scripts: return {.hasSource = true, .hasRealPlayers = false, .isJudgedInOrder = true};
    default: return {};
    }
}

} // namespace walkerscope
