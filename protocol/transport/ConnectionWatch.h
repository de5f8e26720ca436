#pragma once

// Private to the subscriber.

#include <zmq.hpp>

namespace walkerscope {

/// Follows the first connection of a TCP or IPC socket through ZeroMQ's events, since nothing else tells how it fares.
class ConnectionWatch {
public:
    enum class State {
        Waiting,
        Connected,
        Ended, ///< If it stays so, ZeroMQ has hung up for good, which is how it meets an oversized message.
        Lost,  ///< By the peer's doing, or the network's.
    };

    /// The socket must outlive it.
    ConnectionWatch(zmq::context_t& context, zmq::socket_t& watched);
    ConnectionWatch(const ConnectionWatch&) = delete;
    ConnectionWatch& operator=(const ConnectionWatch&) = delete;
    ~ConnectionWatch();

    State state();

private:
    zmq::socket_t& m_watched;
    zmq::socket_t m_events;
    State m_state = State::Waiting;
};

} // namespace walkerscope
