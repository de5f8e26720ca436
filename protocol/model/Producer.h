#pragma once

#include "protocol/model/Header.h"

namespace walkerscope {

/// What made a run's frames, which decides how far they can be relied on.
enum class Producer {
    Simulation, ///< It reports every field and every event, on one clock.
    Logs,       ///< A game's logs, imported or followed.
    Game,       ///< A game that publishes its frames itself.
};

// A header has only the producer's name to tell them by. It is written and read here alone.
inline constexpr const char* simulationProducerName = "Walkerscope simulation";
inline constexpr const char* logsProducerName = "game logs";

inline Producer producerOf(const Header& header)
{
    if (header.producer == simulationProducerName)
        return Producer::Simulation;
    return header.producer == logsProducerName ? Producer::Logs : Producer::Game;
}

} // namespace walkerscope
