#pragma once

#include "protocol/transport/Network.h"

#include <atomic>

namespace walkerscope::test {

/// A clock for the transport that stands still until the test advances it. It must outlive its networks.
class TestClock {
public:
    Network network()
    {
        return Network([this] { return m_now.load(); });
    }
    void advance(Network::Clock::duration time) { m_now = m_now.load() + time; }

private:
    std::atomic<Network::Clock::time_point> m_now{Network::Clock::now()};
};

} // namespace walkerscope::test
