#pragma once

#include "inspector/analysis/checks/Fault.h"
#include "inspector/analysis/checks/Finding.h"
#include "inspector/analysis/questions/Search.h"
#include "inspector/model/FrameCache.h"
#include "inspector/model/Notices.h"
#include "inspector/model/OtherRun.h"
#include "inspector/model/jobs/Activity.h"
#include "inspector/model/style/Colours.h"
#include "inspector/model/style/Theme.h"
#include "inspector/model/text/Strings.h"
#include "inspector/model/view/ViewState.h"
#include "protocol/base/TimeText.h"
#include "protocol/transport/Subscriber.h"
#include "recordings/bundle/Bundle.h"

#include <QObject>

namespace walkerscope::ui {

class Expressions;
class ModelLibrary;

/// Where the recording comes from.
struct Source {
    QString name;
    Path file;                       ///< The recording or bundle; empty while there is none.
    std::optional<LinkState> link;   ///< nullopt for a file.
    double speed = 1;                ///< The speed factor of a live simulation.
    std::optional<Bundle> bundle;    ///< The opened bundle, without its clip.
    std::vector<std::string> silent; ///< The addresses and logs that send nothing while another one does.
    bool isMod = false;              ///< A mod's folder, which has no run to play.
};

/// A finding of `lint` in the scripts behind the recording.
struct LintFinding {
    std::string rule;
    bool isError = false;
    std::string file;
    int line = 0;
    std::string message;
    std::string meaning;
    std::string fix;

    bool operator==(const LintFinding&) const = default;
};

/// The part of an entity that the mouse hovers over in an instrument.
struct Highlight {
    int part = 0; ///< The part's number, defined by the entity's kind; 0 for none.
    EntityId entity = noEntity;
    int index = 0; ///< Which one, if the entity has several such parts.
    /// A place to mark, such as that of a hit, and where the line to it begins. Both are in the entity's own frame.
    std::optional<Vec3> point{};
    std::optional<Vec3> lineStart{};

    bool operator==(const Highlight&) const = default;
};

/// Returns the name that identifies a game-declared card in view.json and the settings.
inline std::string instrumentOf(const CardDeclaration& card)
{
    return "card:" + card.kind + ':' + card.title;
}

/// Holds the recording, and the one playhead, selection and range that drive every view. Views read from the session
/// and never from each other. There is always a recording, which may be empty. Use it on the UI thread only.
class Session : public QObject {
    Q_OBJECT

public:
    enum Aspect {
        NewRecording = 1 << 0,
        Growth = 1 << 1,
        Playhead = 1 << 2,
        Selection = 1 << 3,
        Picture = 1 << 4, ///< Camera, mode, layers, pins and highlight.
        Plots = 1 << 5,
        Marks = 1 << 6, ///< Bookmarks, range and matches.
        Findings = 1 << 7,
        Focus = 1 << 8, ///< The event or finding that is being explained.
        Link = 1 << 9,
        Looks = 1 << 10,
        Comparison = 1 << 11,
        Everything = (1 << 12) - 1,
    };

    Session();
    ~Session() override;

    /// Calls `react` whenever one of the aspects changes, as long as `receiver` lives.
    void onChange(int aspects, const QObject* receiver, const std::function<void()>& react) const;

    const Recording& recording() const { return *m_recording; }
    const Header& header() const { return m_recording->header(); }
    const Source& source() const { return m_source; }
    /// Replaces the recording. Pass null to open an empty one.
    void open(std::unique_ptr<Recording> recording, Source source, ViewState view = {});
    void grow(Index index);
    /// Runs `change`, which may call Recording::setHeader(), and then notifies the views.
    void changeHeader(const std::function<void(Recording&)>& change);
    /// Adds a user-defined check, or replaces the check with the same name, for as long as this recording is open.
    void addCheck(const Expectation& check);
    /// Returns a number that identifies the current header. It is unique across all sessions.
    std::uint64_t headerNumber() const { return m_headerNumber; }
    void setLink(std::optional<LinkState> state, double speed, std::vector<std::string> silent);
    bool isGrowing() const { return m_source.link && m_source.link != LinkState::Ended; }
    bool takesControl() const { return m_source.link && header().takesControl; }
    void send(const Control& control) { emit controlWanted(control); }

    const ViewState& view() const { return m_view; }
    /// Changes the view, and announces `aspects` if that made a difference.
    void edit(int aspects, const std::function<void(ViewState&)>& change);
    Tick playhead() const { return m_view.playhead; }
    /// Moves the playhead for a user action, which stops following a live run. Back returns from it.
    void seek(Tick tick);
    /// Moves the playhead like seek(), for a step or a drag that Back passes over.
    void scrubTo(Tick tick);
    /// Moves the playhead for playback, which keeps following a live run.
    void advanceTo(Tick tick);
    /// Returns the selected entity, or the first if none is selected, or noEntity if the recording has none.
    EntityId entity() const;
    /// Returns the selected machine. The default is the server, or else the first machine; -1 if there is none.
    MachineId machine() const;
    void select(EntityId entity);
    void selectMachine(MachineId machine);
    /// Returns the entity that the instrument is pinned to, or else the selected entity.
    EntityId entityOf(std::string_view instrument) const;
    /// Returns the selected machine and the machines shown with it, in recording order. Split mode has at most four.
    std::vector<MachineId> shownMachines() const;
    bool hasCopy(MachineId machine, EntityId entity) const { return m_frames.hasCopy(machine, entity); }
    /// Sets the view mode, and resets the machines shown with the selected one to the first few.
    void setMode(ViewMode mode);
    void showOrHideBeside(MachineId machine);
    void addPlot(const Plot& plot);

