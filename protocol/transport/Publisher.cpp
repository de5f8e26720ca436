#include "protocol/transport/Publisher.h"

#include "protocol/base/Error.h"
#include "protocol/base/Path.h"
#include "protocol/transport/Backlog.h"

#include <fmt/format.h>
#include <zmq.hpp>

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

namespace walkerscope {
namespace {

using namespace std::chrono_literals;
using Clock = Network::Clock;

constexpr auto heartbeatInterval = 250ms;
constexpr auto peerTimeout = 10s;
constexpr std::uint64_t largestWindow = 512;
constexpr std::size_t mostPeers = 256;
constexpr std::size_t mostWaitingControls = 1024;

struct Peer {
    std::string runId; ///< The run whose header the peer has been sent.
    std::uint64_t cursor = 0;
    std::uint64_t credit = 0; ///< How many more frames the peer may be sent.
    Clock::time_point lastHeard;
    Clock::time_point lastStatus;
    std::uint64_t stateVersion = 0;
};

/// A snapshot of the run's state, for the socket's thread.
struct RunView {
    std::string runId;
    Backlog::Message header;
    Status status;
    std::uint64_t stateVersion = 0;
};

/// Throws Error if an ipc path holds anything but a socket, because ZeroMQ deletes that file before it binds.
void protectFileAt(const std::string& address)
{
    constexpr std::string_view ipc = "ipc://";
    if (!address.starts_with(ipc) || address == "ipc://*")
        return;
    const std::string path = address.substr(ipc.size());
    std::error_code ignored;
    if (const auto status = std::filesystem::symlink_status(pathFromUtf8(path), ignored);
        exists(status) && !is_socket(status))
        throw Error(fmt::format("cannot bind {}: {} already exists and is not a socket", address, path));
}

} // namespace

class Publisher::Service {
public:
    explicit Service(PublisherOptions options)
        : m_network(std::move(options.network)), m_lingerTime(options.farewell), m_backlog(options.backlogBytes),
          m_socket(m_network.context(), zmq::socket_type::router),
          m_wakeReceiver(m_network.context(), zmq::socket_type::pair),
          m_wakeSender(m_network.context(), zmq::socket_type::pair)
    {
        const std::string wanted = normaliseAddress(options.address);
        m_local = mayTakeControl(wanted, options.allowRemote);
        protectFileAt(wanted);
        m_socket.set(zmq::sockopt::linger, 200);
        m_socket.set(zmq::sockopt::router_mandatory, true);
        m_socket.set(zmq::sockopt::ipv6, wanted.find('[') != std::string::npos);
        m_socket.set(zmq::sockopt::maxmsgsize, static_cast<std::int64_t>(limits::messageBytes));
        try {
            m_socket.bind(wanted);
        } catch (const zmq::error_t& error) {
            throw Error(fmt::format("cannot bind {}: {}", wanted, error.what()));
        }
        m_address = m_socket.get(zmq::sockopt::last_endpoint);
        const std::string wakeAddress = "inproc://bell-of-" + m_address + fmt::format("-{}", fmt::ptr(this));
        m_wakeReceiver.bind(wakeAddress);
        m_wakeSender.set(zmq::sockopt::linger, 0);
        m_wakeSender.connect(wakeAddress);
        m_thread = std::thread([this] { serve(); });
    }

    ~Service()
    {
        m_stopping = true;
        wake();
        m_thread.join();
    }

    const std::string& address() const { return m_address; }

    void beginRun(Header header, RunState state)
    {
        if (header.runId.empty())
            header.stampAsNewRun();
        header.takesControl = header.takesControl && m_local;
        auto message = std::make_shared<const Bytes>(encodeReply(header));
        decodeReply(*message); // Validate here: the caller can fix a bad header, and subscribers cannot.
        change([&] {
            m_run = {header.runId,
                     std::move(message),
                     {state, 0, header.firstTick, m_run.status.speed},
                     m_run.stateVersion + 1};
            m_takesControl = header.takesControl;
            m_backlog.clear();
        });
    }

    void publish(const Frame& frame)
    {
        // Only the caller's thread changes the run, so it may read it unlocked.
        if (!m_run.header)
            throw Error("a frame was published before its run began");
        checkFrame(frame);
        auto message = std::make_shared<const Bytes>(encodeReply(m_run.runId, m_backlog.end(), frame));
        checkLength(message->size(), limits::messageBytes, "bytes in one message");
        change([&] {
            m_backlog.push(std::move(message));
            m_run.status.published = m_backlog.end();
            m_run.status.tick = frame.tick;
        });
    }

