#pragma once

#include "protocol/codec/toml/TomlTable.h"
#include "sim/scripted/world/Bodies.h"

namespace walkerscope::sim::scripted {

/// The kind of entity that has a simulated body.
struct KindWithBody {
    std::string name;
    /// Keys at a scenario's top level, which `describe` reads into the run's header.
    Names keys;
    std::function<void(const TomlTable& root, Header& header)> describe;
    /// Makes one machine's bodies. The header must outlive them. Samples come `sampleTicks` apart.
    std::function<std::unique_ptr<Bodies>(const Header& header, Tick sampleTicks)> makeBodies;
};

} // namespace walkerscope::sim::scripted
