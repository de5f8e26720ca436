#include "recordings/import/merge/OutputQueue.h"

namespace walkerscope::logs {
namespace {

/// Enough that waking the other thread costs little.
constexpr std::size_t loadOfBatch = 384;
/// Enough to cover the encoding of several machines' chunks in a row.
constexpr std::size_t mostQueuedLoad = 3000;

void prefetchFollowers(std::span<const OutputQueue::Item> items)
{
    std::size_t index = 0;
    for (const auto step : {prefetchWatches, prefetchEntities, prefetchOwnParts<Frame>}) {
        if (const auto* made = ++index < items.size() ? std::get_if<OutputQueue::MissionFrame>(&items[index]) : nullptr)
            step(*made->logged.frame);
    }
}

} // namespace

OutputQueue::OutputQueue(Consumer consume, FramePool& pool, int threads) : m_consume(std::move(consume)), m_pool(pool)
{
    if (threads > 1)
        m_thread = std::thread([this] { consumeAll(); });
}

OutputQueue::~OutputQueue()
{
    if (!m_thread.joinable())
        return;
    {
        const std::scoped_lock lock(m_mutex);
        m_stops = true;
    }
    m_changed.notify_all();
    m_thread.join();
}

void OutputQueue::push(Item item)
{
    if (!m_thread.joinable()) {
        m_consume(item);
        recycle(item);
        return;
    }
    ++m_open.load;
    if (const auto* made = std::get_if<MissionFrame>(&item)) {
        const Frame& frame = *made->logged.frame;
        m_open.load += frame.entities.size() + frame.events.size() + frame.shapes.size();
    }
    m_open.items.push_back(std::move(item));
    // A batch that is over the limit by itself still overlaps with the making of the next.
    if (m_open.load >= loadOfBatch)
        handOver(std::max(mostQueuedLoad, m_open.load));
}

void OutputQueue::recycle(Item& item)
{
    if (auto* made = std::get_if<MissionFrame>(&item))
        m_pool.give(std::move(made->logged.frame));
}

void OutputQueue::handOver(std::size_t load)
{
    if (!m_thread.joinable())
        return;
    std::unique_lock lock(m_mutex);
    m_load += m_open.load;
    m_waiting.push_back(std::exchange(m_open, {}));
    m_changed.notify_all();
    m_changed.wait(lock, [&] { return m_load <= load || m_failure; });
    if (m_failure)
        std::rethrow_exception(m_failure);
    std::vector<Batch> consumed = std::exchange(m_consumed, {});
    lock.unlock();
    for (Batch& batch : consumed) {
        for (Item& item : batch.items)
            recycle(item);
    }
}

void OutputQueue::consumeAll()
{
    std::unique_lock lock(m_mutex);
    while (!m_failure) {
        m_changed.wait(lock, [this] { return m_stops || !m_waiting.empty(); });
        if (m_stops)
            return;
        Batch batch = std::move(m_waiting.front());
        m_waiting.pop_front();
        lock.unlock();
        std::exception_ptr failure;
        try {
            for (std::span<const Item> rest = batch.items; !rest.empty(); rest = rest.subspan(1)) {
                prefetchFollowers(rest);
                m_consume(rest.front());
            }
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        m_failure = failure;
        m_load -= batch.load;
        m_consumed.push_back(std::move(batch));
        m_changed.notify_all();
    }
}

} // namespace walkerscope::logs
