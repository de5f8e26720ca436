#pragma once

#include "protocol/base/Tick.h"

#include <memory>
#include <set>

namespace walkerscope::sim::scripted {

/// Work that is still to have its effect, each piece by its root: the tick in which its chain of causes began. What
/// began after a value changed cannot be meant to carry that change.
class UnderWay {
public:
    /// The work is under way while a copy of it lives. None may outlive this.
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
