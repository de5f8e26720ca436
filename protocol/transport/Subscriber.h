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

/// Frames before the next one have left the publisher's backlog, or were malformed.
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

/// Follows one publisher, from the oldest frame that it still has, and resumes after a stall or a lost connection.
/// For one thread. It does its work inside receive(), which must be called often.
class Subscriber {
public:
    /// Throws Error for a malformed address. Nobody need be listening yet.
    explicit Subscriber(std::string_view address, Network network = {});
    ~Subscriber();

    /// Returns when one of them has something to receive, or after `patience`.
    static void waitForAny(std::span<Subscriber* const> subscribers, std::chrono::milliseconds patience);

    /// What has arrived. Never waits.
    std::vector<Delivery> receive();
    /// False, and nothing is sent, while no publisher is connected.
    bool send(const Control& control);

    /// Ended only when every frame of the run has been delivered.
    LinkState state() const;
    const Status& status() const { return m_status; }
    const std::string& address() const { return m_address; }

private:
    using Clock = std::chrono::steady_clock;

    void connect();
    void renew();
    bool sendIfConnected(std::string_view request);
    void accept(Reply reply, std::vector<Delivery>& deliveries);
    void accept(Refusal refusal, std::vector<Delivery>& deliveries);
    /// Moves on to that frame, and states the loss of those before it.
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
    Clock::duration m_patience; ///< With silence, before it connects anew.
    std::string m_lastRefusal;  ///< While nothing else has been heard since.
    std::size_t m_controlsNotRefused = 0;
};

} // namespace walkerscope
