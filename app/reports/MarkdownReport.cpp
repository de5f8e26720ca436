#include "app/reports/ReportContent.h"
#include "inspector/analysis/checks/Explanation.h"
#include "protocol/base/Text.h"

#include <fmt/ranges.h>

namespace walkerscope {
namespace {

/// Escapes text as one line of Markdown that an issue tracker shows literally. Set `atStart` where a dash, or digits
/// and a dot, would begin a list.
std::string plain(std::string_view text, bool atStart = false)
{
    constexpr std::string_view markup = "\\`*_[]|#~$";
    std::string escaped;
    for (const char c : validUtf8(trimmed(text))) {
        const bool beginsBlock = atStart && std::string_view("-+=.)").find(c) != std::string_view::npos;
        atStart = atStart && c >= '0' && c <= '9';
        if (c == '<')
            escaped += "&lt;";
        else if (c == '>')
            escaped += "&gt;";
        else if (c == '&')
            escaped += "&amp;";
        else if (beginsBlock || markup.find(c) != std::string_view::npos)
            escaped += {'\\', c};
        else
            escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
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

std::string findingsSection(const ReportContent& content)
{
    std::string text = "\n## Findings\n\n";
    std::set<std::string> explained;
    for (const analysis::Finding& finding : content.findings) {
        text += fmt::format("- **{}** ({}) on {}: {}\n", plain(finding.check), nameOf(finding.severity),
                            plain(content.placeOf(finding)), plain(finding.message));
        if (const auto& explanation = analysis::explanationOf(finding.check); explained.insert(finding.check).second)
            text += fmt::format("  - What it means: {}\n  - How to fix it: {}\n", plain(explanation.meaning),
                                plain(explanation.fix));
    }
    if (!content.findingsRemark.empty())
        text += (content.findings.empty() ? "" : "\n") + plain(content.findingsRemark) + '\n';
    if (!content.notRun.empty())
        text += fmt::format("\nNot run, because data is missing: {}.\n",
                            plain(fmt::to_string(fmt::join(content.notRun, ", "))));
    return text;
}

std::string chainSection(const ReportContent& content)
{
    if (content.chain.empty())
        return {};
    std::string text = "\n## Why\n\n" + tableHead({"When", "Event", "What happened", "Values"});
    for (const ReportContent::Step& step : content.chain)
        text += tableRow({step.when, step.id, step.title, step.detail});
    return content.chainRemark.empty() ? text : text + '\n' + plain(content.chainRemark) + '\n';
}

std::string valuesSection(const ReportContent& content)
{
    std::string rows;
    for (const ValueRow& row : content.rows) {
        if (!row.featured)
            continue;
        std::vector<std::string> cells{row.field};
        for (std::size_t machine = 0; machine < row.values.size(); ++machine)
            cells.emplace_back(row.textOf(machine));
        rows += tableRow(cells);
    }
    std::vector<std::string> head = content.machines;
    head.insert(head.begin(), "Field");
    return rows.empty() ? ""
                        : fmt::format("\n## {} at {}\n\n{}{}", plain(content.valuesSubject()),
                                      content.moment(content.playhead), tableHead(head), rows);
}

std::string bookmarksSection(const ReportContent& content)
{
    std::string text;
    for (const auto& [tick, note] : content.bookmarks)
        text += fmt::format("- {}: {}\n", content.moment(tick), plain(note));
    return text.empty() ? "" : "\n## Bookmarks\n\n" + text;
}

std::string reproductionSection(const ReportContent& content)
{
    std::string text = "\n## How to reproduce\n";
    if (!content.network.empty())
        text += '\n' + content.networkHeading() + "\n\n";
    for (const auto& [client, link] : content.network)
        text += fmt::format("- {}: {}\n", plain(client, true), link);
    std::string commands;
    for (const auto& [line, purpose] : content.commands)
        commands += fmt::format("{:<39} # {}\n", line, purpose);
    if (!commands.empty())
        text += "\n```\n" + commands + "```\n";
    if (content.scenario.empty())
        return text;
    std::string fence = "```";
    while (content.scenario.find(fence) != std::string::npos)
        fence += '`';
    return text + fmt::format("\nThe scenario:\n\n{0}toml\n{1}\n{0}\n", fence, validUtf8(content.scenario));
}

} // namespace

std::string markdownReport(const ReportContent& content)
{
    std::string text = fmt::format("# {}\n\n", plain(content.title));
    if (!content.note.empty()) {
        // Two spaces at the end of a line keep the break.
        for (const std::string_view line : split(content.note, '\n'))
            text += fmt::format("> {}  \n", plain(line, true));
        text += '\n';
    }
    for (const auto& [label, fact] : content.facts)
        text += fmt::format("- {}: {}\n", label, plain(fact));
    return text + findingsSection(content) + chainSection(content) + valuesSection(content) +
           bookmarksSection(content) + reproductionSection(content);
}

} // namespace walkerscope
