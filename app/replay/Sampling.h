#pragma once

#include "protocol/base/Tick.h"

#include <string>
#include <vector>

namespace walkerscope::replay {

/// Which ticks a replay has. Each is one step of the player.
class Sampling {
public:
    struct Limits {
        Tick denseTicks;    ///< This many ticks around the playhead are all kept.
        Tick sparseTicks;   ///< About this many are kept of the rest.
        Tick farStride = 1; ///< Within the dense ticks, what is far from the subject is kept for one in this many.
    };

    Sampling(TickRange clip, Tick playhead, Limits limits);

    const std::vector<Tick>& ticks() const { return m_ticks; }
    bool thinsFar() const { return m_farStride > 1; }
    /// Returns whether what is far from the subject is recorded at the tick.
    bool hasFar(Tick tick) const;
    /// Returns the sentences that say what is left out. `subject` is the entity's name.
    std::vector<std::string> remarks(const std::string& subject) const;

private:
    TickRange m_clip;
    TickRange m_dense;
    Tick m_playhead;
    Tick m_sparseStride = 1;
    Tick m_farStride;
    std::vector<Tick> m_ticks;
};

} // namespace walkerscope::replay
