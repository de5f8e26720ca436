#pragma once

#include "app/window/model/SaveWatcher.h"
#include "app/window/model/SourceOpener.h"
#include "sim/scripted/debug/Stepper.h"

namespace walkerscope::ui {

/// The scripts behind what the window shows: a mod that was opened, or those of a simulated run with what ran when.
class ScriptModel : public QObject {
    Q_OBJECT

public:
    using Stride = sim::scripted::TickTrace::Stride;
    /// The line that is looked at.
    struct Place {
        const enforce::Script* script = nullptr;
        int line = 0;
        QString caption{};
    };

    ScriptModel(Session& session, SourceOpener& sources);

    Worker& worker() { return m_loader; }
    bool isBusy() const { return m_loader.isBusy() || m_stepper.isBusy(); }
    /// Whether there is anything to show, if only why the scripts are not at hand.
    bool isActive() const { return m_scripts || !m_problem.isEmpty(); }
    /// Null if there are no scripts.
    const sim::Scripts* scripts() const { return m_scripts.get(); }
    const QString& problem() const { return m_problem; }
    /// Set while a mod is open without a run.
    const std::optional<ScriptFolders>& mod() const { return m_mod; }
    const enforce::LintResult& lint() const { return m_lint; }
    /// Null unless the run's own scripts are at hand.
    const sim::scripted::LineTrace* lines() const { return m_scenario ? &m_lines : nullptr; }

    const Place& place() const { return m_place; }
    void goTo(Place place);
    /// Goes to the line that last wrote the selected entity's field on that machine; for a value that was received, on
    /// the server.
    void goToWriter(MachineId machine, const std::string& field);
    /// Goes to the first time that the line ran on that machine in that tick.
    void goToRun(const enforce::Script& script, int line, const std::string& machine, Tick tick);

    /// The selected machine's statements at the playhead; empty until they are known.
    const std::vector<sim::scripted::Step>& steps() const { return m_tick.steps; }
    bool areStepsCut() const { return m_tick.isCut; }
    /// -1 for none.
    int presentStep() const { return m_step; }
    /// From the tick's end it goes on to the next tick in which that machine ran anything.
    void step(Direction direction, Stride stride);

signals:
    /// The scripts or the trace have changed.
    void changed();
    /// The line, the tick or the step has changed.
    void moved();

private:
    using Steps = std::vector<sim::scripted::Step>;

    void showMod(const ModInput& mod);
    void loadRun();
    void loadSteps();
    /// Selects the machine and the tick, and once their steps are known, the one that `choose` gives.
    void visit(const std::string& machine, Tick tick, std::function<int(const Steps&)> choose,
               const QString& caption = {});
    void chooseStep();
    void followFocus();
    void visitEvent(const Event& event, const QString& caption);
    std::pair<std::string, Tick> selection() const;

    Session& m_session;
    SourceOpener& m_sources;
    std::shared_ptr<const sim::Scripts> m_scripts;
    std::shared_ptr<const sim::scripted::ScriptedScenario> m_scenario;
    std::shared_ptr<sim::scripted::Stepper> m_tracer; ///< Only m_stepper's jobs use it.
    std::optional<ScriptFolders> m_mod;
    QString m_problem;
    enforce::LintResult m_lint;
    sim::scripted::LineTrace m_lines;
    Tick m_tracedUpTo = -1;
    Place m_place;
    std::pair<std::string, int> m_lastPlace; ///< By name, so that it outlasts a saved file.

    sim::scripted::TickTrace m_tick;
    std::pair<std::string, Tick> m_stepsOf;
    bool m_hasSteps = false;
    int m_step = -1;
    std::function<int(const Steps&)> m_choose;
    QString m_caption;
    bool m_isVisiting = false;

    SaveWatcher m_watcher;
    Worker m_loader{m_session.activity()};
    Worker m_stepper{m_session.activity()};
};

} // namespace walkerscope::ui
