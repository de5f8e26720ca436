#pragma once

#include "protocol/base/Tick.h"

#include <memory>
#include <set>

namespace walkerscope::sim::scripted {

/// Tracks pending work, such as timers and messages, by the tick in which each chain of causes began. Work that began
/// after a value changed cannot be meant to carry that change.
class UnderWay {
public:
    /// The work is pending while a copy of its token exists. No token may outlive this object.
    using Token = std::shared_ptr<const void>;

    Token add(Tick root)
    {
        return {this, [this, entry = m_roots.insert(root)](const void*) { m_roots.erase(entry); }};
    }
    bool hasAnyFrom(Tick tickOrEarlier) const { return !m_roots.empty() && *m_roots.begin() <= tickOrEarlier; }

private:
    std::multiset<Tick> m_roots;
};

} // namespace walkerscope::sim::scripted
