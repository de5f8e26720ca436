// A game's logs, and their profile. The input is up to two logs and a profile, parted by form feeds.

#include "protocol/base/Text.h"
#include "protocol/codec/toml/Profile.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/walker/WalkerDescription.h"
#include "recordings/import/LogFile.h"
#include "recordings/import/LogImport.h"
#include "recordings/store/Queries.h"

#include <cstdlib>

using namespace walkerscope;

namespace {

/// A recording for each mission; none if the input is refused.
std::deque<Bytes> importInput(ByteView input)
try {
    auto parts = split(input, '\f');
    parts.resize(3);
    const std::vector<logs::LogSource> sources{{"", "a", "a", storageOf(Bytes(parts[0]))},
                                               {"c2", "b", "b", storageOf(Bytes(parts[1]))}};
    std::deque<Bytes> files;
    logs::importSources(sources, logs::headerFor(parseProfile(parts[2], "profile")), {},
                        [&files](std::size_t, const std::string&) { return sinkInto(files.emplace_back()); });
    return files;
} catch (const Error&) {
    return {};
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    if (walkerscope::KindDescriptions::all().empty())
        walkerscope::KindDescriptions::add("walker", walkerscope::walkerDescription());
    for (const Bytes& file : importInput({reinterpret_cast<const char*>(data), size})) {
        // Whatever was accepted must read back whole, with no frame dropped on the way.
        const Recording recording(storageOf(file), "imported", Recording::Validation::WholeFile);
        const auto events = readEvents(recording, allTicks);
        const auto leadsToItsLine = [](const Event& event) {
            return event.kind == commonEvents.logPlayers || event.values.integer("log.line") > 0;
        };
        if (recording.index().repeatedFrames > 0 || recording.index().damagedBytes > 0 ||
            !std::ranges::all_of(events, leadsToItsLine))
            std::abort();
    }
    return 0;
}
