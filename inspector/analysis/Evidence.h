#pragma once

#include "inspector/analysis/Sheet.h"
#include "recordings/Queries.h"

#include <deque>
#include <map>

namespace walkerscope::analysis {

/// A client's copy of a walker, from the tick in which it was made.
struct Birth {
    Tick tick = 0;
    /// The server's tick of its first snapshot. Where the game does not report it, all ticks within the allowed lag.
    TickRange snapshot;
};

/// What the checks may know: a recording's states and events, and its tuning and catalogue.
class Evidence {
public:
    explicit Evidence(const Recording& recording) : m_recording(recording) {}

    const Recording& recording() const { return m_recording; }
    const std::string& machineName(MachineId machine) const { return m_recording.machines()[machine].name; }
    bool isServer(MachineId machine) const { return m_recording.machines()[machine].role == Role::Server; }
    /// The simulation reports every field and every kind of event, so what it does not report has not happened.
    bool reportsEverything() const;
    /// The run went on before the recording's first tick.
    bool isClip() const;
    /// The run went on, or may have, after the recording's last tick.
    bool endsEarly() const;
    bool hasEvents(std::string_view kind) const { return eventCountField(m_recording, kind, 1).has_value(); }

    Tick ticksOf(double seconds) const { return std::llround(seconds * m_recording.header().tickRate); }
    /// How old a client's value may be, where the game does not say which snapshot it came from.
    Tick allowedLag() const;
    /// How far a game's clocks may be ahead of its server's.
    Tick allowedSkew() const { return reportsEverything() ? 0 : ticksOf(0.5); }

    /// The server's copy at its last frame at or before the tick. Null in a gap, and outside its frames.
    /// It stays valid until forgetSheets().
    const Sheet* serverSheet(WalkerId walker, Tick tick) const;
    template <typename T>
    std::optional<T> onServer(WalkerId walker, Field<T> field, Tick tick) const
    {
        const Sheet* sheet = serverSheet(walker, tick);
        return sheet ? sheet->get(field, sheet->chunk().rowAt(tick)) : std::nullopt;
    }
    void forgetSheets() { m_serverSheets.clear(); }

    /// The last such event in the range for which `matches` is true.
    std::optional<Event> lastEvent(MachineId machine, WalkerId walker, std::string_view kind, TickRange range,
                                   const std::function<bool(const Event&)>& matches = {}) const;
    /// Whether the machine's frames cover the range, and it kept its copy of the walker throughout.
    bool watched(MachineId machine, WalkerId walker, TickRange range) const;

    /// The birth of the copy that the client has at the tick. None if the recording does not show it, or has a
    /// gap since.
    std::optional<Birth> birthOf(MachineId machine, WalkerId walker, Tick tick) const;
    /// Of the copy that the event happened to. None also if that copy did not last to the end of the tick.
    std::optional<Birth> birthOf(MachineId machine, const Event& event) const;
    /// To be called for each of a client's sheets, in order.
    void noteBirths(const Sheet& sheet, RowMask rows);

    /// The tick of the machine's frame before this row; none at its first frame and after a gap.
    std::optional<Tick> tickBefore(const Sheet& sheet, int row) const;
    /// Whether something may have begun unseen before this row: it follows a gap, or is the first of a clip.
    bool followsCut(const Sheet& sheet, int row) const;

private:
    struct Copies {
        std::deque<Birth> births;
        std::optional<Tick> lastPresent;
    };
    TickRange firstSnapshotOf(const Sheet& sheet, int row) const;

    const Recording& m_recording;
    mutable std::map<std::pair<WalkerId, Tick>, Sheet> m_serverSheets; ///< By the chunk's first tick.
    std::map<std::pair<MachineId, WalkerId>, Copies> m_copies;
};

} // namespace walkerscope::analysis
