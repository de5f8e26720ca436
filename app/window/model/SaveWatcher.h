#pragma once

#include "recordings/store/Files.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace walkerscope::sim {
class Scripts;
}

namespace walkerscope::ui {

/// Tells when an editor may have saved one of some files.
class SaveWatcher : public QObject {
    Q_OBJECT

public:
    SaveWatcher();

    /// In place of those before.
    void watch(const std::vector<Path>& files);

signals:
    void saved();

private:
    QStringList m_paths;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
};

/// Those of the mod and the stubs.
std::vector<Path> filesOf(const sim::Scripts& scripts);

} // namespace walkerscope::ui
