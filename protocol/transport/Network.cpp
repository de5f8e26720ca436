#include "protocol/transport/Network.h"

#include <zmq.hpp>

namespace walkerscope {

Network::Network() : m_context(std::make_shared<zmq::context_t>()) {}

} // namespace walkerscope
