#include "app/scripts/Baseline.h"

#include "app/scripts/LintText.h"
#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "recordings/export/Json.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace walkerscope {

namespace {

/// A baseline of version 1 has no subjects. Each can be read from the message, as that version worded it.
std::string subjectInVersion1(std::string_view rule, const std::string& message)
{
    struct Wording {
        std::string_view rule;
        const char* pattern;
        const char* subject;
    };
    static constexpr Wording wordings[] = {
        {"callback-missing", R"(.* to call when (\S+) arrives)", R"(\1)"},
        {"missing-bump", R"((\S+) changes in (\S+), and .*)", R"(\1 in \2)"},
        {"rpc-argument-type", R"((\S+) takes (\S+) as .*)", R"(\2 of \1)"},
        {"save-load", "(.*?) (reads what|gets the value of|is never read|has no counterpart).*", R"(\1)"},
        {"save-truncates", "(.*) is a float, and .*", R"(\1)"}};
    const auto* wording = std::ranges::find(wordings, rule, &Wording::rule);
    if (wording == std::end(wordings))
        return message.substr(0, message.find(' '));
    const QRegularExpression pattern(QRegularExpression::anchoredPattern(wording->pattern),
                                     QRegularExpression::DotMatchesEverythingOption);
    return QString::fromStdString(message).replace(pattern, wording->subject).toStdString();
}

} // namespace

std::size_t removeKnown(enforce::LintResult& result, std::string_view baseline, const std::string& name)
{
    const auto keyOf = [](std::string_view rule, const std::string& file, std::string subject) {
        std::erase_if(subject, [](unsigned char byte) { return byte <= ' '; });
        return validUtf8(fmt::format("{}\n{}\n{}", rule, file.substr(file.find_last_of("/\\") + 1), subject));
    };
    std::map<std::string, int> known;
    try {
        const Json json = parseShallowJson(baseline);
        for (const Json& finding : json.at("findings").get_ref<const Json::array_t&>()) {
            const std::string rule = finding.at("rule");
            ++known[keyOf(rule, finding.at("file"),
                          finding.contains("subject") ? finding["subject"].get<std::string>()
                                                      : subjectInVersion1(rule, finding.at("message")))];
        }
    } catch (const Json::exception&) {
        throw Error(fmt::format("{} is not a baseline; make one with lint --json", inQuotes(name)));
    }
    return std::erase_if(result.findings, [&](const enforce::Finding& finding) {
        return known[keyOf(finding.rule->name, finding.script->path, finding.subject)]-- > 0;
    });
}

} // namespace walkerscope
