#pragma once

#include "inspector/model/style/Theme.h"
#include "recordings/store/Files.h"

#include <QDateTime>
#include <QSettings>
#include <QStringList>

#include <memory>

namespace walkerscope::ui {

/// What the window remembers from one start to the next, in an INI file. Keys that it does not know are kept.
class Preferences {
public:
    static constexpr int formatVersion = 2;
    static constexpr int mostRecent = 12;

    /// Returns walkerscope/walkerscope.ini in the user's configuration folder.
    static Path usualFile();

    /// With no file it has the defaults, and remembers nothing.
    explicit Preferences(const Path& file);

    bool remembers() const { return m_settings != nullptr; }

    /// Marks that the stored layout is being applied. If an earlier process died while doing so, this forgets the
    /// layouts of the window and the files first, and returns true.
    bool beginStart();
    void finishStart();

    const Theme& theme() const;
    void setTheme(const Theme& theme) { store("theme", theme.name); }

    QByteArray geometry() const { return load("window/geometry").toByteArray(); }
    void setGeometry(const QByteArray& geometry) { store("window/geometry", geometry); }
    /// The user's own arrangement of panels is kept apart for runs with scripts, which need other panels.
    enum class Task { General, Scripts };
    /// Returns the user's own arrangement, in any form that readArrangement() takes; empty if they have made none.
    QByteArray arrangement(Task task) const { return load(keyOf(task)).toByteArray(); }
    void setArrangement(Task task, const QByteArray& arrangement) { store(keyOf(task), arrangement); }
    /// Returns the names of the instruments that are folded.
    QStringList folded() const { return load("window/folded").toStringList(); }
    void setFolded(const QStringList& folded) { store("window/folded", folded); }
    /// Returns where the user has put instruments over the viewport, by their names.
    QVariantMap moved() const { return load("window/moved").toMap(); }
    void setMoved(const QVariantMap& places) { store("window/moved", places); }
    bool hasSeenGuide() const { return load("hasSeenGuide").toBool(); }
    void setHasSeenGuide() { store("hasSeenGuide", true); }

    /// Plots, camera and panels, either as a file last had them or saved under a name.
    struct Layout {
        QString name; ///< The layout's name, or the file that it belongs to.
        QByteArray view;
        QByteArray docks;
    };
    enum class Shelf { Files, Named };
    /// Returns the stored layouts, newest first.
    std::vector<Layout> layouts(Shelf shelf) const;
    /// Stores a layout, replacing any with the same name. A layout without a view only removes the stored one.
    void keepLayout(Shelf shelf, const Layout& layout);

    /// Returns the recent files, newest first.
    QStringList recent() const { return load("recent").toStringList(); }
    void addRecent(const Path& file) { prepend("recent", file); }

    /// What the Start tab says about a run that was open.
    struct RunSummary {
        QString file;
        QString name;
        QString contents;  ///< Such as "9 s · server and 2 clients".
        int findings = -1; ///< Negative if they are not known.
        QDateTime time{};
    };
    /// Returns the summaries, newest first.
    std::vector<RunSummary> summaries() const;
    /// Stores a summary, replacing any of the same file.
    void keepSummary(const RunSummary& summary);
    /// Returns what was typed to attach, newest first.
    QStringList addresses() const { return load("addresses").toStringList(); }
    void addAddress(const QString& address) { prepend("addresses", address); }
    /// Returns the recordings that a crash left behind, and that have already been offered to the user.
    QStringList offered() const { return load("offered").toStringList(); }
    void addOffered(const Path& file) { prepend("offered", file); }

    /// Returns the folder with the user's copy of the game's scripts; empty for none.
    Path gameScripts() const { return load("gameScripts").toString().toStdString(); }
    void setGameScripts(const Path& folder) { store("gameScripts", QString::fromStdString(folder.string())); }

private:
    QVariant load(const char* key) const { return m_settings ? m_settings->value(key) : QVariant(); }
    void store(const char* key, const QVariant& value);
    static const char* keyOf(Task task) { return task == Task::Scripts ? "window/scriptDocks" : "window/docks"; }
    void prepend(const char* key, const Path& file);
    void prepend(const char* key, const QString& entry);

    std::unique_ptr<QSettings> m_settings;
};

} // namespace walkerscope::ui
