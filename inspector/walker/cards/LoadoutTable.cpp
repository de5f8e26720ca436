#include "inspector/walker/cards/LoadoutTable.h"

#include "inspector/walker/WalkerLooks.h"
#include "inspector/walker/cards/LoadoutSlots.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {
namespace {

constexpr qreal slotTitleHeight = 31;
constexpr qreal slotBitsHeight = 24;
constexpr qreal slotModuleHeight = 36;
constexpr qreal mountRowHeight = 21;
constexpr qreal aboveMounts = slotTitleHeight + 2 * slotBitsHeight + slotModuleHeight + 5;

/// Draws what one machine has on one hardpoint.
void drawMountCell(Canvas& canvas, const QRectF& cell, const InstrumentData& data, MachineId machine, int hardpoint)
{
    const Theme& theme = canvas.theme();
    const State& copy = data.stateOn(machine);
    const auto word = copy.get(fields::loadout::word);
    const auto mounted = copy.get(fields::loadout::mounted[hardpoint]);
    const float progress = copy.orZero(fields::loadout::swapProgress[hardpoint]);
    const QRectF frame = cell.adjusted(-4, 1.5, -3, -1.5);
    const QRectF inner = cell.adjusted(0, 0, -5, 0);
    const auto nameOfIndex = [&](int index) { return moduleName(data.header(), hardpoint, index); };
    if (progress > 0) {
        const bool isWrong = data.isWrong(machine, fields::loadout::swapProgress[hardpoint].id);
        canvas.box(frame, theme.raised, 3);
        canvas.box({frame.topLeft(), QSizeF(frame.width() * withinOne(progress), frame.height())},
                   withAlpha(isWrong ? theme.warning : theme.accent, 0.4F), 3);
        if (isWrong)
            canvas.markFault(frame);
        const auto pending = copy.get(fields::loadout::pending[hardpoint]);
        const QString percent = qformat("{:.0f} %", 100 * withinOne(progress));
        canvas.firstFitting(inner,
                            {pending ? percent + " → " + nameOfIndex(*pending) : "swap " + percent, "swap " + percent},
                            {theme.text});
    } else if (!data.session().state(machine, data.entity())) {
        canvas.text(inner, "no copy", {theme.faint});
    } else if (!mounted) {
        canvas.text(inner, "unknown", {theme.faint});
        canvas.hotspot({cell, qformat("Needs the field loadout.mounted.{}", hardpoint)});
    } else if (const bool stale = isStale(data.header(), copy, hardpoint);
               stale || !word ||
               slotOf(*word, hardpoint) != slotOf(data.state().orZero(fields::loadout::word), hardpoint)) {
        if (stale)
            canvas.markFault(frame);
        canvas.firstFitting(inner,
                            {qformat("{} ", *mounted) + nameOfIndex(*mounted), qformat("has {}", *mounted), "differs"},
                            {stale ? theme.warning : theme.accent});
    } else {
        canvas.text(inner, "matches", {theme.muted});
    }
}

void drawSlotColumn(Canvas& canvas, QRectF column, qreal air, const InstrumentData& data, int hardpoint,
                    const std::optional<WordChange>& change, bool isFaulty)
{
    const Theme& theme = canvas.theme();
    const auto word = static_cast<std::uint32_t>(data.state().orZero(fields::loadout::word));
    const bool isSpilled = change && slotOf(change->spilled, hardpoint) != 0;
    QString title = hardpoints[hardpoint].name;
    title[0] = title[0].toUpper();
    QRectF head = takeTop(column, slotTitleHeight + air / 2);
    canvas.text(takeTop(head), title, {isFaulty ? theme.warning : theme.text});
    const QString bits = qformat("bits {} to {}", (hardpoint + 1) * bitsPerHardpoint - 1, hardpoint * bitsPerHardpoint);
    canvas.text(takeTop(head, 13), isSpilled ? "spilled into" : bits, {isSpilled ? theme.error : theme.faint});

    const auto cellsIn = [](const QRectF& row) {
        return QRectF(row.left(), row.top() + 1, std::min(row.width() - 10, 137.0), row.height() - 4);
    };
    const QRectF before = takeTop(column, slotBitsHeight);
    if (change) {
        drawSlotBits(canvas, cellsIn(before), change->before, hardpoint, mixed(theme.raised, theme.accent, 0.35F), {});
        canvas.hotspot({before,
                        "Before: " + moduleName(data.header(), hardpoint, slotOf(change->before, hardpoint)),
                        {},
                        always(change->tick)});
    }
    drawSlotBits(canvas, cellsIn(takeTop(column, slotBitsHeight)), word, hardpoint, theme.accent, change);

    const int wanted = slotOf(word, hardpoint);
    const Module* module = data.header().module(hardpoint, wanted);
    const QString name = moduleName(data.header(), hardpoint, wanted);
    const QString weight = module ? qs(shortNumber(module->weight)) + " t" : QString();
    takeTop(column, air + 3);
    column.setWidth(column.width() - 6);
    const Canvas::Pen pen{wanted == 0 ? theme.faint : theme.text, Theme::Font::SmallStrong};
    const QString numbered = qformat("{} ", wanted) + name;
    const bool hasNumber = canvas.widthOf(numbered, pen.font) <= column.width();
    canvas.firstFitting(takeTop(column), {numbered, name, qformat("module {}", wanted)}, pen);
    canvas.parts(takeTop(column), {hasNumber ? QString() : qformat("index {}", wanted), weight}, {theme.muted});
}

void drawLoadoutTable(Canvas& canvas, QRectF area, const InstrumentData& data)
{
    const Theme& theme = canvas.theme();
    const std::vector<MachineId> machines =
        data.machines(static_cast<std::size_t>(std::max(1.0, (area.height() - aboveMounts) / mountRowHeight)));
    const std::optional<WordChange> change = WordChange::last(data);
    const auto cause = data.finding() ? data.recording().event(data.finding()->event) : std::nullopt;
    const auto faulty = cause ? hardpointOf(*cause) : std::nullopt;
    // Spare height becomes space above the titles, the modules and the machines.
    const qreal air = std::floor(
        std::clamp((area.height() - aboveMounts - mountRowHeight * static_cast<qreal>(machines.size())) / 5, 0.0, 8.0));
    takeTop(area, air);
    canvas.rule(area.left(), area.right(), area.top() + aboveMounts + 2 * air - 3, theme.line);

    QRectF names = takeLeft(area, std::max(widthOfMachines(canvas, data.session(), machines), 52.0) + 2);
    takeTop(names, slotTitleHeight + air / 2 - 1);
    const QRectF before = takeTop(names, slotBitsHeight);
    canvas.text(before, "Before", {theme.muted});
    canvas.text(takeTop(names, slotBitsHeight), "Now", {theme.text});
    takeTop(names, air + 4);
    canvas.text(takeTop(names), "Module", {theme.muted});
    takeTop(names, slotModuleHeight - 13 + 1.5 * air);
    if (change)
        canvas.hotspot({before, "The word changed " + data.ageOf(change->tick), {}, always(change->tick)});
    else
        canvas.text({area.left(), before.top(), area.width(), before.height()}, "The word has not changed so far.",
                    {theme.faint});
    for (const MachineId machine : machines)
        drawMachine(canvas, takeTop(names, mountRowHeight), data.session(), machine,
                    data.isFaulty(machine) ? theme.warning : theme.text);

    const qreal width = std::floor(area.width() / hardpointCount);
    for (int hardpoint = hardpointCount - 1; hardpoint >= 0; --hardpoint) {
        QRectF column = takeLeft(area, width);
        canvas.hotspot({column, {}, data.highlightOf(WalkerPart::Hardpoint, hardpoint)});
        drawSlotColumn(canvas, takeTop(column, aboveMounts + 3 * air), air, data, hardpoint, change,
                       faulty == hardpoint);
        for (const MachineId machine : machines)
            drawMountCell(canvas, takeTop(column, mountRowHeight), data, machine, hardpoint);
    }
}

} // namespace

Block loadoutTable(const InstrumentData& data, std::size_t mostMachines)
{
    const auto rows = static_cast<qreal>(data.machines(mostMachines).size());
    return {{520, aboveMounts + mountRowHeight * rows}, {3, 0}, [&data](Canvas& canvas, QRectF area) {
                drawLoadoutTable(canvas, area, data);
            }};
}

} // namespace walkerscope::ui
