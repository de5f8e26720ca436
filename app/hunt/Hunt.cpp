#include "app/hunt/Hunt.h"

#include "app/hunt/SeedRunner.h"
#include "app/hunt/mod/ModSearch.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace walkerscope {
namespace {

using namespace std::chrono_literals;
using hunting::Search;

// How long the work that is under way may go on after a mod's time limit.
constexpr std::chrono::seconds graceOfRuns = 1s;
constexpr std::chrono::seconds graceOfShrinking = 4s;

/// Shares a hunt's runs among threads. Outcomes are counted in the order of their seeds, whenever they finish, so the
/// first case of each check does not depend on the threads.
class HuntRunner {
public:
    HuntRunner(const HuntPlan& plan, const Search& search, std::chrono::steady_clock::time_point start)
        : m_plan(plan), m_search(search), m_start(start), m_result(search.begin()), m_plannedRuns(m_result.plannedRuns)
    {
    }

    HuntResult run(const HuntListener& listener)
    {
        // A thread that counts a new bug checks for it next, so no bug is left unshrunk at the end.
        onAllThreads([this] { return saveNext(m_result.found, m_nextToSave) || runNext(); }, listener);
        // A later run may turn a lead into a finding, so leads are saved last.
        std::size_t nextLead = 0;
        onAllThreads([&] { return saveNext(m_result.leads, nextLead); }, listener);

        for (std::vector<FoundBug>* list : {&m_result.found, &m_result.leads}) {
            std::erase_if(*list, [](const FoundBug& found) { return found.suspect && found.scenario.empty(); });
            std::ranges::stable_partition(*list, &FoundBug::isHarmful);
        }
        return std::move(m_result);
    }

private:
    /// Repeats the step on each thread until it returns false there.
    void onAllThreads(const std::function<bool()>& step, const HuntListener& listener)
    {
        std::size_t threadsDone = 0;
        const auto work = [&] {
            guarded([&] {
                while (step()) {
                }
            });
            const std::scoped_lock lock(m_mutex);
            ++threadsDone;
            m_changed.notify_one();
        };
        std::vector<std::jthread> threads;
        guarded([&] {
            for (int i = 0; i < m_plan.threads; ++i)
                threads.emplace_back(work);
            std::unique_lock lock(m_mutex);
            while (!m_changed.wait_for(lock, 100ms, [&] { return threadsDone == threads.size(); })) {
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
    }

    void guarded(const std::function<void()>& step)
    try {
        step();
    } catch (...) {
        const std::scoped_lock lock(m_mutex);
        if (!m_failure)
            m_failure = std::current_exception();
        m_stopped = true;
    }

    bool saveNext(std::vector<FoundBug>& list, std::size_t& next)
    {
        std::unique_lock lock(m_mutex);
        if (next == list.size() || m_failure)
            return false;
        const std::size_t index = next++;
        FoundBug found = list[index];
        lock.unlock();
        found = m_search.shrinkAndSave(std::move(found), m_whileShrinking);
        lock.lock();
        found.runs = list[index].runs;
        list[index] = std::move(found);
        return true;
    }

    bool isOutOfTime(std::chrono::seconds grace = 0s) const
    {
        return m_plan.mod && m_plan.mod->timeLimit &&
               std::chrono::steady_clock::now() > m_start + *m_plan.mod->timeLimit + grace;
    }

    bool runNext()
    try {
        if (m_stopped || isOutOfTime())
            return false;
        const std::uint64_t run = m_nextRun++;
        if (run >= m_plannedRuns)
            return false;
        Search::Outcome outcome = m_search.run(m_plan.firstSeed + run, m_whileRunning);
        const std::scoped_lock lock(m_mutex);
        m_waiting.emplace(run, std::move(outcome));
        while (const auto next = m_waiting.extract(m_result.runs))
            count(next.mapped());
        return true;
    } catch (const Cancelled&) {
        return false;
    }

    void count(FoundBug found)
    {
        const std::string name = found.name();
        if (m_plan.mod && m_plan.mod->known.contains(name)) {
            m_result.mod->known.insert(name);
            return;
        }
        const bool isLead = !found.assumes.empty();
        if (isLead && std::ranges::count(m_result.found, name, &FoundBug::name) > 0)
            return;
        if (!isLead)
            std::erase_if(m_result.leads, [&name](const FoundBug& lead) { return lead.name() == name; });
        std::vector<FoundBug>& list = isLead ? m_result.leads : m_result.found;
        found.seed = m_plan.firstSeed + m_result.runs;
        const auto known = std::ranges::find(list, name, &FoundBug::name);
        ++(known == list.end() ? list.emplace_back(std::move(found)) : *known).runs;
    }

    void count(const Search::Outcome& outcome)
    {
        for (const FoundBug& found : outcome.found)
            count(found);
        if (outcome.scripts) {
            (m_result.scripts ? *m_result.scripts : m_result.scripts.emplace()).add(*outcome.scripts);
            m_result.firstStoppedSeed =
                m_result.stoppedRuns == 0 ? m_plan.firstSeed + m_result.runs : m_result.firstStoppedSeed;
            m_result.stoppedRuns += outcome.scripts->stopReason.empty() ? 0 : 1;
        }
        for (const auto& [name, statements] : outcome.reached)
            std::erase_if(m_result.mod->classes[name].missed,
                          [&](const std::string& each) { return statements.contains(each); });
        for (const auto& [name, blockers] : outcome.blockers)
            m_result.mod->classes[name].blockers.insert(blockers.begin(), blockers.end());
        if (outcome.hasRunAny)
            m_result.mod->hasRunAny = true;
        for (const analysis::BlindSpot& spot : outcome.blindSpots)
            m_result.blindSpots.insert(spot.message);
        ++m_result.runs;
        m_result.simulatedSeconds += static_cast<double>(outcome.ticks) / sim::tickRate;
    }

    const HuntPlan& m_plan;
    const Search& m_search;
    const std::chrono::steady_clock::time_point m_start;
    std::atomic<std::uint64_t> m_nextRun = 0;
    std::atomic<bool> m_stopped = false;
    const Progress m_whileRunning{[this](double) {
        if (m_stopped)
            throw Cancelled();
        if (isOutOfTime(graceOfRuns))
            throw hunting::OutOfTime();
    }};
    const Progress m_whileShrinking{[this](double) {
        if (m_stopped || isOutOfTime(graceOfShrinking))
            throw Cancelled();
    }};

    std::mutex m_mutex; ///< Guards all the members below.
    std::condition_variable m_changed;
    HuntResult m_result;
    const std::uint64_t m_plannedRuns;
    std::map<std::uint64_t, Search::Outcome> m_waiting; ///< Outcomes that wait for an earlier run.
    std::size_t m_nextToSave = 0;
    std::exception_ptr m_failure;
};

} // namespace

std::size_t ModReach::statements() const
{
    std::size_t sum = 0;
    for (const auto& [name, reach] : classes)
        sum += reach.statements;
    return sum;
}

std::size_t ModReach::reached() const
{
    std::size_t sum = 0;
    for (const auto& [name, reach] : classes)
        sum += reach.reached();
    return sum;
}

HuntResult hunt(const HuntPlan& plan, const HuntListener& listener)
{
    const auto start = std::chrono::steady_clock::now();
    if (plan.mod)
        return HuntRunner(plan, hunting::ModSearch(plan), start).run(listener);
    return HuntRunner(plan, hunting::SeedRunner(plan), start).run(listener);
}

} // namespace walkerscope