    void setState(RunState state, double speed)
    {
        change([&] {
            m_run.status.state = state;
            m_run.status.speed = speed;
            ++m_run.stateVersion;
        });
    }

    std::vector<ControlRequest> takeControl(std::chrono::microseconds timeout)
    {
        std::unique_lock lock(m_mutex);
        if (timeout > 0us)
            m_controlArrived.wait_for(lock, timeout, [this] { return !m_controls.empty(); });
        return std::exchange(m_controls, {});
    }

    void refuse(const std::string& peer, const std::string& reason)
    {
        change([&] { m_refusals.emplace_back(peer, Refusal{reason}); });
    }

private:
    template <typename Change>
    void change(Change apply)
    {
        {
            const std::lock_guard lock(m_mutex);
            apply();
        }
        wake();
    }

    void wake()
    {
        if (!m_wakePending.exchange(true))
            zmq_send(m_wakeSender.handle(), "", 0, ZMQ_DONTWAIT);
    }

    // Everything from here on runs on the socket's thread.

    void serve()
    {
        for (std::optional<Clock::time_point> stopped; !stopped || hasUnsentFrames(*stopped);) {
            try {
                std::array<zmq::pollitem_t, 2> items{
                    {{m_socket, 0, ZMQ_POLLIN, 0}, {m_wakeReceiver, 0, ZMQ_POLLIN, 0}}};
                zmq::poll(items, m_stopping ? 5ms : heartbeatInterval / 2);
                for (zmq::message_t wakeSignal; m_wakeReceiver.recv(wakeSignal, zmq::recv_flags::dontwait);) {
                }
                m_wakePending = false;
                if (m_stopping && !stopped)
                    stopped = m_network.now();
                receiveRequests();
                servePeers();
            } catch (const zmq::error_t& error) {
                if (error.num() != EINTR)
                    return; // Subscribers see a publisher that has gone silent.
            }
        }
    }

    /// Returns true while shutdown should wait for an active subscriber that is behind and would miss the run's end.
    bool hasUnsentFrames(Clock::time_point stopped)
    {
        const std::lock_guard lock(m_mutex);
        const auto now = m_network.now();
        return now - stopped < m_lingerTime && std::ranges::any_of(
                                                   m_peers,
                                                   [&](const auto& entry) {
                                                       return entry.second.cursor < m_backlog.end() &&
                                                              now - entry.second.lastHeard < m_lingerTime;
                                                   });
    }

    void receiveRequests()
    {
        zmq::message_t sender;
        for (int count = 0; count < 1000 && m_socket.recv(sender, zmq::recv_flags::dontwait); ++count) {
            zmq::message_t body;
            for (bool more = sender.more(); more && m_socket.recv(body); more = body.more()) {
            }
            try {
                const Request request = decodeRequest(body.to_string_view());
                if (const auto* subscribe = std::get_if<Subscribe>(&request))
                    renew(sender.to_string(), *subscribe);
                else if (const auto* control = std::get_if<Control>(&request))
                    queueControl({*control, sender.to_string()});
            } catch (const Error& error) {
                const std::lock_guard lock(m_mutex);
                m_refusals.emplace_back(sender.to_string(), Refusal{error.what()});
            }
        }
    }

    void renew(const std::string& identity, const Subscribe& subscribe)
    {
        if (m_peers.size() >= mostPeers && !m_peers.contains(identity))
            throw Error(fmt::format("the publisher already has {} subscribers", mostPeers));
        Peer& peer = m_peers.try_emplace(identity, Peer{subscribe.runId, subscribe.nextSequence}).first->second;
        peer.lastHeard = m_network.now();
        const std::uint64_t window = std::min<std::uint64_t>(subscribe.window, largestWindow);
        const std::uint64_t confirmed = subscribe.runId == peer.runId ? subscribe.nextSequence : 0;
        const std::uint64_t inFlight = peer.cursor - std::min(confirmed, peer.cursor);
        peer.credit = window - std::min(inFlight, window);
    }

