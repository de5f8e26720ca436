#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "inspector/analysis/questions/Diff.h"
#include "inspector/analysis/questions/Search.h"
#include "inspector/model/style/Theme.h"
#include "inspector/model/text/Strings.h"
#include "inspector/model/view/ViewState.h"
#include "protocol/transport/Subscriber.h"
#include "recordings/bundle/Bundle.h"

#include <QObject>

namespace walkerscope::ui {

class Expressions;

/// Where the recording comes from.
struct Source {
    QString name;
    Path file;                       ///< The recording or bundle; empty while there is none.
    std::optional<LinkState> link;   ///< None for a file.
    double speed = 1;                ///< Of a live simulation.
    std::optional<Bundle> bundle;    ///< Without its clip.
    std::vector<std::string> silent; ///< The addresses and logs that are not heard while another is.
};

/// Another run of the same inputs, shown as ghosts and second curves.
struct OtherRun {
    std::shared_ptr<const Recording> recording;
    QString label;
    std::optional<analysis::Difference> firstDifference;
    Tick shift = 0; ///< By so much its ticks are later than those that they are shown at.
};

/// A part of an entity that the pointer is on in an instrument.
struct Highlight {
    int part = 0; ///< As the entity's kind numbers them; 0 for none.
    EntityId entity = noEntity;
    int index = 0; ///< Among several such parts.

    bool operator==(const Highlight&) const = default;
};

/// The name of a game's own card, in view.json and the settings.
inline std::string instrumentOf(const CardDeclaration& card)
{
    return "card:" + card.kind + ':' + card.title;
}

/// In a frame that was read from a recording, and so has them by rising id. Null if it lacks it.
inline const Entity* copyIn(const Frame& frame, EntityId entity)
{
    const auto found = std::ranges::lower_bound(frame.entities(), entity, {}, &Entity::id);
    return found != frame.entities().end() && found->id == entity ? &*found : nullptr;
}

/// The recording, and the one playhead, selection and range that drive every view. Views draw from it and never
/// from each other. It always has a recording, if only an empty one. For the window's thread.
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
        Everything = (1 << 11) - 1,
    };

    Session();
    ~Session() override;

    /// Calls `react` whenever one of the aspects changes, as long as `receiver` lives.
    void onChange(int aspects, const QObject* receiver, const std::function<void()>& react) const;

    const Recording& recording() const { return *m_recording; }
    const Header& header() const { return m_recording->header(); }
    const Source& source() const { return m_source; }
    /// Null for an empty recording.
    void open(std::unique_ptr<Recording> recording, Source source, ViewState view = {});
    void grow(Index index);
    /// For Recording::setHeader().
    void changeHeader(const std::function<void(Recording&)>& change);
    /// Adds a check of the user's own, or replaces that of its name, for as long as this recording is open.
    void addCheck(const Expectation& check);
    /// No two headers that any session has shown have the same.
    std::uint64_t headerNumber() const { return m_headerNumber; }
    void setLink(std::optional<LinkState> state, double speed, std::vector<std::string> silent);
    bool isGrowing() const { return m_source.link && m_source.link != LinkState::Ended; }
    bool takesControl() const { return m_source.link && header().takesControl; }
    void send(const Control& control) { emit controlWanted(control); }

    const ViewState& view() const { return m_view; }
    /// Changes the view, and announces `aspects` if that made a difference.
    void edit(int aspects, const std::function<void(ViewState&)>& change);
    Tick playhead() const { return m_view.playhead; }
    /// Moves the playhead as the user does, which stops following a live run.
    void seek(Tick tick);
    /// Moves it as playback does.
    void advanceTo(Tick tick);
    /// The selected ones; the first where none is, and noEntity or -1 where there is none at all.
    EntityId entity() const;
    MachineId machine() const;
    void select(EntityId entity);
    void selectMachine(MachineId machine);
    /// The one that the instrument is pinned to, or else the selected one.
    EntityId entityOf(std::string_view instrument) const;
    /// The selected machine and those beside it, in the recording's order: at most four in panes.
    std::vector<MachineId> shownMachines() const;
    /// Whether the machine has a copy at some tick. While the recording grows, a new copy may take a while to count.
    bool hasCopy(MachineId machine, EntityId entity) const;
    /// With the first few machines beside the selected one.
    void setMode(ViewMode mode);
    void showOrHideBeside(MachineId machine);
    void addPlot(const Plot& plot);

    enum class When { Now, TickBefore, InOtherRun };
    /// The machine's frame at the playhead. Null where it has none. Valid until the session changes.
    const Frame* frame(MachineId machine, When when = When::Now) const
    {
        return frameWith(machine, std::nullopt, when);
    }
    /// Likewise, but it need have no more than its tick and the machine's own state.
    const Frame* briefFrame(MachineId machine) const { return frameWith(machine, noEntity, When::Now); }
    /// Those that the machine shows at the playhead. Valid until the session changes.
    const std::vector<DebugShape>& shapes(MachineId machine, When when = When::Now) const;
    /// Null where the machine has no copy. With noEntity, the machine's own state.
    const State* state(MachineId machine, EntityId entity, When when = When::Now) const;

    const analysis::Verdict& verdict() const { return m_verdict; }
    bool isJudged() const { return m_judged; }
    void setVerdict(analysis::Verdict verdict);
    const std::optional<Event>& focusedEvent() const { return m_event; }
    const std::optional<analysis::Finding>& focusedFinding() const { return m_finding; }
    /// Seeks to it, and leaves the selection as it is.
    void explain(const Event& event);
    void explain(const analysis::Finding& finding);
    /// Selects its entity, and tells of the record behind it. The playhead stays.
    void focusOn(const DebugShape& shape, MachineId machine);
    /// Also selects its entity and machine.
    void focusOn(const Event& event);
    /// Likewise, and shows its machine beside the server.
    void focusOn(const analysis::Finding& finding);

    const std::vector<analysis::Match>& matches() const { return m_matches; }
    void setMatches(std::vector<analysis::Match> matches);
    const OtherRun& otherRun() const { return m_otherRun; }
    void setOtherRun(OtherRun run);
    /// The same series in the other run, matched by names.
    std::optional<Series> inOtherRun(const Series& series) const;
    std::optional<analysis::Subject> inOtherRun(analysis::Subject subject) const;

    Expressions& expressions() const { return *m_expressions; }
    const Highlight& highlight() const { return m_highlight; }
    void setHighlight(const Highlight& highlight);

    const Theme& theme() const { return *m_theme; }
    void setTheme(const Theme& theme);
    QColor colourOf(MachineId machine) const;
    /// That of its kind if one is declared, or else of its team, or else one of its own or of its kind.
    QColor colourOfEntity(EntityId entity) const;
    QString nameOf(MachineId machine) const { return qs(m_recording->machines()[machine].name); }
    QString timeOf(Tick tick, int decimals = 2) const { return qs(formatTime(tick, header().tickRate, decimals)); }

