#include "recordings/logs/LogImport.h"
#include "recordings/logs/LogPaths.h"
#include "recordings/logs/Merger.h"
#include "recordings/logs/Profile.h"

#include <fmt/format.h>

#include <thread>

namespace walkerscope {
namespace logs {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Tick holdBack = logTickRate / 4;
constexpr auto staleAfter = 3s;
constexpr auto searchInterval = 250ms;
constexpr int recordsAtOnce = 1000;
constexpr std::size_t openingBytes = 256;

/// A log that is only followed once its first record has told whose it is.
class Candidate {
public:
    Candidate(const LogSource& source, Redactor& redactor) : m_look(source, std::nullopt, redactor) {}

    /// Reads on. True once there is a record of a known machine.
    bool ready()
    {
        while ((!m_first || m_first->machine.empty()) && m_look.next(LogEnd::Growing)) {
            m_first = m_first.value_or(m_look.anchor());
            m_first->machine = m_look.anchor().machine;
        }
        return m_first && !m_first->machine.empty();
    }
    bool lacksMachine() { return !ready() && m_first; }
    const Anchor& first() const { return *m_first; }
    const LogFile& look() const { return m_look; }

private:
    LogFile m_look;
    std::optional<Anchor> m_first;
};

struct Follower {
    LogPlace place;
    Path file; ///< Empty until one is followed.
    std::string namedMachine;
    Bytes opening; ///< The file's first bytes, by which to tell that it was written anew.
    std::uint64_t size = 0;
    std::set<Path> seen; ///< Launches that need no further look.
    std::map<Path, Candidate> candidates;
    bool askedForMachine = false;
};

class LogFeed : public Feed {
public:
    explicit LogFeed(const LogOptions& options)
        : m_header(readProfile(options.profile)), m_merger({readOffsets(options.offsets),
                                                            {},
                                                            holdBack,
                                                            [this](Notice notice) { notify(std::move(notice)); },
                                                            [this](LoggedFrame logged) { deliver(std::move(logged)); },
                                                            [this] { m_runBegun = false; }})
    {
        for (LogPlace& place : findPlaces(options.logs))
            m_followers.push_back({std::move(place)});
        for (Follower& follower : m_followers) {
            for (const Path& launch : follower.place.launches())
                follower.seen.insert(launch);
            const Path file = follower.place.file();
            if (!file.empty() && consider(follower, file).lacksMachine())
                throw Error(askForMachine(follower.place.open(file)));
            if (file.empty() || !follower.candidates.at(file).ready())
                notify({fmt::format("{} has no @WK1 records yet; docs/your-game.md shows how a game prints them",
                                    follower.place.path.string())});
        }
    }

    std::vector<std::vector<Delivery>> receive(std::chrono::milliseconds patience) override
    {
        if (m_batches.empty() && !read())
            std::this_thread::sleep_for(std::min<std::chrono::milliseconds>(patience, 20ms));
        if (m_batches.empty())
            return Batch(m_followers.size());
        Batch first = std::move(m_batches.front());
        m_batches.pop_front();
        return first;
    }

    std::vector<LinkState> states() const override
    {
        const LinkState heard = Clock::now() - m_lastHeard > staleAfter ? LinkState::Stale : LinkState::Running;
        return std::vector(m_followers.size(), m_lastHeard == Clock::time_point() ? LinkState::Connecting : heard);
    }

    std::vector<std::string> names() const override
    {
        std::vector<std::string> names(m_followers.size());
        std::ranges::transform(m_followers, names.begin(), [](const Follower& at) { return at.place.path.string(); });
        return names;
    }

    bool send(const Control&) override { return false; }
    double speed() const override { return 1; }

private:
    /// By follower. A header comes first in a batch of its own, so that no frame of the run before can follow it.
    using Batch = std::vector<std::vector<Delivery>>;

    Batch& batch() { return m_batches.empty() ? m_batches.emplace_back(m_followers.size()) : m_batches.back(); }

    void notify(Notice notice)
    {
        if (notice.recordLost)
            batch()[0].emplace_back(Rejected{std::move(notice.text)});
        else
            batch()[0].emplace_back(Refusal{std::move(notice.text)});
    }