    void queueControl(ControlRequest request)
    {
        const std::lock_guard lock(m_mutex);
        if (!m_takesControl)
            throw Error("this publisher does not accept control messages");
        if (m_controls.size() >= mostWaitingControls)
            throw Error("too many control messages are waiting");
        m_controls.push_back(std::move(request));
        m_controlArrived.notify_one();
    }

    void servePeers()
    {
        std::unique_lock lock(m_mutex);
        const RunView run = m_run;
        const auto refusals = std::exchange(m_refusals, {});
        lock.unlock();
        std::erase_if(m_peers,
                      [this](const auto& entry) { return m_network.now() - entry.second.lastHeard > peerTimeout; });
        if (!run.header)
            return;
        for (const auto& [identity, refusal] : refusals)
            send(identity, encodeReply(run.runId, refusal));
        for (auto& [identity, peer] : m_peers)
            servePeer(identity, peer, run);
    }

    void servePeer(const std::string& identity, Peer& peer, const RunView& run)
    {
        if (peer.runId != run.runId) {
            if (!send(identity, *run.header))
                return;
            peer.runId = run.runId;
            peer.cursor = 0;
        }
        for (; peer.credit > 0; --peer.credit) {
            const auto [sequence, message] = frameFrom(peer.cursor, run.runId);
            if (!message || !send(identity, *message))
                break;
            peer.cursor = sequence + 1;
        }
        const bool due =
            peer.stateVersion != run.stateVersion || m_network.now() - peer.lastStatus >= heartbeatInterval;
        if (due && send(identity, encodeReply(run.runId, run.status))) {
            peer.stateVersion = run.stateVersion;
            peer.lastStatus = m_network.now();
        }
    }

    /// Returns the first frame at or after `sequence` that the backlog still holds.
    std::pair<std::uint64_t, Backlog::Message> frameFrom(std::uint64_t sequence, const std::string& runId)
    {
        const std::lock_guard lock(m_mutex);
        sequence = std::max(sequence, m_backlog.oldest());
        const bool held = runId == m_run.runId && sequence < m_backlog.end();
        return {sequence, held ? m_backlog.at(sequence) : nullptr};
    }

    /// Returns false if the peer's queue is full or the peer has disconnected.
    bool send(const std::string& identity, const Bytes& message)
    {
        try {
            return m_socket.send(zmq::buffer(identity), zmq::send_flags::sndmore | zmq::send_flags::dontwait) &&
                   m_socket.send(zmq::buffer(message), zmq::send_flags::dontwait);
        } catch (const zmq::error_t& error) {
            if (error.num() != EHOSTUNREACH)
                throw;
            if (const auto gone = m_peers.find(identity); gone != m_peers.end())
                gone->second.lastHeard = m_network.now() - peerTimeout;
            return false;
        }
    }

    Network m_network;
    std::chrono::milliseconds m_lingerTime;
    std::string m_address;
    bool m_local = false;

    std::mutex m_mutex; ///< Guards the members in this group.
    std::condition_variable m_controlArrived;
    RunView m_run;
    Backlog m_backlog;
    bool m_takesControl = false;
    std::vector<ControlRequest> m_controls;
    std::vector<std::pair<std::string, Refusal>> m_refusals;

    zmq::socket_t m_socket;
    zmq::socket_t m_wakeReceiver; ///< Receives wake-up signals on the socket's thread.
    zmq::socket_t m_wakeSender;   ///< Sends wake-up signals from the caller's thread.
    std::map<std::string, Peer> m_peers;
    std::atomic<bool> m_wakePending = false;
    std::atomic<bool> m_stopping = false;
    std::thread m_thread;
};

Publisher::Publisher(PublisherOptions options) : m_service(std::make_unique<Service>(std::move(options))) {}

Publisher::~Publisher() = default;

const std::string& Publisher::address() const
{
    return m_service->address();
}

void Publisher::beginRun(Header header, RunState state)
{
    m_service->beginRun(std::move(header), state);
}

void Publisher::publish(const Frame& frame)
{
    m_service->publish(frame);
}

void Publisher::setState(RunState state, double speed)
{
    m_service->setState(state, speed);
}

std::vector<ControlRequest> Publisher::takeControl(std::chrono::microseconds timeout)
{
    return m_service->takeControl(timeout);
}

void Publisher::refuse(const ControlRequest& request, const std::string& reason)
{
    m_service->refuse(request.sender, reason);
}

} // namespace walkerscope
