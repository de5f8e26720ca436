#include "inspector/analysis/checks/Merging.h"
#include "inspector/analysis/checks/general/Checks.h"
#include "inspector/analysis/evidence/Lives.h"
#include "inspector/analysis/evidence/Replication.h"
#include "inspector/analysis/evidence/ValueHistory.h"
#include "inspector/analysis/evidence/lag/LagLimits.h"
#include "protocol/base/Text.h"

namespace walkerscope::analysis::checks {
namespace {

bool isDefault(const Column& column, int row, const FieldInfo& field)
{
    return field.type == FieldType::Text ? column.texts[column.values[row]].empty() : column.values[row] == 0;
}

class Desync : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        if (evidence().isServer(slice.machine()))
            return;
        if (std::exchange(m_fieldCount, recording().fields().size()) != recording().fields().size())
            m_replicated = replicatedFields(recording());
        if (std::ranges::none_of(m_replicated, [&slice](const FieldInfo* field) { return slice.has(field->id); }))
            return;
        findSources(slice, rows);
        const bool hasRules = !header().declarations.fields.empty();
        for (const FieldInfo* field : m_replicated) {
            if (!slice.has(field->id))
                continue;
            const auto agreement = [&](int row) { return agreementIn(slice, row, *field); };
            const RowMask sent =
                hasRules ? rowsSentTo(evidence(), slice, ruleFor(recording(), slice.entity(), *field)) : rows;
            const RowMask shown = rows & sent & evidence().backed(slice, field->id);
            const RowMask doubtful = shown & ~plainlyEqual(slice, *field);
            Truth differs{.fails = shown & ~doubtful};
            for (const int row : Rows(doubtful)) {
                const Agreement::Kind kind = agreement(row).kind;
                differs.holds |= RowMask{kind == Agreement::Differs} << row;
                differs.fails |= RowMask{kind == Agreement::Agrees} << row;
            }
            // A difference that is too short for a finding does not count as a passed case either.
            countJudged(std::popcount(differs.fails));
            if (differs.fails != 0)
                noteJudged(field->name);
            const auto mustLast = [&](int row) {
                return std::max(agreement(row).mustLast, graceOfNewCopy(slice, row, *field));
            };
            // Rows in which the watch has another type belong to an episode of that type's field.
            RowMask ends = differs.fails | (rows & ~sent);
            for (const FieldId other : field->otherTypes)
                ends |= slice.known(other);
            const auto observe = [&](const EpisodeTracker::Moment& moment) { follow(slice, *field, moment); };
            m_episodes.follow(slice, rows, {differs.holds, ends}, field->id, std::cref(mustLast), std::cref(observe));
        }
    }

    std::optional<int> casesAtRest(const EntitySlice& slice, int row) override
    {
        if (evidence().isServer(slice.machine()))
            return 0;
        const auto snapshot = slice.get(fields::net::snapshotTick, row);
        if (m_episodes.isOpen(slice) || snapshot != snapshotOf(slice, row) || snapshot > slice.tick(row))
            return std::nullopt;
        const Tick when = snapshot ? allTicks.clamp(*snapshot) : slice.tick(row);
        int cases = 0;
        for (const FieldInfo* field : m_replicated) {
            if (!hasRow(evidence().backed(slice, field->id), row))
                continue;
            const ReplicationRule rule = ruleFor(recording(), slice.entity(), *field);
            if (rule.to == Replication::Owner && slice.where(fields::body::owner, std::identity()) != 0)
                return std::nullopt;
            const EntitySlice* server = hasRow(rowsSentTo(evidence(), slice, rule), row)
                                            ? evidence().serverSlice(slice.entity(), when)
                                            : nullptr;
            const auto servers = server ? server->value(*field, server->chunk().rowAt(when)) : std::nullopt;
            if (!servers)
                continue;
            if (!isCloseEnough(recording(), {slice.machine(), slice.entity(), field->id}, *slice.value(*field, row),
                               *servers))
                return std::nullopt;
            noteJudged(field->name);
            ++cases;
        }
        return cases;
    }

private:
    using Stage = Suspicion::Stage;

    /// One of the server's slices, and the client's rows whose snapshots lie in it.
    struct Source {
        const EntitySlice* slice;
        RowMask rows;
    };

    std::optional<Tick> snapshotOf(const EntitySlice& slice, int row) const
    {
        const auto field = fields::net::snapshotTick;
        return hasRow(evidence().backed(slice, field.id), row) ? slice.get(field, row) : std::nullopt;
    }

