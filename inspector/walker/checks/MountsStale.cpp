#include "inspector/walker/checks/WalkerChecks.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::analysis::checks {
namespace {

class MountsStale : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        const auto word = fields::loadout::word;
        const std::optional<Bits> restingWord = slice.constant(word.id);
        RowMask known = 0;
        RowMask stale = 0;
        std::array<RowMask, hardpointCount> staleAt{};
        for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
            const auto mounted = fields::loadout::mounted[hardpoint];
            const RowMask comparable = backed(slice, {word.id, mounted.id}) & rows;
            const auto differs = [&](int row) {
                const int wanted = slotOf(*slice.get(word, row), hardpoint);
                return wanted != slice.get(mounted, row) && isMountable(slice, row, hardpoint, wanted);
            };
            const bool agreesThroughout =
                restingWord &&
                slice.constant(mounted.id) == toBits(slotOf(fromBits<std::int64_t>(*restingWord), hardpoint));
            staleAt[hardpoint] = agreesThroughout ? 0 : rowsWhere(comparable, differs);
            known |= comparable;
            stale |= staleAt[hardpoint];
        }
        countChanges(slice, known);
        for (const auto& [tick, row] : m_episodes.follow(slice, rows, Truth::of(stale, known))) {
            const auto hardpoint =
                std::ranges::find_if(staleAt, [at = row](RowMask mask) { return hasRow(mask, at); }) - staleAt.begin();
            Finding& finding =
                hardpoint == hardpointCount
                    ? report(slice.machine(), slice.entity(), tick,
                             "The modules of {entity} on {machine} differ from its loadout word there for {0}.",
                             secondsText(slice.tick(row) - tick))
                    : report(slice.machine(), slice.entity(), tick,
                             "{machine} still has {0} on the {1} of {entity}, though its loadout word asks for {2}.",
                             moduleName(hardpoint, *slice.get(fields::loadout::mounted[hardpoint], row)),
                             hardpoints[hardpoint].name,
                             moduleName(hardpoint, slotOf(*slice.get(word, row), hardpoint)));
            finding.event = latestOf(slice, {commonEvents.callback, walkerEvents.loadoutSet}, tick);
            if (hardpoint != hardpointCount)
                finding.fields = {"loadout.word", fmt::format("loadout.mounted.{}", hardpoint)};
        }
    }

private:
    /// Counts each change of the loadout word as a case to judge, since mounts can only go stale when it changes.
    void countChanges(const EntitySlice& slice, RowMask rows)
    {
        for (const int row : Rows(slice.constant(fields::loadout::word.id) ? rows & -rows : rows)) {
            const std::int32_t word = *slice.get(fields::loadout::word, row);
            const auto last = m_words.try_emplace({slice.machine(), slice.entity()}, word).first;
            countJudged(std::exchange(last->second, word) != word ? 1 : 0);
        }
    }

    /// Returns whether the index is empty or names a module. Without a catalogue, an index that mounts nothing here
    /// counts only if another machine mounts it.
    bool isMountable(const EntitySlice& slice, int row, int hardpoint, int index) const
    {
        if (index == 0 || !header().modules.empty())
            return index == 0 || header().module(hardpoint, index);
        const auto field = fields::loadout::mounted[hardpoint];
        const Tick later = slice.tick(row) + evidence().allowedSkew();
        return slice.get(field, row) != 0 || std::ranges::any_of(recording().machineOrder(), [&](MachineId other) {
                   return recording().valueAt({other, slice.entity(), field.id}, later) == Value(std::int64_t{index});
               });
    }

    std::string moduleName(int hardpoint, std::int64_t index) const
    {
        const Module* module = header().module(hardpoint, index);
        if (index == 0)
            return "nothing";
        return fmt::format("{} ({})", module ? module->label : "module", index);
    }

    std::map<std::pair<MachineId, EntityId>, std::int32_t> m_words;
    EpisodeTracker m_episodes{evidence(), EpisodeTracker::Least::TwoTicks};
};

} // namespace

CheckInfo mountsStale()
{
    const Explanation explanation{.title = "{machine} keeps the old module mounted",
                                  .meaning =
                                      "The loadout word changed, and the code that mounts modules did not run on this "
                                      "machine. A replication callback does not run where the value is written.",
                                  .fix = "Call the handler directly after writing the word on the server.",
                                  .marks = Explanation::Values,
                                  .fields = {"loadout.mounted"}};
    return {"mounts-stale",
            Severity::Error,
            "The mounted modules on a machine differ from that machine's loadout word",
            explanation,
            {},
            {{Need::Anywhere, {"loadout.word"}}, {Need::Anywhere, {"loadout.mounted"}}},
            {"loadout.word"},
            makeCheck<MountsStale>};
}

} // namespace walkerscope::analysis::checks
