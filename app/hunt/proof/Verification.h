#pragma once

#include "app/hunt/proof/FixTrial.h"
#include "inspector/analysis/questions/Diff.h"
#include "recordings/bundle/Bundle.h"
#include "recordings/export/Json.h"

namespace walkerscope {

struct VerifyOptions {
    bool fixed = false;                 ///< Ask whether the findings are gone, not whether they come again.
    std::vector<std::string> overrides; ///< KEY=VALUE, as for --set.
    std::uint64_t runs = 200;           ///< Variations to try a fix in.
    int threads = 1;
    Path against; ///< A new recording or bundle in which to judge the fix, in place of a simulation.
    GivenScripts scripts{};
};

/// What came of putting a bundle to the proof.
struct Verification {
    enum class Method {
        Members,  ///< A member was changed or missing, so nothing else was tried.
        Clip,     ///< There is no scenario, so the checks ran on the clip.
        Findings, ///< Simulated by another build than the bundle's, whose frames may differ.
        Frames,   ///< Simulated again; frames and findings were compared.
        Fixed,    ///< Simulated again, to see the findings gone.
        Against,  ///< A new recording was judged, to see them gone.
    };

    struct Unjudged {
        analysis::Finding finding;
        std::string reason;
    };

    Method method = Method::Members;
    bool passed = false;
    std::string build; ///< The one that made the recording.
    TickRange ticks;   ///< Of the clip.
    std::vector<std::string> faults;
    std::vector<std::string> losses; ///< What the recordings lack, each after its file's name.
    std::optional<analysis::Difference> difference;
    std::optional<analysis::Difference> otherBuildDifference{}; ///< Which is no failure.

    std::vector<analysis::Finding> again; ///< As they are found now. For a fix, any that the bundle's checks make.
    std::vector<analysis::Finding> gone;
    std::vector<Unjudged> unjudged;
    std::vector<analysis::Finding> added; ///< Found now, and not in the bundle.

    std::string lackOfScripts{};                    ///< Why nothing was run again.
    bool hasOtherScripts = false;                   ///< Than those that the bundle's run had.
    std::optional<analysis::ScriptedRun> scripts{}; ///< How far they got when they were run again.

    // Of a fix.
    TickRange judgedTicks;
    std::map<std::string, std::uint64_t> judged; ///< How often each of the bundle's checks had its occasion.
    std::optional<FixTrial> variations;          ///< None if they were not tried.
    std::string repeat;                          ///< The command that runs a failed variation again.
};

/// `name` is for messages. Throws Error.
Verification verifyBundle(Bundle bundle, const std::string& name, const VerifyOptions& options,
                          const Progress& progress = {});

std::string toText(const Verification& verification);
Json toJson(const Verification& verification);

} // namespace walkerscope