signals:
    void changed(int aspects);
    void sought();
    void controlWanted(const walkerscope::Control& control);
    /// An instrument has the answer to what was just focused on.
    void instrumentWanted(const std::string& instrument);
    /// The user has clicked the selected entity's value on that machine.
    void valuePicked(walkerscope::MachineId machine, const std::string& field);
    /// One line for the user.
    void noticed(const QString& message, bool isTrouble);
    /// What that line said no longer holds.
    void noticeOutdated(const QString& message);
    /// To fill the window: the instrument of that name, or without one the plot at that place.
    void enlargementWanted(const std::string& instrument, int plot);

private:
    void announce(int aspects);
    Tick tickOf(When when) const;
    const Frame* frameWith(MachineId machine, std::optional<EntityId> only, When when) const;
    /// The recording and machine that `when` speaks of; a null one if there is none.
    std::pair<const Recording*, MachineId> sourceOf(MachineId machine, When when) const;
    /// `topic` is the name of a check or of a kind of event.
    void askForInstrument(EntityId entity, std::string_view topic);

    std::unique_ptr<Recording> m_recording;
    Source m_source;
    ViewState m_view;
    analysis::Verdict m_verdict;
    bool m_judged = false;
    std::optional<Event> m_event;
    std::optional<analysis::Finding> m_finding;
    std::vector<analysis::Match> m_matches;
    OtherRun m_otherRun;
    Highlight m_highlight;
    const Theme* m_theme = &Theme::dark();
    std::uint64_t m_headerNumber = 0;
    mutable std::map<std::tuple<MachineId, When, std::optional<EntityId>>, std::optional<Frame>> m_frames;
    mutable std::map<std::pair<MachineId, When>, std::vector<DebugShape>> m_shapes;
    mutable std::map<std::pair<MachineId, EntityId>, bool> m_hasCopy;
    mutable std::map<std::string, std::ptrdiff_t> m_teamPlaces;
    std::vector<Expectation> m_ownChecks;
    std::unique_ptr<Expressions> m_expressions;
};

} // namespace walkerscope::ui