    void deliver(LoggedFrame logged)
    {
        if (!std::exchange(m_runBegun, true)) {
            m_header.stampAsNewRun();
            m_header.startedAt = 0; // The log may be from any day.
            m_header.firstTick = logged.frame.tick;
            m_batches.emplace_back(m_followers.size())[0].emplace_back(m_header);
        }
        if (!logged.gapBefore.empty())
            batch()[logged.source].emplace_back(FramesLost{static_cast<std::uint64_t>(logged.gapBefore.length())});
        batch()[logged.source].emplace_back(std::move(logged.frame));
    }

    /// Returns whether there was a record.
    bool read()
    {
        for (std::size_t i = 0; i < m_followers.size(); ++i)
            noticeRewriting(i);
        int count = 0;
        while (count < recordsAtOnce && m_merger.step(LogEnd::Growing))
            ++count;
        if (count > 0)
            m_lastHeard = Clock::now();
        if (count < recordsAtOnce && Clock::now() - m_lastSearch >= searchInterval) {
            m_lastSearch = Clock::now();
            m_merger.settleQuietLogs();
            for (std::size_t i = 0; i < m_followers.size(); ++i)
                searchForLaunch(i);
        }
        return count > 0;
    }

    Candidate& consider(Follower& follower, const Path& file)
    {
        follower.seen.insert(file);
        return follower.candidates.try_emplace(file, follower.place.open(file), m_redactor).first->second;
    }

    /// A shell's redirect writes each launch over the same file.
    void noticeRewriting(std::size_t number)
    {
        Follower& follower = m_followers[number];
        std::error_code error;
        const std::uint64_t size = file_size(follower.file, error);
        if (error || size == follower.size)
            return;
        Bytes opening = openFile(follower.file)->read(0, openingBytes);
        const bool rewritten = size < follower.size || !opening.starts_with(follower.opening);
        follower.size = size;
        follower.opening = std::move(opening);
        if (!rewritten)
            return;
        m_merger.drop(number);
        m_merger.beginRun();
        consider(follower, std::exchange(follower.file, {}));
    }

    void searchForLaunch(std::size_t number)
    {
        Follower& follower = m_followers[number];
        std::vector<Path> files = follower.place.launches();
        if (const Path own = follower.place.file(); files.empty() && !own.empty())
            files.push_back(own);
        for (const Path& file : files) {
            if (!follower.seen.contains(file))
                consider(follower, file);
        }
        for (auto& [file, candidate] : follower.candidates) {
            if (candidate.lacksMachine() && !std::exchange(follower.askedForMachine, true))
                notify({askForMachine(candidate.look().source())});
            if (!candidate.ready())
                continue;
            const auto taken = follower.candidates.extract(Path(file));
            if (belongsTo(follower, taken.key(), taken.mapped().look().namedMachine()))
                follow(number, taken.key(), taken.mapped());
            return;
        }
    }

    /// A server and its clients on one computer may share the folder in which launches appear.
    bool belongsTo(const Follower& follower, const Path& file, const std::string& machine) const
    {
        const auto hasBetterClaim = [&](const Follower& other) {
            std::error_code ignored;
            const bool waitsForIt = !machine.empty() && other.namedMachine == machine && other.seen.contains(file);
            return &other != &follower &&
                   (equivalent(other.file, file, ignored) || (waitsForIt && follower.namedMachine != machine));
        };
        const bool sameRole = follower.namedMachine.empty() || machine.empty() ||
                              (follower.namedMachine == serverName) == (machine == serverName);
        return sameRole && std::ranges::none_of(m_followers, hasBetterClaim);
    }

    void follow(std::size_t number, const Path& file, const Candidate& candidate)
    {
        Follower& follower = m_followers[number];
        if (!follower.file.empty()) {
            m_merger.close(number);
            m_merger.beginRun();
            notify({fmt::format("the game was started again; following {}", file.string())});
        }
        follower.file = file;
        follower.namedMachine = candidate.look().namedMachine();
        follower.opening = candidate.look().source().storage->read(0, openingBytes);
        follower.size = 0;
        m_merger.open(number, std::make_unique<LogFile>(candidate.look().source(), candidate.first(), m_redactor,
                                                        [this](Notice notice) { notify(std::move(notice)); }));
    }

    Header m_header;
    Redactor m_redactor;
    std::vector<Follower> m_followers;
    Merger m_merger;
    std::deque<Batch> m_batches;
    bool m_runBegun = false;
    Clock::time_point m_lastHeard;
    Clock::time_point m_lastSearch;
};

} // namespace
} // namespace logs

std::unique_ptr<Feed> logFeed(const LogOptions& options)
{
    return std::make_unique<logs::LogFeed>(options);
}

} // namespace walkerscope
