#pragma once

#include "app/reports/ReportContent.h"
#include "inspector/model/view/ViewState.h"

namespace walkerscope {

/// All that a replay is made from. It comes from the bundle's own members, after redaction.
struct ReplayRequest {
    const Recording& clip;
    const ReportContent& content;
    const analysis::Verdict& verdict;
    ui::ViewState view;
    std::size_t mostBytes = 0; ///< The room that the rest of the page leaves.
    Progress progress;
};

/// The parts of report.html that have to be drawn, and the player that moves them.
struct Replay {
    std::string instrument;           ///< SVG of the instrument at the playhead; empty if there is none.
    std::string style;                ///< CSS.
    std::string scripts;              ///< The markup of the player and its data.
    std::string scriptHashes;         ///< The sources for script-src in the content security policy.
    std::string licences;             ///< The notices of the libraries in `scripts`, as plain text.
    std::vector<std::string> remarks; ///< Sentences that say what was thinned or left out.
};

/// Makes a replay. Drawing needs Qt's GUI module, which reports and hunts do not link, so their callers supply this.
using ReplayMaker = std::function<Replay(const ReplayRequest&)>;

/// The size that issue trackers accept as an attachment.
inline constexpr std::size_t mostPageBytes = 10'000'000;

/// Returns a self-contained HTML page. `screenshot` is a PNG, or empty. With an empty replay, nothing in it moves.
std::string htmlReport(const ReportContent& content, const Recording& recording, ByteView screenshot,
                       const Replay& replay);

} // namespace walkerscope
