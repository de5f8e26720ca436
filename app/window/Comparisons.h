#pragma once

#include "app/window/SourceOpener.h"

#include <QFileSystemWatcher>

namespace walkerscope::ui {

/// The scenario that gives the session's recording again, live inputs included; empty if it has none.
std::string scenarioOf(const Session& session);
bool hasScenario(const Session& session);

/// Puts another run beside the session's: the same inputs under other conditions, a recording, or the run before a
/// scenario file was saved.
class Comparisons : public QObject {
public:
    Comparisons(Session& session, SourceOpener& sources);

    Worker& worker() { return m_worker; }

    /// Simulates as far as the recording goes. `label` says what is different.
    void runAgain(const sim::ScenarioPtr& scenario, const QString& label);
    void compareWith(const Path& file);
    void goToFirstDifference();

private:
    /// Finds where it first differs, on the worker's thread, and returns how to show it.
    std::function<void()> compare(const Recording& shown, const Path& other, const QString& label,
                                  const Progress& progress);
    void present(OtherRun run, const QString& sequel);
    void watch(const ScenarioInput* scenario);
    void runSavedFile();

    Session& m_session;
    SourceOpener& m_sources;
    ScenarioSource m_watched;
    std::vector<std::string> m_overrides;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
    Worker m_worker;
};

} // namespace walkerscope::ui
