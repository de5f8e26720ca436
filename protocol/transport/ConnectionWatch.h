#pragma once

// Private to the subscriber.

#include <zmq.hpp>

namespace walkerscope {

/// Tracks the first connection of a TCP or IPC socket through ZeroMQ monitor events, the only way to learn its state.
class ConnectionWatch {
public:
    enum class State {
        Waiting,
        Connected,
        /// If this state persists, ZeroMQ has closed the connection permanently, as it does for an oversized message.
        Ended,
        Lost, ///< Closed by the peer or by the network.
    };

    /// The watched socket must outlive this object.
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