    // The data at the playhead; see FrameCache.
    using When = FrameCache::When;
    const Frame* frame(MachineId machine, When when = When::Now) const { return m_frames.frame(machine, when); }
    const Frame* briefFrame(MachineId machine) const { return m_frames.briefFrame(machine); }
    const std::vector<DebugShape>& shapes(MachineId machine, When when = When::Now) const
    {
        return m_frames.shapes(machine, when);
    }
    const State* state(MachineId machine, EntityId entity, When when = When::Now) const
    {
        return m_frames.state(machine, entity, when);
    }

    const analysis::Verdict& verdict() const { return m_verdict; }
    bool isJudged() const { return m_judged; }
    void setVerdict(analysis::Verdict verdict);
    const std::vector<LintFinding>& lintFindings() const { return m_lintFindings; }
    void setLintFindings(std::vector<LintFinding> findings);
    const std::optional<Event>& focusedEvent() const { return m_event; }
    const std::optional<analysis::Finding>& focusedFinding() const { return m_finding; }
    /// Returns where the focused finding can be seen; none if no finding is focused.
    const std::optional<analysis::Fault>& fault() const { return m_fault; }
    /// Focuses the event or finding and seeks to it, without changing the selection.
    void explain(const Event& event);
    void explain(const analysis::Finding& finding);
    /// Selects the shape's entity and focuses the record that drew the shape. The playhead does not move.
    void focusOn(const DebugShape& shape, MachineId machine);
    /// Calls explain(), and selects the event's entity and machine.
    void focusOn(const Event& event);
    /// Calls explain(), selects and frames the finding's entity, and shows its machine beside the server.
    void focusOn(const analysis::Finding& finding);

    const std::vector<analysis::Match>& matches() const { return m_matches; }
    void setMatches(std::vector<analysis::Match> matches);
    const OtherRun& otherRun() const { return m_otherRun; }
    void setOtherRun(OtherRun run);
    /// Returns the same series or subject in the other run, matched by names.
    template <typename SeriesOrSubject>
    std::optional<SeriesOrSubject> inOtherRun(const SeriesOrSubject& own) const
    {
        return m_otherRun.counterpartOf(own, *m_recording);
    }

    Expressions& expressions() const { return *m_expressions; }
    ModelLibrary& models() const { return *m_models; }
    const Highlight& highlight() const { return m_highlight; }
    void setHighlight(const Highlight& highlight);

    Notices& notices() const { return m_notices; }
    /// Returns the workers of this session and of its views.
    Activity& activity() const { return m_activity; }
    const Colours& colours() const { return m_colours; }
    /// Tells the views that Theme::current() has changed.
    void restyle() { announce(Everything & ~NewRecording & ~Growth); }
    QString nameOf(MachineId machine) const { return qs(m_recording->machines()[machine].name); }
    QString timeOf(Tick tick, int decimals = 2) const { return qs(formatTime(tick, header().tickRate, decimals)); }

signals:
    void changed(int aspects);
    /// Emitted by edit(), before changed().
    void edited(const walkerscope::ui::ViewState& before);
    void aboutToSeek();
    /// The user has moved the playhead.
    void sought();
    void controlWanted(const walkerscope::Control& control);
    /// Asks the window to show the instrument that explains the focused event or finding.
    void instrumentWanted(const std::string& instrument);
    /// The user has clicked the selected entity's value on that machine.
    void valuePicked(walkerscope::MachineId machine, const std::string& field);
    /// Asks the window to run the command with this name, such as "bundle".
    void commandWanted(const QString& name);
    /// Asks the window to show a line of a script.
    void sourceWanted(const std::string& file, int line);
    /// Asks to fill the window with the named instrument or, if the name is empty, with the plot at that index.
    void enlargementWanted(const std::string& instrument, int plot);

private:
    void announce(int aspects);
    /// `topic` is the name of a check or of a kind of event.
    void askForInstrument(EntityId entity, std::string_view topic);

    std::unique_ptr<Recording> m_recording;
    Source m_source;
    ViewState m_view;
    analysis::Verdict m_verdict;
    bool m_judged = false;
    std::optional<Event> m_event;
    std::optional<analysis::Finding> m_finding;
    std::optional<analysis::Fault> m_fault;
    std::vector<LintFinding> m_lintFindings;
    std::vector<analysis::Match> m_matches;
    OtherRun m_otherRun;
    Highlight m_highlight;
    std::uint64_t m_headerNumber = 0;
    std::vector<Expectation> m_ownChecks;
    mutable FrameCache m_frames{*this};
    Colours m_colours{*this};
    mutable Notices m_notices;
    mutable Activity m_activity;
    std::unique_ptr<Expressions> m_expressions;
    std::unique_ptr<ModelLibrary> m_models;
};

} // namespace walkerscope::ui
