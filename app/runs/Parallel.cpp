#include "app/runs/Parallel.h"

#include <atomic>
#include <future>

namespace walkerscope {

int coreCount()
{
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

void forEachInParallel(std::size_t count, int threads, const std::function<void(std::size_t, const Progress&)>& work,
                       const Progress& progress)
{
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    std::atomic<bool> stops = false;
    const Progress untilStopped([&stops](double) {
        if (stops)
            throw Cancelled();
    });
    const auto share = [&] {
        try {
            for (std::size_t number = next++; number < count && !stops; number = next++, ++done)
                work(number, untilStopped);
        } catch (const Cancelled&) {
            return;
        } catch (...) {
            stops = true;
            throw;
        }
    };
    std::vector<std::future<void>> workers(std::min<std::size_t>(threads, count));
    try {
        std::ranges::generate(workers, [&share] { return std::async(std::launch::async, share); });
        for (std::future<void>& worker : workers) {
            while (worker.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout)
                progress.report(static_cast<double>(done) / static_cast<double>(count));
            worker.get();
        }
    } catch (...) {
        stops = true;
        throw;
    }
}

} // namespace walkerscope
