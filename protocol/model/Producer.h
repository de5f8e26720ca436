#pragma once

#include "protocol/model/Header.h"

namespace walkerscope {

/// What made a run's frames, which decides how far they can be relied on.
enum class Producer {
    Simulation, ///< It reports every field and every event, on one clock.
    Scripts,    ///< A simulation of a mod's scripts, which report of a walker only what they choose to.
    Logs,       ///< A game's logs, imported or followed.
    Game,       ///< A game that publishes its frames itself.
};

// A header has only the producer's name to tell them by. It is written and read here alone.
inline constexpr const char* simulationProducerName = "Walkerscope simulation";
inline constexpr const char* scriptsProducerName = "Walkerscope simulation of scripts";
inline constexpr const char* logsProducerName = "game logs";

inline Producer producerOf(const Header& header)
{
    if (header.producer == simulationProducerName)
        return Producer::Simulation;
    if (header.producer == scriptsProducerName)
        return Producer::Scripts;
    return header.producer == logsProducerName ? Producer::Logs : Producer::Game;
}

} // namespace walkerscope
