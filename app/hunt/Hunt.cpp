#include "app/hunt/Hunt.h"

#include "app/hunt/SeedRunner.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace walkerscope {
namespace {

using namespace std::chrono_literals;
using hunting::SeedRunner;

/// Shares a hunt's runs among threads. Outcomes are counted in the order of their seeds, whenever they finish, so the
/// first case of each check does not depend on the threads.
class HuntRunner {
public:
    explicit HuntRunner(const HuntPlan& plan) : m_plan(plan), m_seeds(plan) {}

    HuntResult run(const HuntListener& listener)
    {
        std::vector<std::jthread> threads;
        guarded([&] {
            for (int i = 0; i < m_plan.threads; ++i)
                threads.emplace_back([this] { work(); });
            std::unique_lock lock(m_mutex);
            while (!m_changed.wait_for(lock, 100ms, [&] { return m_threadsDone == threads.size(); })) {
                const HuntResult soFar = m_result;
                lock.unlock();
                if (listener && !listener(soFar))
                    m_stopped = true;
                lock.lock();
            }
        });
        threads.clear();
        if (m_failure)
            std::rethrow_exception(m_failure);
        return std::move(m_result);
    }

private:
    void guarded(const std::function<void()>& step)
    try {
        step();
    } catch (...) {
        const std::scoped_lock lock(m_mutex);
        if (!m_failure)
            m_failure = std::current_exception();
        m_stopped = true;
    }

    /// The loop of one thread. A thread that counts a new bug checks for it next, so no bug is left unshrunk at the
    /// end.
    void work()
    {
        guarded([this] {
            while (shrinkNext() || runNext()) {
            }
        });
        const std::scoped_lock lock(m_mutex);
        ++m_threadsDone;
        m_changed.notify_one();
    }

    bool shrinkNext()
    {
        std::unique_lock lock(m_mutex);
        if (m_nextToShrink == m_result.found.size() || m_failure)
            return false;
        const std::size_t index = m_nextToShrink++;
        FoundBug found = m_result.found[index];
        lock.unlock();
        found = m_seeds.shrinkAndSave(std::move(found), m_untilStopped);
        lock.lock();
        found.runs = m_result.found[index].runs;
        m_result.found[index] = std::move(found);
        return true;
    }

    bool runNext()
    try {
        const std::uint64_t run = m_nextRun++;
        if (run >= m_plan.runs || m_stopped)
            return false;
        SeedRunner::Outcome outcome = m_seeds.run(m_plan.firstSeed + run, m_untilStopped);
        const std::scoped_lock lock(m_mutex);
        m_waiting.emplace(run, std::move(outcome));
        while (const auto next = m_waiting.extract(m_result.runs))
            count(next.mapped());
        return true;
    } catch (const Cancelled&) {
        return false;
    }

    void count(const SeedRunner::Outcome& outcome)
    {
        for (const analysis::Finding& finding : outcome.findings) {
            const auto known = std::ranges::find(m_result.found, hunting::caseOf(finding),
                                                 [](const FoundBug& found) { return hunting::caseOf(found.finding); });
            if (known == m_result.found.end())
                m_result.found.push_back({finding, m_plan.firstSeed + m_result.runs, 1});
            else
                ++known->runs;
        }
        if (outcome.scripts) {
            (m_result.scripts ? *m_result.scripts : m_result.scripts.emplace()).add(*outcome.scripts);
            m_result.firstStoppedSeed =
                m_result.stoppedRuns == 0 ? m_plan.firstSeed + m_result.runs : m_result.firstStoppedSeed;
            m_result.stoppedRuns += outcome.scripts->stopReason.empty() ? 0 : 1;
        }
        for (const analysis::BlindSpot& spot : outcome.blindSpots)
            m_result.blindSpots.insert(spot.message);
        ++m_result.runs;
        m_result.simulatedSeconds += static_cast<double>(outcome.ticks) / sim::tickRate;
    }

    const HuntPlan& m_plan;
    const SeedRunner m_seeds;
    std::atomic<std::uint64_t> m_nextRun = 0;
    std::atomic<bool> m_stopped = false;
    const Progress m_untilStopped{[this](double) {
        if (m_stopped)
            throw Cancelled();
    }};

    std::mutex m_mutex; ///< Guards all the members below.
    std::condition_variable m_changed;
    HuntResult m_result;
    std::map<std::uint64_t, SeedRunner::Outcome> m_waiting; ///< Outcomes that wait for an earlier run.
    std::size_t m_nextToShrink = 0;
    std::size_t m_threadsDone = 0;
    std::exception_ptr m_failure;
};

} // namespace

HuntResult hunt(const HuntPlan& plan, const HuntListener& listener)
{
    return HuntRunner(plan).run(listener);
}

} // namespace walkerscope
