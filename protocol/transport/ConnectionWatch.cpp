#include "protocol/transport/ConnectionWatch.h"

#include <atomic>
#include <cstring>

namespace walkerscope {

ConnectionWatch::ConnectionWatch(zmq::context_t& context, zmq::socket_t& watched)
    : m_watched(watched), m_events(context, zmq::socket_type::pair)
{
    static std::atomic<std::uint64_t> count;
    const std::string address = "inproc://socket-events-" + std::to_string(++count);
    zmq_socket_monitor(watched.handle(), address.c_str(),
                       ZMQ_EVENT_HANDSHAKE_SUCCEEDED | ZMQ_EVENT_DISCONNECTED | ZMQ_EVENT_CONNECT_RETRIED);
    // A full queue of events would block ZeroMQ's thread.
    m_events.set(zmq::sockopt::rcvhwm, 0);
    m_events.set(zmq::sockopt::linger, 0);
    m_events.connect(address);
}

ConnectionWatch::~ConnectionWatch()
{
    zmq_socket_monitor(m_watched.handle(), nullptr, 0);
}

ConnectionWatch::State ConnectionWatch::state()
{
    // An event is its number, then a part with the peer's address.
    for (zmq::message_t part; zmq_msg_recv(part.handle(), m_events.handle(), ZMQ_DONTWAIT) >= 0;) {
        if (!part.more())
            continue;
        std::uint16_t event = 0;
        std::memcpy(&event, part.data(), sizeof event);
        if (m_state == State::Waiting && event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED)
            m_state = State::Connected;
        else if (m_state == State::Connected && event == ZMQ_EVENT_DISCONNECTED)
            m_state = State::Ended;
        else if (m_state == State::Ended && event == ZMQ_EVENT_CONNECT_RETRIED)
            m_state = State::Lost;
    }
    return m_state;
}

} // namespace walkerscope
