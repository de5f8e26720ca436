#pragma once

#include "tests/benchmarks/Measuring.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <atomic>
#include <csignal>
#include <fstream>
#include <functional>
#include <thread>

namespace walkerscope::bench {

struct Usage {
    double cpuSeconds = 0;
    double peakMib = 0;
};

/// Reports the usage on the large input, and its ratios to that on the small one.
inline void reportGrowth(benchmark::State& state, const Usage& small, const Usage& large)
{
    state.counters["s"] = large.cpuSeconds;
    state.counters["time_ratio"] = large.cpuSeconds / small.cpuSeconds;
    state.counters["MiB"] = large.peakMib;
    state.counters["memory_ratio"] = large.peakMib / small.peakMib;
}

/// Another program. Its output is dropped, and its errors are shown only if it fails.
class Child {
public:
    /// Which exit statuses show that it has ended well.
    enum class Answer { Yes, YesOrNo };

    /// "walkerscope" is the one that was built with this; any other is looked for on the path.
    explicit Child(std::vector<std::string> words, Answer answer = Answer::Yes) : m_answer(answer)
    {
        if (words[0] == "walkerscope")
            words[0] = (std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../bin/walkerscope").string();
        std::vector<char*> pointers(words.size() + 1);
        std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
        posix_spawn_file_actions_t actions{};
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, m_errors.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
        const int failure = posix_spawnp(&m_id, pointers[0], &actions, nullptr, pointers.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        require(failure == 0, "the programs are there");
    }

    /// Waits for it to end well. One that does not end by itself gets Ctrl+C once `isDone`.
    Usage finish(const std::function<bool()>& isDone = {}) const
    {
        // The peak that wait4() gives would count this process's memory from before the exec.
        double peakKib = 0;
        int status = 0;
        rusage used{};
        bool interrupted = false;
        for (; wait4(m_id, &status, WNOHANG, &used) == 0; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
            std::ifstream facts(fmt::format("/proc/{}/status", m_id));
            for (std::string word; facts >> word;) {
                if (word == "VmHWM:")
                    facts >> peakKib;
            }
            if (!interrupted && isDone && isDone())
                interrupted = kill(m_id, SIGINT) == 0;
        }
        const bool endedWell = WIFEXITED(status) && WEXITSTATUS(status) <= (m_answer == Answer::Yes ? 0 : 1);
        if (!endedWell)
            fmt::print(stderr, "{}", readFile(m_errors, std::size_t{1} << 20));
        require(endedWell, "the programs end well");
        const auto secondsOf = [](timeval time) {
            return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
        };
        return {secondsOf(used.ru_utime) + secondsOf(used.ru_stime), peakKib / 1024};
    }

private:
    static inline std::atomic<int> count = 0;

    Answer m_answer;
    pid_t m_id = 0;
    Path m_errors = scratch(fmt::format("errors-{}", ++count));
};

} // namespace walkerscope::bench
