#include "protocol/transport/Network.h"

#include <zmq.hpp>

namespace walkerscope {

Network::Network() : Network(Clock::now) {}

Network::Network(std::function<Clock::time_point()> now)
    : m_context(std::make_shared<zmq::context_t>()), m_now(std::move(now))
{
}

} // namespace walkerscope
