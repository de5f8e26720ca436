#pragma once

#include "protocol/model/Header.h"

namespace walkerscope {

/// The source of a run's frames, which determines how complete and reliable they are.
enum class Producer {
    Simulation, ///< The built-in simulation. It reports every field and every event, on one clock.
    Scripts,    ///< A simulation of a mod's scripts. The scripts choose what they report about a walker.
    Logs,       ///< A game's logs, imported or followed.
    Game,       ///< A game that publishes its frames itself.
};

// A header identifies its producer only by name. These names are defined and interpreted only here.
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
