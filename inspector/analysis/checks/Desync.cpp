#include "inspector/analysis/Replication.h"
#include "inspector/analysis/checks/Checks.h"
#include "protocol/Text.h"

namespace walkerscope::analysis::checks {
namespace {

class Desync : public Check {
public:
    using Check::Check;

    void inspect(const Sheet& sheet, RowMask rows) override
    {
        if (evidence().isServer(sheet.machine()))
            return;
        if (std::exchange(m_fieldCount, recording().fields().size()) != recording().fields().size())
            m_replicated = replicatedFields(recording());
        findSources(sheet, rows);
        for (const FieldInfo* field : m_replicated) {
            if (!sheet.has(field->id))
                continue;
            const auto agreement = [&](int row) {
                return agreementOf(evidence(), sheet.walker(), *field, *sheet[field->id].value(row, *field),
                                   sheet.tick(row), sheet.get(fields::net::snapshotTick, row));
            };
            const RowMask doubtful = rows & sheet.known(field->id) & ~plainlyEqual(sheet, *field);
            Truth differs{.fails = rows & ~doubtful};
            for (const int row : Rows(doubtful)) {
                const Agreement::Kind kind = agreement(row).kind;
                differs.holds |= RowMask{kind == Agreement::Differs} << row;
                differs.fails |= RowMask{kind == Agreement::Agrees} << row;
            }
            for (const auto& onset : m_episodes.follow(sheet, rows, differs, field->id))
                tell(sheet, onset.row, *field, agreement(onset.row));
        }
    }

private:
    /// One of the server's sheets, and the client's rows whose snapshots it holds.
    struct Source {
        const Sheet* sheet;
        RowMask rows;
    };

    void findSources(const Sheet& sheet, RowMask rows)
    {
        const Column& snapshots = sheet[fields::net::snapshotTick.id];
        m_sources.clear();
        int at = 0;
        for (const int row : Rows(rows & sheet.present())) {
            const Tick tick = snapshots.knows(row) ? snapshots.as<Tick>(row) : sheet.tick(row);
            const Sheet* source = m_sources.empty() ? nullptr : m_sources.back().sheet;
            if (!source || tick < source->tick(at) || tick > source->chunk().ticks().back()) {
                source = evidence().serverSheet(sheet.walker(), tick);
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

    /// The rows that have the very bits of their snapshot. Nearly all do, and most values rest most of the time.
    RowMask plainlyEqual(const Sheet& sheet, const FieldInfo& field) const
    {
        RowMask equal = 0;
        for (const Source& source : m_sources) {
            if (sheet.restsLike(*source.sheet, field.id)) {
                equal |= source.rows;
            } else if (field.type != FieldType::Text) {
                const Column& ours = sheet[field.id];
                const Column& theirs = (*source.sheet)[field.id];
                equal |= rowsWhere(source.rows & ours.known, [&](int row) {
                    return theirs.knows(m_sourceRows[row]) && theirs.values[m_sourceRows[row]] == ours.values[row];
                });
            }
        }
        return equal;
    }

    void tell(const Sheet& sheet, int row, const FieldInfo& field, const Agreement& agreement)
    {
        const auto shown = [](const Value& value) {
            return typeOf(value) == FieldType::Text ? inQuotes(toText(value)) : toText(value);
        };
        const Tick tick = sheet.tick(row);
        Finding& finding = report(
            sheet.machine(), sheet.walker(), tick, "{0}{1} is {2} on {machine}, but the server had {3} {4}.",
            field.name, sheet.walker() == noWalker ? "" : " of " + recording().walkerName(sheet.walker()),
            shown(*sheet[field.id].value(row, field)), shown(*agreement.serverValue),
            agreement.byAllowance
                ? fmt::format("and never that value within the allowed lag of {}", secondsText(evidence().allowedLag()))
                : fmt::format("in the snapshot of tick {}", *sheet.get(fields::net::snapshotTick, row)));
        const auto callback = evidence().lastEvent(sheet.machine(), sheet.walker(), "callback", {tick, tick});
        finding.event = callback ? callback->id : EventId();
        finding.fields = {field.name};
    }

    FieldId m_fieldCount = 0;
    std::vector<const FieldInfo*> m_replicated;
    std::vector<Source> m_sources;             ///< Of the present sheet, like the next.
    std::array<int, chunkRows> m_sourceRows{}; ///< For each row, that of its snapshot in its source.
    Episodes m_episodes{evidence(), Episodes::Least::OneTick};
};

} // namespace

CheckInfo desync()
{
    return {"desync",
            Severity::Error,
            "A replicated value differs from the server's in the snapshot that the copy last applied",
            {},
            {{Need::ReplicatedValue, {"a replicated field or watch on both the server and a client"}}},
            {},
            makeCheck<Desync>};
}

} // namespace walkerscope::analysis::checks
