#include "app/runs/ModProjects.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "recordings/text/TextDecoder.h"

#include <QRegularExpression>

#include <set>

namespace walkerscope {

std::vector<Path> projectsAbove(const Path& path)
{
    // As from MOD/Scripts/Game/Components/Doors/Door.c.
    constexpr int mostLevels = 6;
    std::vector<Path> projects;
    std::error_code error;
    Path folder = weakly_canonical(absolute(path), error);
    for (int level = 0; level < mostLevels && projects.empty() && folder.has_relative_path(); ++level) {
        const bool isScriptsFolder = asciiLower(folder.filename().string()) == "scripts";
        folder = folder.parent_path();
        for (const auto& entry : isScriptsFolder ? std::filesystem::directory_iterator(folder, error)
                                                 : std::filesystem::directory_iterator()) {
            if (asciiLower(entry.path().extension().string()) == ".gproj")
                projects.emplace_back(entry.path());
        }
    }
    return projects;
}

bool lackDependency(const std::vector<Path>& projects)
try {
    constexpr std::size_t largestProject = std::size_t{16} << 20;
    static const QRegularExpression own(R"re(\bGUID\s+"?([0-9A-F]{16}))re");
    static const QRegularExpression dependencies(R"(\bDependencies\s*\+?\s*\{([^}]*))");
    static const QRegularExpression guid("[0-9A-F]{16}");
    // The game, and the engine's core.
    std::set<QString> present{"58D0FB3206B6F859", "5614BBCCBB55ED1C"};
    std::set<QString> needed;
    for (const Path& project : projects) {
        const QString text = QString::fromStdString(readTextFile(project, largestProject));
        present.insert(own.match(text).captured(1));
        for (const QRegularExpressionMatch& match : guid.globalMatch(dependencies.match(text).captured(1)))
            needed.insert(match.captured());
    }
    return !std::ranges::includes(present, needed);
} catch (const Error&) {
    // A project that cannot be read may name any.
    return true;
}

} // namespace walkerscope
