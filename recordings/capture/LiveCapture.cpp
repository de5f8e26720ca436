#include "recordings/capture/LiveCapture.h"

namespace walkerscope {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostWaitingNotices = 100;
/// Slightly less than one frame of a 60 Hz display.
constexpr auto shortestReportInterval = 14ms;

} // namespace

LiveCapture::LiveCapture(std::unique_ptr<Feed> feed, Capture::Namer namer, std::function<void()> onNews)
    : m_capture(std::move(feed), std::move(namer)), m_onNews(std::move(onNews)), m_thread([this] { run(); })
{
}

LiveCapture::~LiveCapture()
{
    m_stopping = true;
    m_thread.join();
}

LiveCapture::News LiveCapture::takeNews()
{
    const std::lock_guard lock(m_mutex);
    m_newsWaiting = false;
    return std::exchange(m_news, {m_news.path, {}, m_news.state, m_news.speed, m_news.silent});
}

void LiveCapture::send(Control control)
{
    const std::lock_guard lock(m_mutex);
    m_controls.push_back(std::move(control));
}

void LiveCapture::run()
{
    try {
        bool grown = false;
        auto nextReport = Writer::Clock::now();
        while (!m_stopping) {
            sendControls();
            grown = m_capture.poll(grown ? 2ms : 10ms) || grown;
            // A snapshot encodes the open chunks, so they get a tenth of this thread's time at most.
            const auto start = Writer::Clock::now();
            if (start < nextReport)
                continue;
            if (m_capture.done())
                m_capture.finish();
            report(std::exchange(grown, false));
            nextReport =
                start + std::max<Writer::Clock::duration>(shortestReportInterval, (Writer::Clock::now() - start) * 10);
        }
        m_capture.finish();
    } catch (const std::exception& error) {
        {
            const std::lock_guard lock(m_mutex);
            m_news.failure = error.what();
            // takeNews() may be called again after it has returned the failure.
            m_news.state = LinkState::Ended;
            m_news.silent.clear();
        }
        m_onNews();
    }
}

void LiveCapture::sendControls()
{
    std::unique_lock lock(m_mutex);
    const std::vector<Control> controls = std::exchange(m_controls, {});
    lock.unlock();
    const auto sent = std::ranges::count_if(controls, [this](const Control& at) { return m_capture.feed().send(at); });
    if (sent < std::ssize(controls)) {
        lock.lock();
        m_news.notices.emplace_back("the publisher cannot be reached; the command was not sent");
    }
}

void LiveCapture::report(bool grown)
{
    const LinkState state = m_capture.state();
    const double speed = m_capture.feed().speed();
    std::vector<std::string> silent = m_capture.silentOrigins();
    if (silent.size() == m_capture.feed().states().size())
        silent.clear();
    std::unique_lock lock(m_mutex);
    std::ranges::move(m_capture.takeNotices(), std::back_inserter(m_news.notices));
    m_news.notices.resize(std::min(m_news.notices.size(), mostWaitingNotices));
    const bool changed = state != m_news.state || speed != m_news.speed || silent != m_news.silent;
    if (!grown && !changed && m_news.notices.empty())
        return;
    lock.unlock();
    auto index = m_capture.writer() ? std::optional(m_capture.writer()->snapshot()) : std::nullopt;
    lock.lock();
    m_news.path = m_capture.path();
    m_news.index = std::move(index);
    m_news.state = state;
    m_news.speed = speed;
    m_news.silent = std::move(silent);
    if (std::exchange(m_newsWaiting, true))
        return;
    lock.unlock();
    m_onNews();
}

} // namespace walkerscope
