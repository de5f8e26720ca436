#pragma once

#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/Session.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {

/// What the parts of an instrument read: its entity's values and events at the playhead, and the focused fault.
class InstrumentData {
public:
    InstrumentData(const Session& session, std::string name) : m_session(session), m_name(std::move(name)) {}

    /// Returns the instrument's key in view.json and the settings.
    const std::string& name() const { return m_name; }
    const Session& session() const { return m_session; }
    const Recording& recording() const { return m_session.recording(); }
    const Header& header() const { return m_session.header(); }
    Tick playhead() const { return m_session.playhead(); }
    /// Returns the entity that the instrument is pinned to, or else the selected entity.
    EntityId entity() const { return m_session.entityOf(m_name); }
    /// Returns the machines that get a row or a curve: at most `most`, with the selected one among them.
    std::vector<MachineId> machines(std::size_t most = SIZE_MAX) const;
    /// Returns the server, or else the selected machine.
    MachineId authority() const { return recording().server().value_or(m_session.machine()); }
    Series seriesOf(MachineId machine, FieldId field) const { return {machine, entity(), field}; }

    /// Returns the entity's state on a machine. All fields are unknown if the machine has no copy.
    const State& stateOn(MachineId machine) const;
    /// Returns the entity's state on the selected machine.
    const State& state() const { return stateOn(m_session.machine()); }
    const State& serverState() const { return stateOn(recording().server().value_or(-1)); }
    static bool knowsGroup(const State& state, std::string_view group);
    /// Returns the entity's last event of that kind on the server, up to the playhead.
    std::optional<Event> lastOnServer(const EventKind& kind) const;
    /// Returns whether the recording has any event of this kind for an entity.
    bool hasEvents(const EventKind& kind) const;
    /// Returns ticks of about this many seconds around the playhead. They move in pages, so a curve holds still.
    TickRange historyOf(int seconds) const;

    /// Returns readHeldStretches(), and keeps the result for the next drawing.
    std::vector<Stretch> stretchesOf(const Series& series, TickRange ticks, Tick resolution) const;
    /// Returns the time of a tick, and a line with each machine's value of the field then.
    QStringList readoutAt(Tick tick, FieldId field) const;
    /// Returns the run that stateOn() reads.
    Session::When when() const { return m_when; }

    /// Returns the focused finding if it is about the entity, or else null.
    const analysis::Finding* finding() const;
    /// Returns whether the focused finding is about this machine's copy of the entity.
    bool isFaulty(MachineId machine) const;
    /// Returns whether the focused finding ends in this event.
    bool isFaulty(const Event& event) const { return finding() && finding()->event == event.id; }
    /// Returns whether the focused finding has made this value wrong at the playhead.
    bool isWrong(MachineId machine, FieldId field) const;

    /// Returns "*" if the tuning value is assumed, or else "".
    const char* markOf(std::string_view key) const;
    /// Formats the age of a tick, such as "0.4 s ago".
    QString ageOf(Tick tick) const;
    Highlight highlightOf(int part, int index = 0) const { return {part, entity(), index}; }

protected:
    /// Chooses the run that stateOn() reads.
    void setWhen(Session::When when) { m_when = when; }
    void forgetStretches() { m_stretches.clear(); }

private:
    const Session& m_session;
    std::string m_name;
    Session::When m_when = Session::When::Now;
    mutable std::map<std::tuple<MachineId, EntityId, FieldId, Tick, Tick, Tick>, std::vector<Stretch>> m_stretches;
};

/// Formats a number in few characters, whatever its size; "?" if it is unknown.
std::string shortNumber(std::optional<double> number, int decimals = 1);

} // namespace walkerscope::ui
