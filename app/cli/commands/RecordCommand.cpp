#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "protocol/transport/Address.h"
#include "recordings/capture/Capture.h"

#include <fmt/ranges.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace walkerscope::commands {
namespace {

using namespace std::chrono_literals;

struct RecordOptions : Options {
    std::vector<std::string> addresses;
    Tick ticks = 0;
};

/// Moves an existing recording aside, and creates the new file with the old one's permissions.
void keepOldRecording(const Path& output)
{
    const auto aside = moveRecordingAside(output);
    if (!aside)
        return;
    printMessage(fmt::format("the recording that was in {} is now in {}", output.string(), aside->string()));
    createFile(output)->close();
    std::error_code ignored;
    permissions(output, status(*aside, ignored).permissions(), ignored);
}

/// Returns the file of each run.
std::vector<Path> recordRuns(const RecordOptions& options)
{
    const std::vector<std::string> addresses =
        options.has("ADDRESS") ? options.addresses : std::vector<std::string>{defaultAddress};
    const Path output = options.output;
    const OutputGuard guard = guardFrom(options, {});
    guard.require(output, OutputKind::Recording);
    std::vector<Path> written;
    const auto namer = [&](const Header&) {
        written.push_back(written.empty() ? output : freePath(output, written.size() + 1));
        // The output is checked again, since we may have waited hours for a publisher.
        guard.require(written.back(), OutputKind::Recording);
        if (written.size() == 1)
            keepOldRecording(output);
        else
            printMessage(fmt::format("the publisher began a new run; recording it to {}", written.back().string()));
        return written.back();
    };
    Capture capture(publisherFeed(addresses), namer,
                    options.has("--ticks") ? std::optional(options.ticks) : std::nullopt);

    catchInterrupts();
    const auto start = std::chrono::steady_clock::now();
    for (std::vector<std::string> silent; !capture.done() && !interrupted();) {
        capture.poll(50ms);
        for (const std::string& notice : capture.takeNotices())
            printMessage(notice);
        if (std::chrono::steady_clock::now() - start < 2s)
            continue;
        const auto before = std::exchange(silent, capture.silentOrigins());
        constexpr std::size_t mostNamed = 4;
        const std::size_t named = std::min(silent.size(), mostNamed);
        if (silent.size() > before.size())
            printMessage(fmt::format("no data from {}{}; waiting (Ctrl+C stops)",
                                     fmt::join(std::span(silent).first(named), ", "),
                                     silent.size() > named ? fmt::format(" and {} more", silent.size() - named) : ""));
    }
    capture.finish();
    if (written.empty())
        throw Error(fmt::format("nothing was recorded: no publisher answered at {}", fmt::join(addresses, ", ")));
    return written;
}

Exit capture(const RecordOptions& options)
{
#ifdef __GLIBC__
    // A long run's header is megabytes. With a fixed threshold, each temporary copy of it goes back to the system.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
    const std::vector<Path> written = recordRuns(options);
#ifdef __GLIBC__
    malloc_trim(0); // Releases the frames' memory before the header is read back.
#endif
    Exit status = Exit::Yes;
    for (const Path& path : written) {
        if (is_regular_file(path))
            status = withLosses(status, openDocument(path), path.string());
    }
    return status;
}

} // namespace

void addRecord(CLI::App& program)
{
    CLI::App& command = addCommand(program, "record", "Record publishers until the run ends, N ticks, or Ctrl+C");
    RecordOptions& options = runWith(command, capture);
    addList(command, "ADDRESS", "", options.addresses, fmt::format("Default {}", defaultAddress));
    addOutput(command, options, "FILE", "The recording to write");
    addNumber(command, "--ticks", "N", options.ticks, 1, maxTick, "Stop after this many ticks");
    addForce(command, options);
}

} // namespace walkerscope::commands
