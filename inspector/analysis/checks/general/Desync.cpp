#include "inspector/analysis/checks/general/Checks.h"
#include "inspector/analysis/evidence/Replication.h"
#include "protocol/base/Text.h"

namespace walkerscope::analysis::checks {
namespace {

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
            for (const auto& onset :
                 m_episodes.follow(slice, rows, {differs.holds, ends}, field->id, std::cref(mustLast)))
                reportDifference(slice, onset, *field, agreement(onset.row));
        }
    }

private:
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
        Agreement held = last >= since ? at(last) : Agreement{};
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
        const bool isDefault =
            field.type == FieldType::Text ? column.texts[column.values[row]].empty() : column.values[row] == 0;
        const auto first = recording().valueAt({slice.machine(), slice.entity(), field.id}, copy->tick);
        return isDefault || first == column.value(row, field) ? evidence().allowedSkew() : -1;
    }

    /// Returns the tick at which the desync began. The allowed lag hides a stuck value for a while, but the value has
    /// been wrong since the server's value changed.
    Tick beginningOf(const EntitySlice& slice, const FieldInfo& field, Tick noticed) const
    {
        const TickRange lately{noticed - evidence().allowedLag() - evidence().ticksOf(60), noticed};
        const auto value = recording().valueAt({slice.machine(), slice.entity(), field.id}, noticed);
        // Returns the start of the last stretch in which the machine has the value (or lacks it, if `has` is false).
        const auto startOf = [&](MachineId machine, bool has) {
            Tick start = maxTick;
            for (const auto& at : samplesOf(evidence(), {machine, slice.entity(), field.id}, lately).all) {
                if (at.tick() <= noticed)
                    start = (at.value(field) == value) == has ? std::min(start, at.tick()) : maxTick;
            }
            return start;
        };
        return std::min(
            noticed, std::max({startOf(*recording().server(), false), startOf(slice.machine(), true), lately.first}));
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

    void reportDifference(const EntitySlice& slice, EpisodeTracker::Onset onset, const FieldInfo& field,
                          const Agreement& agreement)
    {
        const int row = onset.row;
        const auto shown = [&field](const Value& held) {
            const Value value = field.type == FieldType::Enum ? held : withName(held, field.enumerants);
            return typeOf(value) == FieldType::Text ? inQuotes(toText(value)) : toText(value);
        };
        const Tick tick = agreement.byAllowance ? beginningOf(slice, field, onset.tick) : onset.tick;
        const std::string ofEntity = slice.entity() == noEntity ? "" : " of " + recording().entityName(slice.entity());
        const std::string when =
            agreement.byAllowance
                ? fmt::format("and never had the client's value within the allowed lag of {}",
                              secondsText(evidence().allowedLag()))
                : fmt::format("in the snapshot of tick {}", *slice.get(fields::net::snapshotTick, row));
        Finding& finding = report(slice.machine(), slice.entity(), tick,
                                  "{0}{1} is {2} on {machine}, but the server had {3} {4}.", field.name, ofEntity,
                                  shown(*slice[field.id].value(row, field)), shown(*agreement.serverValue), when);
        const auto callback =
            evidence().lastEvent(slice.machine(), slice.entity(), commonEvents.callback, {tick, tick});
        finding.event = callback ? callback->id : EventId();
        finding.fields = {field.name};
        noteJudged(field.name);
    }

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
        .meaning = "A replicated value is not what the server had in the snapshot that this client last applied, so "
                   "lag does not explain it. The value was changed on the client, cut short on its way, or never sent.",
        .fix = "Write the value on the server only, mark it as changed after every write, and check that its network "
               "type can hold it.",
        .marks = Explanation::Differences};
    return {"desync",
            Severity::Error,
            "A replicated value differs from the server's in the snapshot that the copy last applied",
            explanation,
            {},
            {{Need::ReplicatedValue, {"a replicated field or watch on both the server and a client"}}},
            {},
            makeCheck<Desync>,
            true};
}

} // namespace walkerscope::analysis::checks