    Agreement agreementIn(const EntitySlice& slice, int row, const FieldInfo& field) const
    {
        const Value value = *slice[field.id].value(row, field);
        const Tick tick = slice.tick(row);
        const auto snapshot = snapshotOf(slice, row);
        const auto at = [&](Tick when) {
            return agreementOf(evidence(), {slice.machine(), slice.entity(), field.id}, value, when, snapshot);
        };
        Agreement now = at(tick);
        if (now.kind == Agreement::Agrees || (now.kind == Agreement::Differs && now.mustLast < 0) || snapshot ||
            !recording().server())
            return now;
        // If the copy had this value in the previous frame, it has had it ever since, however long ago that was.
        const Samples own = samplesOf(evidence(), {slice.machine(), slice.entity(), field.id}, {tick - 1, tick});
        if (!own.whole() || own.all.front().value(field) != value)
            return now;
        const Tick since = own.all.front().tick();
        const Tick last =
            std::min(tick, recording().machines()[*recording().server()].ticks().last - evidence().allowedSkew());
        // After the server's end, its last value may be the client's.
        const bool fitsLastValue =
            last < tick && at(std::min(tick, last + evidence().allowedSkew())).kind == Agreement::Agrees;
        Agreement held = last >= since && !fitsLastValue ? at(last) : Agreement{};
        if (held.kind != Agreement::Differs)
            return now;
        if (last - held.mustLast - 1 >= since && at(last - held.mustLast - 1).kind == Agreement::Differs)
            held.mustLast = -1;
        return held;
    }

    /// Returns how many ticks a new copy's value may differ, or -1. A game may log a new copy before its first values
    /// have arrived.
    Tick graceOfNewCopy(const EntitySlice& slice, int row, const FieldInfo& field) const
    {
        const auto copy = evidence().reportsEverything()
                              ? std::nullopt
                              : copies().originOf(slice.machine(), slice.entity(), slice.tick(row));
        if (!copy || slice.tick(row) > copy->tick + evidence().allowedSkew())
            return -1;
        const Column& column = slice[field.id];
        const auto first = recording().valueAt({slice.machine(), slice.entity(), field.id}, copy->tick);
        return isDefault(column, row, field) || first == column.value(row, field) ? evidence().allowedSkew() : -1;
    }

    /// The last ticks at which a client's value was in step with the server.
    struct Past {
        std::optional<Tick> serverLeft; ///< When the server went on from the value, if it ever had it.
        Tick clientTook = 0;
    };

    Past pastOf(const EntitySlice& slice, const FieldInfo& field, const Value& value, Tick tick) const
    {
        const Tick earliest = tick - evidence().allowedLag() - evidence().ticksOf(lagLimits::history);
        const Series server{*recording().server(), slice.entity(), field.id};
        auto left =
            leftAt(evidence(), server, {earliest, tick}, value, ruleFor(recording(), slice.entity(), field).tolerance);
        const TickRange since{left ? std::min(*left - 1, tick) : earliest, tick};
        const Tick took = heldSince(evidence(), {slice.machine(), slice.entity(), field.id}, since);
        // The server may have had the value for as long as its own is not known.
        if (!left && evidence().isFromLogs()) {
            const ValueHistory known(evidence(), server, {took, tick});
            const bool hasFit = known.lastFitBy(value, tick) || known.runs().empty();
            const auto next = hasFit ? known.leftAt(value, tick) : known.runs().front().ticks.first;
            left = next > took + evidence().allowedSkew() ? next : std::nullopt;
        }
        return {left, took};
    }

    /// Returns the tick at which the desync began. The allowed lag hides a stuck value for a while, but the value has
    /// been wrong since the server's value changed.
    Tick beginningOf(const EntitySlice& slice, const FieldInfo& field, Tick noticed) const
    {
        const auto value = recording().valueAt({slice.machine(), slice.entity(), field.id}, noticed);
        if (!value)
            return noticed;
        const Past past = pastOf(slice, field, *value, noticed);
        const Lives::Life* life = evidence().lives().at(slice.entity(), noticed);
        return std::min(noticed, std::max(past.serverLeft.value_or(life ? life->ticks.first : 0), past.clientTook));
    }

    Stage stageIn(const EntitySlice& slice, int row, const FieldInfo& field) const
    {
        const Tick tick = slice.tick(row);
        const Past past = pastOf(slice, field, *slice[field.id].value(row, field), tick);
        const auto copy = copies().originOf(slice.machine(), slice.entity(), tick);
        const Tick made = copy ? copy->tick : launchOf(recording(), slice.machine(), tick);
        const auto first = recording().valueAt({slice.machine(), slice.entity(), field.id}, past.clientTook - 1);
        const bool isFirst = past.clientTook <= made || (!first && past.clientTook <= made + evidence().allowedLag());
        const Tick mustLast = agreementIn(slice, row, field).mustLast;
        if (!past.serverLeft && !(isFirst && isDefault(slice[field.id], row, field)))
            return {Stage::Wrong, past.clientTook, tick, mustLast, past.clientTook, isFirst};
        // The part of `mustLast` that allows for clocks and for an older snapshot is the Ruling's to allow for.
        const Tick uncertainty = std::min(mustLast - evidence().allowedSkew(), serverStepAt(slice, field, tick));
        Stage late{Stage::Late, std::max(past.serverLeft.value_or(0), made), tick, std::max<Tick>(uncertainty, 0)};
        late.takenAt = isFirst ? std::nullopt : std::optional(past.clientTook);
        return late;
    }

