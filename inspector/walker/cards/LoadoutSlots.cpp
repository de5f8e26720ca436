#include "inspector/walker/cards/LoadoutSlots.h"

#include "protocol/walker/Anatomy.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {

std::optional<WordChange> WordChange::last(const InstrumentData& data)
{
    const Series series = data.seriesOf(data.session().machine(), fields::loadout::word.id);
    const auto word = data.state().get(fields::loadout::word);
    if (!word)
        return std::nullopt;
    const Bits now = toBits(*word);
    Bits before = 0;
    const auto differed = findTick(
        data.recording(), series, {0, data.playhead()}, Direction::Backward,
        [now](const Summary& summary) {
            return summary.has(Summary::hasValues) && (summary.min != now || summary.max != now);
        },
        [&](Bits bits) { return (before = bits) != now; });
    if (!differed)
        return std::nullopt;
    const auto began = findTick(
        data.recording(), series, {*differed + 1, data.playhead()}, Direction::Forward,
        [](const Summary& summary) { return summary.has(Summary::hasValues); }, [](Bits) { return true; });
    WordChange change{began.value_or(data.playhead()), static_cast<std::uint32_t>(before),
                      static_cast<std::uint32_t>(before ^ now)};
    const auto set = data.lastOnServer(walkerEvents.loadoutSet);
    const auto hardpoint = set ? hardpointOf(*set) : std::nullopt;
    const auto wordBeforeSet = set ? set->values.integer(walkerEvents.loadoutSet["before"]) : std::nullopt;
    if (hardpoint && wordBeforeSet && set->values.integer(walkerEvents.loadoutSet["after"]) == *word)
        change.spilled =
            static_cast<std::uint32_t>(*wordBeforeSet ^ *word) & ~(slotMask << (*hardpoint * bitsPerHardpoint));
    return change;
}

QString moduleName(const Header& header, int hardpoint, int index)
{
    if (index == 0)
        return "empty";
    if (const Module* module = header.module(hardpoint, index))
        return qs(module->label);
    return header.modules.empty() ? qformat("module {}", index) : "no such module";
}

bool isStale(const Header& header, const State& copy, int hardpoint)
{
    const auto word = copy.get(fields::loadout::word);
    const auto mounted = copy.get(fields::loadout::mounted[hardpoint]);
    const int wanted = slotOf(word.value_or(0), hardpoint);
    const bool exists = header.modules.empty() || header.module(hardpoint, wanted);
    return word && mounted && *mounted != (exists ? wanted : 0);
}

std::optional<int> hardpointOf(const Event& event)
{
    const auto number = event.values.integer(walkerEvents.loadoutSet["hardpoint"]);
    return number && *number >= 0 && *number < hardpointCount ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

void drawSlotBits(Canvas& canvas, const QRectF& area, std::uint32_t word, int hardpoint, const QColor& setColour,
                  const std::optional<WordChange>& change)
{
    const Theme& theme = canvas.theme();
    const qreal gap = area.width() > 70 ? 3 : 1;
    const qreal stride = (area.width() + gap) / bitsPerHardpoint;
    for (int column = 0; column < bitsPerHardpoint; ++column) {
        const int bit = (hardpoint + 1) * bitsPerHardpoint - 1 - column;
        const bool set = (word >> bit & 1) != 0;
        const QRectF box(area.left() + column * stride, area.top(), stride - gap, area.height());
        canvas.box(box, set ? setColour : theme.raised, gap > 1 ? 3 : 2);
        if (change && (change->spilled >> bit & 1) != 0) {
            canvas.outline(box, theme.error, 2);
            canvas.box({box.left(), box.bottom() + 1.5, box.width(), 2}, theme.error, 0);
        } else if (change && (change->changed >> bit & 1) != 0) {
            canvas.outline(box, theme.text, 2);
        }
        const QColor& setInk = setColour == theme.accent ? theme.onAccent : theme.text;
        canvas.text(box, set ? "1" : "0", {set ? setInk : theme.muted, Theme::Font::SmallFigures, Qt::AlignHCenter});
    }
}

} // namespace walkerscope::ui
