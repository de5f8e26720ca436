#include "app/reports/Escaping.h"
#include "app/reports/page/Sections.h"

#include <kj/encoding.h>

namespace walkerscope {
namespace {

constexpr std::pair<std::string_view, std::string_view> styleSheets[]{
#include "app/ReportStyle.inc"
};

std::string screenshotSection(ByteView png)
{
    if (png.empty())
        return {};
    return fmt::format("<details id=\"screenshot\" open><summary>The reporter's window</summary><div class=\"scroll\">"
                       "<img alt=\"Screenshot\" src=\"data:image/png;base64,{}\"></div></details>\n",
                       kj::encodeBase64(kj::arrayPtr(png.data(), png.size()).asBytes()).cStr());
}

std::string licencesSection(const Replay& replay)
{
    if (replay.licences.empty())
        return {};
    return fmt::format("<details><summary>Licences</summary><pre>{}</pre></details>\n", escapeMarkup(replay.licences));
}

std::string head(const ReportContent& content, const Replay& replay)
{
    std::string style;
    for (const auto& [name, text] : styleSheets)
        style += text;
    return fmt::format("<head>\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                       "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; base-uri 'none'; "
                       "form-action 'none'; img-src data:; style-src 'unsafe-inline'; script-src {}\">\n"
                       "<title>{}</title>\n<style>\n{}{}</style>\n</head>\n",
                       replay.scriptHashes.empty() ? "'none'" : replay.scriptHashes, escapeMarkup(content.title), style,
                       replay.style);
}

} // namespace

std::string htmlReport(const ReportContent& content, const Recording& recording, ByteView screenshot,
                       const Replay& replay)
{
    const std::string story =
        page::findings(content) + page::chain(content) + page::bookmarks(content) + page::reproduction(content);
    const std::string data =
        page::values(content) + page::plots(content, recording) + page::events(content) + page::facts(content);
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n{}<body>\n<main>\n{}{}"
        "<div class=\"columns\">\n<div>\n{}</div>\n<div>\n{}</div>\n</div>\n{}{}</main>\n{}{}</body>\n</html>\n",
        head(content, replay), page::opening(content), page::stage(content, replay), story, data,
        screenshotSection(screenshot), licencesSection(replay), page::transport(content, recording), replay.scripts);
}

} // namespace walkerscope
