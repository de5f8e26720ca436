#pragma once

#include "app/reports/BugReport.h"

namespace walkerscope {

/// The content of the Markdown and HTML reports, as plain text that each must escape.
struct ReportContent {
    /// One event in the chain of causes.
    struct Step {
        std::string when; ///< The time of the first step, and the delay of the others.
        std::string machine;
        std::string id;
        std::string title;
        std::string detail;
    };
    /// One field at the playhead.
    struct Row {
        std::string field;
        std::string unit;
        std::vector<std::string> values; ///< One for each of `machines`; empty for unknown.
        bool featured = false;           ///< A finding or the report's author named it.

        /// Returns whether two machines have different known values.
        bool differs() const;
    };
    struct Command {
        std::string line;
        std::string purpose;
    };

    std::string title;
    std::string note;
    std::vector<std::pair<std::string, std::string>> facts;
    int tickRate = 60;
    TickRange ticks;
    Tick playhead = 0;

    std::vector<analysis::Finding> findings; ///< The finding that the report is about comes first.
    std::string findingsRemark;              ///< Says that there are no findings, or more than are listed.
    std::vector<std::string> notRun;
    std::vector<Step> chain; ///< The causes of the first of `findings`.
    std::string chainRemark;

    std::string entity; ///< The entity whose values and plots are shown.
    std::vector<std::string> machines;
    std::vector<Row> rows; ///< The featured rows come first.
    std::vector<std::string> plots;

    std::vector<Command> commands;
    std::string scenario; ///< Empty if it is too long to quote.

    /// Formats a tick like "0:10.07 (tick 604)".
    std::string moment(Tick tick) const;
    /// Formats where and when a finding is, like "c2, atlas, at 0:10.07 (tick 604)".
    std::string placeOf(const analysis::Finding& finding) const;
    std::string valuesHeading() const;
};

/// The report's ticks must lie within the recording, and its playhead and findings within those.
ReportContent gatherContent(const Recording& recording, const BugReport& report);

std::string markdownReport(const ReportContent& content);
/// Returns a self-contained HTML page. `screenshot` is a PNG, or empty.
std::string htmlReport(const ReportContent& content, const Recording& recording, ByteView screenshot);

} // namespace walkerscope
