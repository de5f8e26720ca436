#include "recordings/store/Parallel.h"

#include <atomic>
#include <future>
#include <numeric>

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
    // Each thread's progress on its item.
    std::vector<std::atomic<double>> shares(std::min<std::size_t>(threads, count));
    const auto share = [&](std::atomic<double>& own) {
        const Progress untilStopped([&](double part) {
            own = part;
            if (stops)
                throw Cancelled();
        });
        try {
            while (!stops) {
                const std::size_t number = next++;
                if (number >= count)
                    break;
                work(number, untilStopped);
                own = 0;
                ++done;
            }
        } catch (const Cancelled&) {
            return;
        } catch (...) {
            stops = true;
            throw;
        }
    };
    std::vector<std::future<void>> workers(shares.size());
    try {
        std::ranges::transform(shares, workers.begin(), [&share](std::atomic<double>& own) {
            return std::async(std::launch::async, share, std::ref(own));
        });
        for (std::future<void>& worker : workers) {
            while (worker.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout)
                progress.report(std::accumulate(shares.begin(), shares.end(), static_cast<double>(done)) /
                                static_cast<double>(count));
            worker.get();
        }
    } catch (...) {
        stops = true;
        throw;
    }
}

} // namespace walkerscope
