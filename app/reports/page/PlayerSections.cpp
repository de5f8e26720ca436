#include "app/reports/Escaping.h"
#include "app/reports/page/Markup.h"
#include "app/reports/page/Sections.h"
#include "inspector/analysis/text/EventText.h"
#include "recordings/store/Queries.h"

namespace walkerscope::page {
namespace {

/// The timeline has a row of events for each of this many machines. Further machines share them.
constexpr std::size_t eventRows = 4;
/// More would lie on top of each other.
constexpr std::size_t mostEventMarks = 1200;

std::string pane(const ReportContent& content, const char* id, const char* label)
{
    std::string options;
    for (const std::string& machine : content.machines)
        options += fmt::format("<option>{}</option>", escapeMarkup(machine));
    return fmt::format("<div class=\"pane\"><div class=\"labels\"></div><p class=\"notice\"></p>"
                       "<div class=\"captions\"><select id=\"{}\" aria-label=\"{}\">{}</select>"
                       "<p class=\"fault\"></p><p class=\"dim\"></p></div></div>\n",
                       id, label, options);
}

std::string iconButton(const char* id, const char* label, const char* paths)
{
    return fmt::format(
        "<button id=\"{0}\" title=\"{1}\" aria-label=\"{1}\"><svg viewBox=\"0 0 16 16\">{2}</svg></button>", id, label,
        paths);
}

std::string mark(const ReportContent& content, Tick tick, const std::string& classes, const std::string& tip,
                 std::size_t row = 0)
{
    if (!content.ticks.contains(tick))
        return {};
    return fmt::format("<i class=\"{}\" data-tick=\"{}\" style=\"left:{:.3f}%;--row:{}\" title=\"{}: {}\"></i>\n",
                       classes, tick, percentAlong(content.ticks, tick), row, content.moment(tick), escapeMarkup(tip));
}

/// Returns marks for a machine's events: for the first one in each stretch of the timeline that has any.
std::string eventMarks(const ReportContent& content, const Recording& recording, std::size_t index)
{
    const auto stretches = static_cast<Tick>(std::max<std::size_t>(mostEventMarks / content.machines.size(), 1));
    const Tick stretch = 1 + (content.ticks.length() - 1) / stretches;
    std::string marks;
    Tick next = content.ticks.first;
    const auto take = [&](const Event& event) {
        if (event.tick >= next && !analysis::isHiddenByDefault(event.kind)) {
            marks +=
                mark(content, event.tick, "event-mark " + machineClass(index),
                     event.id.machine + ", " + analysis::describe(event, recording.header()).title, index % eventRows);
            next = event.tick + stretch;
        }
        return true;
    };
    forEachEvent(recording, recording.machineOrder()[index], content.ticks, Direction::Forward, take);
    return marks;
}

std::string timeline(const ReportContent& content, const Recording& recording)
{
    std::string marks;
    for (std::size_t index = 0; index < content.machines.size(); ++index)
        marks += eventMarks(content, recording, index);
    for (const auto& [tick, note] : content.bookmarks)
        marks += mark(content, tick, "bookmark-mark", note);
    for (const analysis::Finding& finding : content.findings)
        marks += mark(content, finding.tick, fmt::format("finding-mark {}", nameOf(finding.severity)), finding.message);
    return fmt::format(
        "<div id=\"timeline\" role=\"slider\" tabindex=\"0\" aria-label=\"Playhead\" aria-valuemin=\"{}\" "
        "aria-valuemax=\"{}\" aria-valuenow=\"{}\">\n{}<i class=\"playhead\" style=\"left:{:.3f}%\"></i></div>\n",
        content.ticks.first, content.ticks.last, content.playhead, marks,
        percentAlong(content.ticks, content.playhead));
}

} // namespace

std::string stage(const ReportContent& content, const Replay& replay)
{
    if (replay.scripts.empty())
        return {};
    std::string html = fmt::format(
        "<div id=\"stage\">\n<div id=\"view\" class=\"needs-script\" tabindex=\"0\" aria-label=\"3D "
        "view\"><canvas></canvas>\n"
        "{}{}<div class=\"tools\"><button id=\"split\" aria-pressed=\"false\">Side by side</button>"
        "<button id=\"reset\">Reset view</button></div>\n"
        "<p id=\"no-webgl\" hidden>This browser has no WebGL 2, so there is no 3D view. Everything else "
        "works.</p></div>\n",
        pane(content, "beside", "The machine to compare with"), pane(content, "machine", "The machine to show"));
    if (!replay.instrument.empty())
        html += "<div id=\"instrument\">" + replay.instrument + "</div>\n";
    html +=
        "</div>\n<p id=\"no-script\" class=\"dim\">The replay needs JavaScript and a browser of 2023 or later. "
        "Without them, the page shows one moment.</p>\n"
        "<p class=\"dim keys needs-script\">Drag to orbit; scroll or pinch to zoom. Space plays, ← and → step, with "
        "Shift by a second, and , and . go from mark to mark. W, A, S, D, + and − move the camera.</p>\n";
    for (const std::string& sentence : replay.remarks)
        html += fmt::format("<p class=\"dim left-out\">{}</p>\n", escapeMarkup(sentence));
    return html;
}

std::string transport(const ReportContent& content, const Recording& recording)
{
    const std::string buttons =
        iconButton("back", "One step back", R"(<path d="M3 3h2v10H3zM13 3v10L6 8z"/>)") +
        iconButton(
            "play", "Play or pause",
            R"(<path class="if-paused" d="M4 2v12l10-6z"/><path class="if-playing" d="M3 2h4v12H3zM9 2h4v12H9z"/>)") +
        iconButton("forward", "One step forward", R"(<path d="M11 3h2v10h-2zM3 3v10l7-5z"/>)");
    return fmt::format(
        "<nav id=\"transport\">\n<div class=\"buttons needs-script\">{}<select id=\"speed\" aria-label=\"Speed\">"
        "<option value=\"0.1\">0.1×</option><option value=\"0.25\">0.25×</option>"
        "<option value=\"1\" selected>1×</option><option value=\"4\">4×</option></select></div>\n"
        "<code class=\"moment\">{}</code>\n{}</nav>\n",
        buttons, content.moment(content.playhead), timeline(content, recording));
}

} // namespace walkerscope::page
