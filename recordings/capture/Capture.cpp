#include "recordings/capture/Capture.h"

#include "recordings/capture/MissionRouter.h"

namespace walkerscope {
namespace {

using namespace std::chrono_literals;

/// How long a chunk stays open. It leaves room for a slow poll, so that a crash never loses more than two seconds.
constexpr auto longestOpen = 1500ms;
constexpr auto longestPauseInLosses = 5s; ///< Losses closer together than this get one notice.
constexpr std::size_t mostNotices = 20;

} // namespace

Capture::Capture(std::unique_ptr<Feed> feed, Namer namer, std::optional<Tick> tickLimit) : m_feed(std::move(feed))
{
    const auto notify = [this](std::string notice) { m_notices.push_back(std::move(notice)); };
    auto open = [this, namer = std::move(namer), tickLimit, notify](const Header& header) {
        m_path = namer(header);
        return std::make_unique<capturing::RunWriter>(createFile(m_path), header, m_feed->states().size(), tickLimit,
                                                      notify);
    };
    m_missions = std::make_unique<capturing::MissionRouter>(*m_feed, std::move(open), notify);
}

Capture::~Capture() = default;

bool Capture::poll(std::chrono::milliseconds timeout)
{
    bool added = false;
    auto arrived = gatherHeaders(m_feed->receive(timeout));
    for (const std::size_t origin : m_missions->order()) {
        added = added || !arrived[origin].empty();
        for (Feed::Delivery& delivery : arrived[origin])
            take(origin, std::move(delivery));
    }
    added = m_missions->endRound() || added;
    if (m_notices.size() > mostNotices) {
        m_notices[mostNotices - 1] = "and " + std::to_string(m_notices.size() - mostNotices + 1) + " more";
        m_notices.resize(mostNotices);
    }
    if (m_missions->isRunning())
        writer()->sealBegunBefore(Writer::Clock::now() - longestOpen);
    return added;
}

std::vector<std::vector<Feed::Delivery>> Capture::gatherHeaders(std::vector<std::vector<Feed::Delivery>> arrived)
{
    constexpr std::size_t mostHeld = 20'000;
    m_held.resize(arrived.size());
    std::size_t count = 0;
    bool isAnyHeaderMissing = false;
    for (std::size_t origin = 0; origin < arrived.size(); ++origin) {
        for (Feed::Delivery& delivery : arrived[origin]) {
            if (const auto* header = std::get_if<Header>(&delivery); header && arrived.size() > 1) {
                m_headers[origin] = *header;
                m_headers[origin].scenario.clear();
                m_heldSince = m_heldSince.value_or(Writer::Clock::now());
            }
            m_held[origin].push_back(std::move(delivery));
        }
        count += m_held[origin].size();
        isAnyHeaderMissing = isAnyHeaderMissing || (m_feed->isPublisher(origin) && !m_headers.contains(origin));
    }
    if (!m_hasBegun && m_heldSince && isAnyHeaderMissing && count < mostHeld &&
        Writer::Clock::now() < *m_heldSince + m_feed->headerDelay())
        return std::vector<std::vector<Feed::Delivery>>(arrived.size());
    m_hasBegun = m_heldSince.has_value();
    return std::exchange(m_held, {});
}

void Capture::take(std::size_t origin, Feed::Delivery delivery)
{
    if (auto* frame = std::get_if<Frame>(&delivery)) {
        m_missions->take(origin, std::move(*frame));
    } else if (auto* header = std::get_if<Header>(&delivery)) {
        for (const auto& [other, otherHeader] : m_headers) {
            if (other != origin)
                header->completeFrom(otherHeader);
        }
        std::ranges::move(header->declarations.dropFaulty(), std::back_inserter(m_notices));
        m_missions->begin(origin, std::move(*header));
    } else if (auto* stated = std::get_if<StatedGap>(&delivery)) {
        m_missions->take(origin, std::move(*stated));
    } else if (const auto* lost = std::get_if<FramesLost>(&delivery)) {
        m_missions->take(origin, *lost);
        noticeLoss();
    } else if (const auto* rejected = std::get_if<Rejected>(&delivery)) {
        if (writer())
            writer()->countRejected();
        m_notices.push_back("rejected a message: " + rejected->reason);
    } else {
        m_notices.push_back(std::get<Refusal>(delivery).reason);
    }
}

/// Reports a series of losses once: a subscriber that is slower than its publisher has many losses a second.
void Capture::noticeLoss()
{
    const auto now = Writer::Clock::now();
    if (const auto before = std::exchange(m_lastLossAt, now); !before || now - *before > longestPauseInLosses)
        m_notices.emplace_back("some frames did not arrive; they are recorded as a gap");
}

void Capture::finish()
{
    for (std::size_t origin = 0; origin < m_held.size(); ++origin) {
        for (Feed::Delivery& delivery : std::exchange(m_held[origin], {}))
            take(origin, std::move(delivery));
    }
    m_missions->finish();
}

Writer* Capture::writer()
{
    return m_missions->run() ? &m_missions->run()->writer() : nullptr;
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
    const capturing::RunWriter* run = m_missions->run();
    bool limitReached = false;
    for (std::size_t i = 0; run && i < states.size(); ++i)
        limitReached = limitReached || run->isPastLimit(i);
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (states[i] != LinkState::Ended && !(limitReached && (run->isPastLimit(i) || m_missions->leavesOut(i))))
            return false;
    }
    return true;
}

} // namespace walkerscope
