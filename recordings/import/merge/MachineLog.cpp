#include "recordings/import/merge/MachineLog.h"

#include "protocol/base/Text.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/model/Limits.h"
#include "protocol/model/LogKeys.h"
#include "recordings/import/Prefetch.h"

#include <fmt/format.h>

#include <span>
#include <utility>

namespace walkerscope::logs {
namespace {

constexpr std::ptrdiff_t furthestMove = 2000;
/// The milliseconds by which the checks allow a clock to be off.
constexpr std::int64_t longestPileUp = 500;
/// Above the ids of the game's events, of prints and of lists of players.
constexpr std::uint64_t alignmentIds = 3'500'000'000;

bool belongsBefore(const Entry& entry, const Entry& other)
{
    if (entry.segment && other.segment && entry.segment != other.segment)
        return false;
    if (entry.record->sequence && other.record->sequence)
        return entry.record->sequence < other.record->sequence;
    // The stream events of one copy stay in the order of their lines.
    const auto isStream = [](const Entry& one) { return one.record->kind.starts_with("stream."); };
    return entry.tick < other.tick && (entry.entity != other.entity || !isStream(entry) || !isStream(other));
}

} // namespace

Notice Entry::notice(const std::string& text, Notice::Cost cost) const
{
    return {fmt::format("{}:{}: {}", source->name, record->line, text), cost};
}

void MachineLog::add(Entry&& entry)
{
    // Fast path: nearly every record follows the one before.
    if (!m_waiting.empty() && m_waiting.back().segment && m_waiting.back().tick <= entry.tick &&
        !belongsBefore(entry, m_waiting.back())) {
        m_waiting.add(std::move(entry));
        return;
    }
    auto position = m_waiting.end();
    for (auto look = position; look != m_waiting.begin() && m_waiting.end() - look < furthestMove; --look) {
        if (belongsBefore(entry, look[-1]))
            position = look - 1;
        else if (look[-1].segment || !entry.record->sequence)
            break;
    }
    // If seq and t disagree, t is adjusted: the previous record's if only that one is ahead, otherwise this record's.
    const auto before = position - m_waiting.begin();
    if (before >= 2 && position[-1].segment == entry.segment && position[-2].tick <= entry.tick)
        position[-1].tick = std::min(position[-1].tick, entry.tick);
    if (position != m_waiting.end())
        entry.tick = std::min(entry.tick, position->tick);
    entry.tick = std::max(entry.tick, before > 0 ? position[-1].tick : m_lastTick + 1);
    m_waiting.insert(position, std::move(entry));
}

/// Its state and its entities are still those of an earlier frame.
void MachineLog::begin(Frame& frame) const
{
    overwrite(frame.machine, m_setup.name);
    frame.tick = nextTick();
    frame.role = roleOf(m_setup.name);
    frame.events.clear();
    frame.shapes.clear();
    frame.since.reset();
    frame.gone.clear();
}

LoggedFrame MachineLog::takeFrame()
{
    // The records have waited for seconds of all machines' lines, and have left the cache.
    static constexpr std::size_t mostPrefetched = 16;
    const auto forEachSoon = [this](auto visit) {
        const std::size_t count = std::min(m_waiting.size(), mostPrefetched);
        for (const Entry& entry : std::span(m_waiting.begin(), count)) {
            if (entry.tick != nextTick())
                break;
            visit(*entry.record);
        }
    };
    std::unique_ptr<Frame> made = m_setup.frames.take(m_lastEntityCount);
    prefetchOwnParts(*made);
    forEachSoon([](const LogRecord& record) { prefetch(&record, sizeof record); });
    forEachSoon([](const LogRecord& record) {
        prefetch(record.state.data(), record.state.size() * sizeof(StateValue));
        prefetch(record.text.data(), record.text.size());
    });
    Frame& frame = *made;
    prefetchEntities(frame);
    begin(frame);
    OpenFrame draft{frame};
    std::size_t source = 0;
    for (; !m_waiting.empty() && nextTick() == frame.tick; m_waiting.take()) {
        source = m_waiting.front().segment ? m_waiting.front().segment->source : source;
        apply(m_waiting.front(), draft);
    }
    prefetchWatches(frame);
    if (!draft.idle) {
        const bool backed = draft.hasRecord || draft.isAmongRecords;
        m_own.fill(frame.state, frame.tick, backed);
        m_copies.fill(frame, backed);
    } else {
        frame.state.clear();
        frame.entities.clear();
        m_copies.skipFrame();
    }
    m_lastEntityCount = frame.entities.size();
    addEngineWatches(frame.state, m_statistics, m_engine);
    if (m_isUnaligned)
        frame.state.watches().add(logKeys::unaligned, true);
    const std::optional<Gap> gap = gapBefore(draft);
    m_lastTick = frame.tick;
    m_lastRecordTick = draft.hasRecord ? frame.tick : m_lastRecordTick;
    m_wasIdle = draft.idle;
    return {std::move(made), gap, source};
}

std::optional<Gap> MachineLog::gapBefore(const OpenFrame& draft) const
{
    const Tick tick = draft.frame.tick;
    if (draft.afterLoss || draft.withLoss) {
        const bool follows = m_lastRecordTick >= 0 && !draft.afterStart && draft.afterLoss;
        const TickRange between{follows ? m_lastRecordTick + 1 : std::max(m_lastTick + 1, tick - 1), tick - 1};
        // A gap is at least one tick long, even if the loss is between adjacent ticks.
        if (draft.withLoss || between.empty())
            return Gap{{draft.afterLoss ? std::min(between.first, tick) : tick, tick}};
        if (!draft.afterStart)
            return Gap{between};
    }
    const bool hasStopped = draft.afterStart || draft.idle || m_wasIdle || (draft.afterLast && !draft.hasRecord);
    if (m_lastTick < 0 || !hasStopped)
        return std::nullopt;
    // Add the gap even between adjacent ticks, since checks must not follow a copy from one launch into the next.
    const Tick first = draft.afterStart ? std::min(m_lastTick + 1, tick - 1) : m_lastTick + 1;
    return Gap{{first, tick - 1}, draft.afterLoss ? Gap::Reason::NotReceived : Gap::Reason::Stopped};
}

void MachineLog::apply(Entry& entry, OpenFrame& draft)
{
    draft.idle = draft.idle && entry.idle;
    draft.afterLast = entry.afterLast;
    draft.isAmongRecords = draft.isAmongRecords && entry.isAmongRecords;
    m_engine = entry.engine;
    m_isUnaligned = entry.isUnaligned;
    if (!entry.segment && !entry.event)
        m_statistics = std::move(entry.record->values);
    if (entry.segment) {
        if (const LogSegment* before = std::exchange(m_segment, entry.segment); before && before != m_segment) {
            draft.afterStart = true;
            m_sequence.reset();
            m_statistics.clear();
            m_notedOffset.reset();
            m_own.forget();
            m_copies = LoggedCopies(m_setup.growing);
        }
        const std::int64_t frameTime = draft.frame.tick * 1000 / logTickRate;
        const std::int64_t loggedTime = std::min(std::exchange(entry.record->time, frameTime), frameTime);
        // When a growing log's clock is set back, its records pile up until their times have caught up.
        if (m_setup.growing && entry.segment->alignment.server && frameTime - loggedTime > longestPileUp)
            m_isUnaligned = true;
        noteAlignment(entry, draft.frame);
        if (followSequence(entry, draft)) {
            hold(entry, loggedTime, draft);
            addShape(entry, draft.frame);
        }
        draft.hasRecord = true;
    }
    if (entry.event) {
        if (const Tick moved = draft.frame.tick - std::exchange(entry.event->tick, draft.frame.tick);
            moved != 0 && entry.segment)
            entry.event->values.add(logKeys::moved, moved);
        draft.frame.events.push_back(std::move(*entry.event));
    }
}

bool MachineLog::followSequence(const Entry& entry, OpenFrame& draft)
{
    const LogRecord& record = *entry.record;
    const std::int64_t missing = record.sequence && m_sequence ? *record.sequence - *m_sequence - 1 : 0;
    if (missing < -1) {
        m_setup.notify(entry.notice(fmt::format("seq={} comes too late to be put in order", *record.sequence),
                                    Notice::Cost::Record));
        lose(draft);
        return false;
    }
    if (record.sequence)
        m_sequence = record.sequence;
    if (missing > entry.lostBefore) {
        const std::int64_t count = missing - entry.lostBefore;
        m_setup.notify(entry.notice(fmt::format("{} record{} of {} missing before seq={}", count, count == 1 ? "" : "s",
                                                record.machine, *record.sequence),
                                    Notice::Cost::Value));
        addOwnEvent(entry, commonEvents.logMissing, noEntity, Values().add("records", count), draft);
    }
    if (missing > 0 || entry.lostBefore > 0)
        lose(draft);
    return true;
}

/// The lost record may have changed anything, or have removed an entity.
void MachineLog::lose(OpenFrame& draft)
{
    (draft.hasRecord ? draft.withLoss : draft.afterLoss) = true;
    m_own.forget();
    m_copies.forgetValues();
}

HeldValues* MachineLog::valuesFor(const Entry& entry, OpenFrame& draft)
try {
    const LogRecord& record = *entry.record;
    if (entry.entity == noEntity)
        return record.onlyDraws ? nullptr : &m_own;
    if (record.kind == commonEvents.streamOut) {
        if (const auto copy = m_copies.remove(entry.entity); copy && copy->values.hasValuesFrom(draft.frame.tick))
            addOwnEvent(entry, commonEvents.logOverwritten, entry.entity, copy->values.values(), draft);
        return nullptr;
    }
    const bool onlyMentionsIt = record.onlyDraws || (!record.kind.empty() && record.kind != commonEvents.streamIn);
    const bool exists = onlyMentionsIt && m_copies.has(entry.entity);
    if (onlyMentionsIt && (exists ? !entry.parent : m_copies.isGone(entry.entity)))
        return nullptr;
    LoggedCopies::Copy& copy = m_copies.change(entry.entity, record.entity, *entry.entityKind);
    copy.parent = entry.parent.value_or(copy.parent);
    return exists ? nullptr : &copy.values;
} catch (const Error& error) {
    m_setup.notify(entry.notice(error.what(), Notice::Cost::Record));
    draft.withLoss = true;
    return nullptr;
}

std::optional<Value> MachineLog::watchOf(const Entry& entry, const StateValue& logged)
{
    const WatchTypes::Seen* seen = m_watches.get(*logged.key, [&] { return m_setup.types.find(logged.key->name); });
    std::optional<Value> watch = m_setup.types.valueOf(logged.literal(), logged.reading(), seen);
    if (!watch) {
        m_setup.notify(entry.notice(fmt::format("{} is {} here, unlike its other values; the value is left out",
                                                logged.key->name, inQuotes(logged.text)),
                                    Notice::Cost::Value));
    }
    if (watch && m_setup.types.isFirstTextAmongNumbers(logged.literal(), *watch)) {
        m_setup.notify(
            entry.notice(fmt::format("{} is the text {} here, and a number elsewhere; its texts count as unknown "
                                     "when compared with a number",
                                     logged.key->name, inQuotes(logged.text)),
                         Notice::Cost::Nothing));
    }
    return watch;
}

void MachineLog::hold(const Entry& entry, std::int64_t loggedTime, OpenFrame& draft)
{
    const LogRecord& record = *entry.record;
    HeldValues* held = valuesFor(entry, draft);
    if (!held)
        return;
    const auto valuesOf = [&](const StateValue& value) -> HeldValues& {
        return value.field() && value.field()->info.scope == FieldScope::Machine ? m_own : *held;
    };
    const auto overwrites = [&](const StateValue& value) { return held->wouldOverwrite(value, draft.frame.tick); };
    if (held->hasValuesFrom(draft.frame.tick) && std::ranges::any_of(record.state, overwrites))
        addOwnEvent(entry, commonEvents.logOverwritten, entry.entity, held->values(), draft);
    if (record.cutShort && record.kind.empty()) {
        held->forget();
        draft.withLoss = true;
    }
    const bool isLate = !record.sequence && tickOfTime(loggedTime) < draft.frame.tick;
    for (const StateValue& logged : record.state) {
        if (isLate && valuesOf(logged).isNewerThan(logged, loggedTime)) {
            m_setup.notify(entry.notice(fmt::format("this record comes after one with a later time, so {} is unknown "
                                                    "until it is logged again; seq= would give their order",
                                                    logged.key->name),
                                        Notice::Cost::Value));
            valuesOf(logged).set({.key = logged.key, .unreadable = true}, {}, m_setup.sampling, record.time,
                                 loggedTime);
            continue;
        }
        valuesOf(logged).set(logged, logged.isWatch() ? watchOf(entry, logged) : std::nullopt, m_setup.sampling,
                             record.time, loggedTime);
    }
    held->noteRecord(record, entry.entity == noEntity ? nullptr : &entry.source->label);
}

void MachineLog::addShape(Entry& entry, Frame& frame) const
{
    if (!entry.record->shape)
        return;
    if (frame.shapes.size() >= limits::listLength) {
        m_setup.notify(entry.notice(
            fmt::format("a machine is limited to {} shapes in one tick; the shape is left out", limits::listLength),
            Notice::Cost::Value));
        return;
    }
    DebugShape& shape = frame.shapes.emplace_back(std::move(*entry.record->shape));
    shape.entity = entry.entity;
    shape.file = entry.source->label;
    shape.line = entry.record->line;
}

void MachineLog::noteAlignment(const Entry& entry, Frame& frame)
{
    const Alignment& alignment = entry.segment->alignment;
    if (alignment.state != Alignment::State::Shifted ||
        std::exchange(m_notedOffset, alignment.offset) == alignment.offset)
        return;
    constexpr const EventKind& aligned = commonEvents.logAligned;
    Values values;
    values.add(aligned["offset"], entry.segment->span().first - entry.segment->times.first);
    values.add(aligned["error"], alignment.error).add(aligned["basis"], alignment.basis);
    if (alignment.partsPerMillion() != 0)
        values.add(aligned["drift"], alignment.partsPerMillion());
    addOrigin(values, *entry.record, *entry.source);
    frame.events.push_back({{m_setup.name, alignmentIds + ++m_alignmentCount},
                            frame.tick,
                            std::string(aligned.name),
                            noEntity,
                            {},
                            std::move(values)});
}

void MachineLog::addOwnEvent(const Entry& entry, const EventKind& kind, EntityId entity, Values values,
                             OpenFrame& draft) const
{
    // A frame holds a limited number of events, and the game's own have priority.
    constexpr std::size_t mostEvents = limits::listLength / 2;
    if (draft.frame.events.size() >= mostEvents) {
        m_setup.notify(
            entry.notice(fmt::format("one tick is limited to {} events, so {} is left out", mostEvents, kind.name),
                         Notice::Cost::Value));
        return;
    }
    addOrigin(values, *entry.record, *entry.source);
    draft.frame.events.push_back(
        {m_setup.spareId(), draft.frame.tick, std::string(kind.name), entity, {}, std::move(values)});
}

} // namespace walkerscope::logs
