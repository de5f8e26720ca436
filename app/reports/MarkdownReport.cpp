#include "app/reports/Story.h"
#include "protocol/model/Text.h"

#include <fmt/format.h>

namespace walkerscope {
namespace {

/// One line that a tracker shows as it stands. `atStart` is for where a dash, or digits and a dot, would begin a list.
std::string plain(std::string_view text, bool atStart = false)
{
    constexpr std::string_view markup = "\\`*_[]|#~$";
    std::string escaped;
    for (const char c : validUtf8(trimmed(text))) {
        const bool beginsBlock = atStart && std::string_view("-+=.)").find(c) != std::string_view::npos;
        atStart = atStart && c >= '0' && c <= '9';
        if (c == '<' || c == '>' || c == '&')
            escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
        else if (beginsBlock || markup.find(c) != std::string_view::npos)
            escaped += {'\\', c};
        else
            escaped += c >= 0 && c < ' ' ? ' ' : c;
    }
    return escaped;
}

std::string tableRow(const std::vector<std::string>& cells)
{
    std::string row = "|";
    for (const std::string& cell : cells)
        row += ' ' + plain(cell) + " |";
    return row + '\n';
}

std::string tableHead(const std::vector<std::string>& cells)
{
    return tableRow(cells) + fmt::format("|{}|\n", fmt::join(std::vector<std::string_view>(cells.size(), "---"), "|"));
}

std::string findingsSection(const Story& story)
{
    std::string text = "\n## Findings\n\n";
    for (const analysis::Finding& finding : story.findings)
        text += fmt::format("- **{}** ({}) on {}: {}\n", plain(finding.check), nameOf(finding.severity),
                            plain(story.placeOf(finding)), plain(finding.message));
    if (!story.findingsRemark.empty())
        text += (story.findings.empty() ? "" : "\n") + plain(story.findingsRemark) + '\n';
    if (!story.notRun.empty())
        text += fmt::format("\nNot run, for want of data: {}.\n", plain(fmt::to_string(fmt::join(story.notRun, ", "))));
    return text;
}

std::string chainSection(const Story& story)
{
    if (story.chain.empty())
        return {};
    std::string text = "\n## Why\n\n" + tableHead({"When", "Event", "What happened", "Values"});
    for (const Story::Step& step : story.chain)
        text += tableRow({step.when, step.id, step.title, step.detail});
    return story.chainRemark.empty() ? text : text + '\n' + plain(story.chainRemark) + '\n';
}

std::string valuesSection(const Story& story)
{
    std::string rows;
    for (const Story::Row& row : story.rows) {
        if (!row.featured)
            continue;
        std::vector<std::string> cells{row.field};
        for (const std::string& value : row.values)
            cells.push_back(value.empty() ? "unknown" : value);
        rows += tableRow(cells);
    }
    std::vector<std::string> head = story.machines;
    head.insert(head.begin(), "Field");
    return rows.empty() ? "" : fmt::format("\n## {}\n\n{}{}", plain(story.valuesHeading()), tableHead(head), rows);
}

std::string reproductionSection(const Story& story)
{
    std::string text = "\n## How to reproduce\n\n```\n";
    for (const auto& [line, purpose] : story.commands)
        text += fmt::format("{:<39} # {}\n", line, purpose);
    text += "```\n";
    if (story.scenario.empty())
        return text;
    std::string fence = "```";
    while (story.scenario.find(fence) != std::string::npos)
        fence += '`';
    return text + fmt::format("\nThe scenario:\n\n{0}toml\n{1}\n{0}\n", fence, validUtf8(story.scenario));
}

} // namespace

std::string markdownReport(const Story& story)
{
    std::string text = fmt::format("# {}\n\n", plain(story.title));
    if (!story.note.empty()) {
        // Two blanks at the end of a line keep the break.
        for (const std::string_view line : split(story.note, '\n'))
            text += fmt::format("> {}  \n", plain(line, true));
        text += '\n';
    }
    for (const auto& [label, fact] : story.facts)
        text += fmt::format("- {}: {}\n", label, plain(fact));
    return text + findingsSection(story) + chainSection(story) + valuesSection(story) + reproductionSection(story);
}

} // namespace walkerscope
