#pragma once

#include "protocol/model/Messages.h"
#include "protocol/transport/Network.h"

#include <chrono>
#include <span>

namespace zmq {
class socket_t; // NOLINT(readability-identifier-naming)
}

namespace walkerscope {

class ConnectionWatch;

/// Reports that frames before the next one were dropped from the publisher's backlog, or were malformed.
struct FramesLost {
    std::uint64_t count = 0;
};

/// A message that could not be read.
struct Rejected {
    std::string reason;
};

/// A Header starts a new run. Frames come in the publisher's order, each once.
using Delivery = std::variant<Header, Frame, FramesLost, Refusal, Rejected>;

enum class LinkState { Connecting, Running, Paused, Stale, Ended };

/// Receives one publisher's frames, starting at the oldest in its backlog, and resumes after a stall or a lost
/// connection. Use it from one thread only. All work happens in receive(), which must be called often.
class Subscriber {
public:
    /// Throws Error for a malformed address. The publisher does not have to be running yet.
    explicit Subscriber(std::string_view address, Network network = {});
    ~Subscriber();

    /// Waits until one of the subscribers has something to receive, or for `timeout` at most.
    static void waitForAny(std::span<Subscriber* const> subscribers, std::chrono::milliseconds timeout);

    /// Returns everything that has arrived. Never blocks.
    std::vector<Delivery> receive();
    /// Sends a control message. Returns false, and sends nothing, while no publisher is connected.
    bool send(const Control& control);

    /// Returns the link state. It is Ended only when every frame of the run has been delivered.
    LinkState state() const;
    const Status& status() const { return m_status; }
    const std::string& address() const { return m_address; }

private:
    using Clock = Network::Clock;

    void connect();
    void renew();
    bool sendIfConnected(std::string_view request);
    void accept(Reply reply, std::vector<Delivery>& deliveries);
    void accept(Refusal refusal, std::vector<Delivery>& deliveries);
    /// Advances to frame `sequence`, and reports any skipped frames as lost.
    void skipTo(std::uint64_t sequence, std::vector<Delivery>& deliveries);

    Network m_network;
    std::string m_address;
    std::unique_ptr<zmq::socket_t> m_socket;
    std::unique_ptr<ConnectionWatch> m_watch;
    std::string m_runId;
    std::uint64_t m_nextSequence = 0;
    std::uint64_t m_renewedSequence = 0;
    Status m_status;
    Clock::time_point m_lastHeard;
    Clock::time_point m_lastRenewed;
    Clock::time_point m_silentSince;
    Clock::duration m_silenceTimeout; ///< How long to wait in silence before reconnecting.
    std::string m_lastRefusal;        ///< Cleared when any other message arrives.
    std::size_t m_controlsNotRefused = 0;
};

} // namespace walkerscope
