#include "recordings/Capture.h"

namespace walkerscope {
namespace {

using namespace std::chrono_literals;

/// Short of two seconds by enough for a slow poll, so that a crash never costs more than two.
constexpr auto longestOpen = 1500ms;
constexpr auto longestLull = 5s; ///< Within one spell of losses.
constexpr std::size_t mostNotices = 20;

} // namespace

Capture::Capture(std::unique_ptr<Feed> feed, Namer namer, std::optional<Tick> tickLimit)
    : m_feed(std::move(feed)), m_namer(std::move(namer)), m_tickLimit(tickLimit), m_origins(m_feed->states().size())
{
}

bool Capture::poll(std::chrono::milliseconds patience)
{
    bool added = false;
    auto origin = m_origins.begin();
    for (std::vector<Feed::Delivery>& deliveries : m_feed->receive(patience)) {
        for (Feed::Delivery& delivery : deliveries) {
            added = true;
            if (auto* frame = std::get_if<Frame>(&delivery)) {
                take(*origin, std::move(*frame));
            } else if (const auto* header = std::get_if<Header>(&delivery)) {
                begin(*origin, *header);
            } else if (const auto* stated = std::get_if<StatedGap>(&delivery)) {
                take(*stated);
            } else if (std::holds_alternative<FramesLost>(delivery)) {
                origin->lossPending = true;
                noticeLoss();
            } else if (const auto* rejected = std::get_if<Rejected>(&delivery)) {
                reject(rejected->reason);
            } else {
                m_notices.push_back(std::get<Refusal>(delivery).reason);
            }
        }
        ++origin;
    }
    m_notices.resize(std::min(m_notices.size(), mostNotices));
    if (m_writer && !m_finished)
        m_writer->sealBegunBefore(Writer::Clock::now() - longestOpen);
    return added;
}

void Capture::begin(Origin& origin, const Header& header)
{
    // The first header of each further origin joins the recording; one from an origin that is in it is a new run.
    if (!m_writer || m_finished || origin.hasHeader || !origin.machines.empty()) {
        finish();
        m_path = m_namer(header);
        m_writer = std::make_unique<Writer>(createFile(m_path), header);
        m_finished = false;
        m_firstTick.reset();
        std::ranges::fill(m_origins, Origin{});
    }
    origin.hasHeader = true;
    origin.nextTick = header.firstTick;
}

void Capture::take(Origin& origin, Frame frame)
{
    if (!m_writer || m_finished)
        return;
    m_firstTick = m_firstTick.value_or(frame.tick);
    if (m_tickLimit && frame.tick - *m_firstTick >= *m_tickLimit) {
        if (std::exchange(origin.lossPending, false))
            stateLoss(origin, *m_firstTick + *m_tickLimit);
        origin.pastLimit = true;
        return;
    }
    const std::string machine = frame.machine;
    const Seen seen{frame.role, frame.tick};
    try {
        stateLossBefore(origin, frame);
        m_writer->add(std::move(frame));
    } catch (const BadFrame& bad) {
        origin.lossPending = true;
        reject(bad.what());
        return;
    }
    origin.nextTick = std::max(origin.nextTick, seen.lastTick + 1);
    Seen& known = origin.machines.try_emplace(machine, seen).first->second;
    known = {seen.role, std::max(known.lastTick, seen.lastTick)};
}

void Capture::take(const StatedGap& stated)
{
    if (!m_writer || m_finished)
        return;
    try {
        m_writer->addGap(stated.machine, stated.role, stated.gap);
    } catch (const BadFrame& bad) {
        reject(bad.what());
    }
}

/// Once for a spell of losses: a subscriber that is slower than its publisher has many a second.
void Capture::noticeLoss()
{
    const auto now = Writer::Clock::now();
    if (const auto before = std::exchange(m_lastLossAt, now); !before || now - *before > longestLull)
        m_notices.emplace_back("some frames did not arrive; they are recorded as a gap");
}

void Capture::reject(const std::string& reason)
{
    if (m_writer)
        m_writer->countRejected();
    m_notices.push_back("rejected a message: " + reason);
}

void Capture::stateLoss(Origin& origin, Tick tick)
{
    // While a subscriber chases the backlog's tail, one loss follows another before every machine has been seen.
    const bool continued = !origin.lastLoss.empty() && origin.nextTick <= origin.lastLoss.last + 2;
    origin.lastLoss = {continued ? origin.lastLoss.first : origin.nextTick, tick};
    for (auto& [name, seen] : origin.machines) {
        seen.wasSending = seen.lastTick + 2 >= origin.nextTick || (seen.wasSending && continued);
        seen.lossSince = true;
        // At once for those that were sending, since one may have left meanwhile and never send again.
        if (seen.wasSending)
            m_writer->addGap(name, seen.role, {{seen.lastTick + 1, tick - 1}});
    }
}

void Capture::stateLossBefore(Origin& origin, const Frame& frame)
{
    if (std::exchange(origin.lossPending, false))
        stateLoss(origin, frame.tick);
    if (const auto seen = origin.machines.find(frame.machine); seen != origin.machines.end()) {
        if (seen->second.lossSince)
            m_writer->addGap(frame.machine, frame.role, {{seen->second.lastTick + 1, frame.tick - 1}});
    } else if (!origin.lastLoss.empty() && frame.tick <= origin.lastLoss.last + 1) {
        // It is first seen right after a loss, so it may have begun anywhere in it.
        m_writer->addGap(frame.machine, frame.role, {{origin.lastLoss.first, frame.tick - 1}});
    }
}

void Capture::stateLossAtEnd(Origin& origin)
{
    if (origin.lossPending) {
        // What was lost is the rest of the last tick or, if that is whole, the start of the next.
        const bool lastIsWhole = std::ranges::none_of(
            origin.machines, [&](const auto& entry) { return entry.second.lastTick + 2 == origin.nextTick; });
        stateLoss(origin, origin.nextTick + (lastIsWhole ? 1 : 0));
    }
    for (const auto& [name, seen] : origin.machines) {
        if (seen.wasSending)
            m_writer->addGap(name, seen.role,
                             {{seen.lastTick + 1, std::min(origin.lastLoss.last, origin.nextTick - 1)}});
    }
}

void Capture::finish()
{
    if (!m_writer || std::exchange(m_finished, true))
        return;
    for (Origin& origin : m_origins)
        stateLossAtEnd(origin);
    m_writer->finish();
}

LinkState Capture::state() const
{
    const auto states = m_feed->states();
    for (const LinkState worst : {LinkState::Stale, LinkState::Running, LinkState::Paused, LinkState::Connecting}) {
        if (std::ranges::count(states, worst) > 0)
            return worst;
    }
    return LinkState::Ended;
}

std::vector<std::string> Capture::silentOrigins() const
{
    const auto states = m_feed->states();
    const auto names = m_feed->names();
    std::vector<std::string> silent;
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (states[i] == LinkState::Stale || states[i] == LinkState::Connecting)
            silent.push_back(names[i]);
    }
    return silent;
}

bool Capture::done() const
{
    const auto states = m_feed->states();
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (states[i] != LinkState::Ended && !m_origins[i].pastLimit)
            return false;
    }
    return true;
}

} // namespace walkerscope