    /// Returns whether a number is over twice any that the server has had lately.
    bool isFarOff(const EntitySlice& slice, const FieldInfo& field, const Value& value, Tick tick) const
    {
        const auto sizeOf = [](const Value& of) { return std::abs(asNumber(of).value_or(0)); };
        const auto isNear = [&](const ValueHistory::Run& run) { return sizeOf(value) <= 2 * sizeOf(run.value) + 1; };
        bool isFar = true;
        searchBack(evidence(), {*recording().server(), slice.entity(), field.id},
                   {tick - evidence().ticksOf(lagLimits::history), tick}, 0, [&](const ValueHistory& history) {
                       isFar = std::ranges::none_of(history.runs(), isNear);
                       return !isFar;
                   });
        return isFar;
    }

    Tick serverStepAt(const EntitySlice& slice, const FieldInfo& field, Tick tick) const
    {
        return samplesOf(evidence(), {*recording().server(), slice.entity(), field.id}, {tick - 1, tick}).longestStep();
    }

    void follow(const EntitySlice& slice, const FieldInfo& field, const EpisodeTracker::Moment& moment)
    {
        const int row = moment.onset.row;
        if (moment.kind == EpisodeTracker::Moment::Begins)
            moment.tag = reportDifference(slice, moment.onset, field);
        else if (evidence().measuresLag() && moment.kind == EpisodeTracker::Moment::Heals)
            heal(moment.tag, slice, row, field);
        else if (evidence().measuresLag())
            goOn(moment.tag, slice, row, field);
    }

    void heal(std::size_t number, const EntitySlice& slice, int row, const FieldInfo& field)
    {
        const auto value = slice.value(field, row);
        suspicion(number).healedAt = slice.tick(row);
        suspicion(number).hasServerFollowed = value && isSameValue(*value, m_staged[number].first);
    }

    void goOn(std::size_t number, const EntitySlice& slice, int row, const FieldInfo& field)
    {
        Suspicion& own = suspicion(number);
        auto& [value, examined] = m_staged[number];
        const Stage& stage = own.stages.back();
        const Tick tick = slice.tick(row);
        const Value now = *slice[field.id].value(row, field);
        // Searching the server's past is slow, so a value that keeps changing is looked up only now and then.
        const bool isSettled =
            stage.nature == Stage::Wrong && tick - stage.since > evidence().ticksOf(lagLimits::longestBlock);
        const bool isDue = !isSettled && tick - examined >= evidence().ticksOf(lagLimits::reordering);
        if (!isSameValue(value, now) && isDue) {
            own.goOn(stageIn(slice, row, field));
            std::tie(value, examined) = std::pair(now, tick);
        } else if (isSameValue(value, now) || stage.nature == Stage::Wrong) {
            own.goOn(tick);
        }
        own.lastSeen = tick;
    }

    void findSources(const EntitySlice& slice, RowMask rows)
    {
        const Column& snapshots = slice[fields::net::snapshotTick.id];
        m_sources.clear();
        const bool hasGaps = recording().server() &&
                             recording().hasGap(*recording().server(), {slice.tick(0), slice.chunk().ticks().back()});
        int at = 0;
        for (const int row : Rows(rows & slice.present())) {
            const Tick tick = snapshots.knows(row) ? snapshots.as<Tick>(row) : slice.tick(row);
            const EntitySlice* source = m_sources.empty() ? nullptr : m_sources.back().slice;
            if (!source || hasGaps || tick < source->tick(at) || tick > source->chunk().ticks().back()) {
                source = evidence().serverSlice(slice.entity(), tick);
                if (!source)
                    continue;
                m_sources.push_back({source, 0});
                at = 0;
            }
            while (at + 1 < source->chunk().directory().rows() && source->tick(at + 1) <= tick)
                ++at;
            m_sources.back().rows |= RowMask{1} << row;
            m_sourceRows[row] = at;
        }
    }

