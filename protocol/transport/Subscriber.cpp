#include "protocol/transport/Subscriber.h"

#include "protocol/base/Error.h"
#include "protocol/codec/Codec.h"
#include "protocol/transport/Address.h"
#include "protocol/transport/ConnectionWatch.h"

#include <fmt/format.h>
#include <zmq.hpp>

#include <utility>

namespace walkerscope {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t window = 256;
constexpr auto renewalInterval = 250ms;
constexpr auto staleAfter = 1500ms;
constexpr auto initialSilenceTimeout = 3s;

} // namespace

Subscriber::Subscriber(std::string_view address, Network network)
    : m_network(std::move(network)), m_address(normaliseAddress(address)), m_silenceTimeout(initialSilenceTimeout)
{
    connect();
}

Subscriber::~Subscriber() = default;

void Subscriber::connect()
{
    m_watch.reset();
    m_socket = std::make_unique<zmq::socket_t>(m_network.context(), zmq::socket_type::dealer);
    m_watch = std::make_unique<ConnectionWatch>(m_network.context(), *m_socket);
    m_socket->set(zmq::sockopt::linger, 0);
    m_socket->set(zmq::sockopt::ipv6, m_address.find('[') != std::string::npos);
    m_socket->set(zmq::sockopt::maxmsgsize, static_cast<std::int64_t>(limits::messageBytes));
    try {
        m_socket->connect(m_address);
    } catch (const zmq::error_t& error) {
        throw Error(fmt::format("cannot connect to {}: {}", m_address, error.what()));
    }
    m_silentSince = m_network.now();
    m_lastRenewed = {};
}

void Subscriber::waitForAny(std::span<Subscriber* const> subscribers, std::chrono::milliseconds timeout)
{
    std::vector<zmq::pollitem_t> items;
    for (const Subscriber* subscriber : subscribers)
        items.push_back({subscriber->m_socket->handle(), 0, ZMQ_POLLIN, 0});
    // Uses the C API, because a wait that is interrupted by a signal is not an error.
    zmq_poll(items.data(), static_cast<int>(items.size()), timeout.count());
}

std::vector<Delivery> Subscriber::receive()
{
    std::vector<Delivery> deliveries;
    zmq::message_t message;
    const ConnectionWatch::State connection = m_watch->state();
    bool drained = false;
    for (std::uint32_t count = 0; count < window / 4; ++count) {
        drained = zmq_msg_recv(message.handle(), m_socket->handle(), ZMQ_DONTWAIT) < 0;
        if (drained)
            break;
        try {
            accept(decodeReply(message.to_string_view()), deliveries);
        } catch (const BadReply& bad) {
            deliveries.emplace_back(Rejected{bad.what()});
            // Skip the bad frame. Waiting for it would stall the stream, or keep the run from ending.
            if (bad.envelope.runId == m_runId && bad.envelope.sequence >= m_nextSequence)
                skipTo(bad.envelope.sequence + 1, deliveries);
        } catch (const Error& error) {
            deliveries.emplace_back(Rejected{error.what()});
        }
    }
    // Reconnect with a new socket, so that a later publisher gets no commands meant for an earlier one. ZMQ_IMMEDIATE
    // would also do that, but it drops unread messages, such as the last frames of a crashed publisher.
    const auto now = m_network.now();
    const bool silent = now - m_silentSince > m_silenceTimeout;
    if (drained && (silent || connection == ConnectionWatch::State::Lost)) {
        if (connection == ConnectionWatch::State::Ended)
            deliveries.emplace_back(Rejected{fmt::format("it is over the limit of {} bytes", limits::messageBytes)});
        // ZeroMQ delivers only complete messages, so the silence may be a large message on a slow link. Receiving a
        // message does not shorten the timeout again, because the next may be as large.
        if (connection == ConnectionWatch::State::Connected)
            m_silenceTimeout *= 2;
        else if (connection == ConnectionWatch::State::Lost)
            m_silenceTimeout = initialSilenceTimeout;
        connect();
    }
    if (m_nextSequence - m_renewedSequence >= window / 4 || now - m_lastRenewed >= renewalInterval)
        renew();
    return deliveries;
}

void Subscriber::renew()
{
    if (sendIfConnected(encodeRequest(Subscribe{m_runId, m_nextSequence, window}))) {
        m_renewedSequence = m_nextSequence;
        m_lastRenewed = m_network.now();
    }
}

void Subscriber::accept(Reply reply, std::vector<Delivery>& deliveries)
{
    m_silentSince = m_network.now();
    if (auto* refusal = std::get_if<Refusal>(&reply.body)) {
        accept(std::move(*refusal), deliveries);
        return;
    }
    m_lastHeard = m_silentSince;
    m_lastRefusal.clear();
    if (auto* header = std::get_if<Header>(&reply.body); header && reply.runId != m_runId) {
        m_runId = reply.runId;
        m_nextSequence = 0;
        m_renewedSequence = 0;
        m_lastRenewed = {};
        m_status = {};
        deliveries.emplace_back(std::move(*header));
    } else if (reply.runId != m_runId) {
        return;
    } else if (auto* frame = std::get_if<Frame>(&reply.body); frame && reply.sequence >= m_nextSequence) {
        skipTo(reply.sequence, deliveries);
        ++m_nextSequence;
        deliveries.emplace_back(std::move(*frame));
    } else if (const auto* status = std::get_if<Status>(&reply.body)) {
        m_status = *status;
    }
}

/// A publisher with too many subscribers sends no header, and refuses every renewal with the same message.
void Subscriber::accept(Refusal refusal, std::vector<Delivery>& deliveries)
{
    const bool isRepeat = std::exchange(m_lastRefusal, refusal.reason) == refusal.reason;
    if (isRepeat && m_controlsNotRefused == 0)
        return;
    m_controlsNotRefused -= m_controlsNotRefused > 0 ? 1 : 0;
    deliveries.emplace_back(std::move(refusal));
}

void Subscriber::skipTo(std::uint64_t sequence, std::vector<Delivery>& deliveries)
{
    if (sequence > m_nextSequence)
        deliveries.emplace_back(FramesLost{sequence - m_nextSequence});
    m_nextSequence = sequence;
}

bool Subscriber::send(const Control& control)
{
    const bool sent = sendIfConnected(encodeRequest(control));
    m_controlsNotRefused += sent ? 1 : 0;
    return sent;
}

bool Subscriber::sendIfConnected(std::string_view request)
{
    const bool connected = m_address.starts_with("inproc://") || m_watch->state() == ConnectionWatch::State::Connected;
    return connected && zmq_send(m_socket->handle(), request.data(), request.size(), ZMQ_DONTWAIT) >= 0;
}

LinkState Subscriber::state() const
{
    if (m_runId.empty())
        return LinkState::Connecting;
    if (m_status.state == RunState::Ended && m_nextSequence >= m_status.published)
        return LinkState::Ended;
    if (m_network.now() - m_lastHeard > staleAfter)
        return LinkState::Stale;
    return m_status.state == RunState::Paused ? LinkState::Paused : LinkState::Running;
}

} // namespace walkerscope
