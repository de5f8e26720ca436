#pragma once

#include "inspector/model/style/Theme.h"
#include "recordings/store/Files.h"

#include <QSettings>

#include <memory>

namespace walkerscope::ui {

/// What the window remembers from one start to the next, in an INI file. Keys that it does not know are kept.
class Preferences {
public:
    static constexpr int formatVersion = 1;
    static constexpr int mostRecent = 12;

    /// Returns walkerscope/walkerscope.ini in the user's configuration folder.
    static Path usualFile();

    /// With no file it has the defaults, and remembers nothing.
    explicit Preferences(const Path& file);

    /// Marks that the stored layout is being applied. If an earlier process died while doing so, this forgets the
    /// layouts of the window and the files first, and returns true.
    bool beginStart();
    void finishStart();

    const Theme& theme() const;
    void setTheme(const Theme& theme) { store("theme", theme.name); }

    QByteArray geometry() const { return load("window/geometry").toByteArray(); }
    QByteArray docks() const { return load("window/docks").toByteArray(); }
    /// Returns the names of the instruments that are folded.
    QStringList folded() const { return load("window/folded").toStringList(); }
    void setLayout(const QByteArray& geometry, const QByteArray& docks, const QStringList& folded);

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

    /// Returns the recordings that a crash left behind, and that have already been offered to the user.
    QStringList offered() const { return load("offered").toStringList(); }
    void addOffered(const Path& file) { prepend("offered", file); }

    /// Returns the folder with the user's copy of the game's scripts; empty for none.
    Path gameScripts() const { return load("gameScripts").toString().toStdString(); }
    void setGameScripts(const Path& folder) { store("gameScripts", QString::fromStdString(folder.string())); }

private:
    QVariant load(const char* key) const { return m_settings ? m_settings->value(key) : QVariant(); }
    void store(const char* key, const QVariant& value);
    void prepend(const char* key, const Path& file);

    std::unique_ptr<QSettings> m_settings;
};

} // namespace walkerscope::ui