    /// Returns the rows whose bits equal those of their snapshot. This is the fast path: nearly all rows do, and most
    /// values are constant most of the time.
    RowMask plainlyEqual(const EntitySlice& slice, const FieldInfo& field) const
    {
        RowMask equal = 0;
        for (const Source& source : m_sources) {
            const bool knownThroughout =
                source.slice->known(field.id) == firstRows(source.slice->chunk().directory().rows());
            if (knownThroughout && slice.hasSameConstant(*source.slice, field.id)) {
                equal |= source.rows;
            } else if (field.type != FieldType::Text) {
                const Column& ours = slice[field.id];
                const Column& theirs = (*source.slice)[field.id];
                equal |= rowsWhere(source.rows & ours.known, [&](int row) {
                    return theirs.knows(m_sourceRows[row]) && theirs.values[m_sourceRows[row]] == ours.values[row];
                });
            }
        }
        return equal;
    }

    /// Returns the end of the message, which says what the server's value was compared by.
    std::string basisOf(const EntitySlice& slice, int row, const Agreement& agreement, bool isOnlyLate) const
    {
        if (!agreement.byAllowance)
            return fmt::format("in the snapshot of tick {}", *slice.get(fields::net::snapshotTick, row));
        if (isOnlyLate)
            return "by then";
        return fmt::format("and never had the client's value within the allowed lag of {}",
                           secondsText(evidence().allowedLag()));
    }

    /// Returns the number of the suspicion, if the lag is measured.
    std::size_t reportDifference(const EntitySlice& slice, EpisodeTracker::Onset onset, const FieldInfo& field)
    {
        const int row = onset.row;
        const Agreement agreement = agreementIn(slice, row, field);
        auto stage = evidence().measuresLag() ? std::optional(stageIn(slice, row, field)) : std::nullopt;
        const auto shown = [&field](const Value& held) {
            const Value value = field.type == FieldType::Enum ? held : withName(held, field.enumerants);
            return typeOf(value) == FieldType::Text ? inQuotes(toText(value)) : toText(value);
        };
        const Tick tick = agreement.byAllowance || stage ? beginningOf(slice, field, onset.tick) : onset.tick;
        const std::string ofEntity = slice.entity() == noEntity ? "" : " of " + recording().entityName(slice.entity());
        const std::string when =
            basisOf(slice, row, agreement, !evidence().hasHardLimit() && stage->nature == Stage::Late);
        Finding& finding = report(slice.machine(), slice.entity(), tick,
                                  "{0}{1} is {2} on {machine}, but the server had {3} {4}.", field.name, ofEntity,
                                  shown(*slice[field.id].value(row, field)), shown(*agreement.serverValue), when);
        const auto callback =
            evidence().lastEvent(slice.machine(), slice.entity(), commonEvents.callback, {tick, tick});
        finding.event = callback ? callback->id : EventId();
        finding.fields = {field.name};
        noteJudged(field.name);
        if (!stage)
            return 0;
        const Value value = *slice[field.id].value(row, field);
        if (stage->nature == Stage::Wrong)
            stage->since = std::min(stage->since, tick);
        const std::size_t number = suspect({.client = slice.machine(),
                                            .entity = slice.entity(),
                                            .sort = {Sort::Value, field.id},
                                            .patience = evidence().ticksOf(lagLimits::longestSkip),
                                            .stages = {*stage},
                                            .isPredicted = ruleFor(recording(), slice.entity(), field).isPredicted,
                                            .isBehindSnapshot = !agreement.byAllowance,
                                            .isFarOff = isFarOff(slice, field, value, slice.tick(row))});
        m_staged.emplace_back(value, slice.tick(row));
        return number;
    }

    /// For each suspicion, the value of its last stage and when that was examined.
    std::vector<std::pair<Value, Tick>> m_staged;
    FieldId m_fieldCount = 0;
    std::vector<const FieldInfo*> m_replicated;
    std::vector<Source> m_sources;             ///< The server's slices for the current slice.
    std::array<int, chunkRows> m_sourceRows{}; ///< For each current row, its snapshot's row in the source.
    EpisodeTracker m_episodes{evidence(), EpisodeTracker::Least::OneTick};
};

} // namespace

CheckInfo desync()
{
    const Explanation explanation{
        .title = "A value on {machine} differs from the server's",
        .meaning = "A replicated value is not what the server had, and lag does not explain it: the client has had "
                   "later updates, or the server never had this value. The value was changed on the client, cut short "
                   "on its way, or never sent.",
        .fix = "Write the value on the server only, mark it as changed after every write, and check that its network "
               "type can hold it.",
        .marks = Explanation::Differences};
    return {.name = "desync",
            .severity = Severity::Error,
            .summary = "A replicated value differs from the server's, and lag does not explain it",
            .explanation = explanation,
            .needs = {{Need::ReplicatedValue, {"a replicated field or watch on both the server and a client"}}},
            .make = makeCheck<Desync>,
            .comparesMachines = true,
            .fewestMerged = manyFindings};
}

} // namespace walkerscope::analysis::checks
