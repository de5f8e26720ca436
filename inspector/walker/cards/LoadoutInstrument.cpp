#include "inspector/walker/cards/LoadoutInstrument.h"

#include "inspector/walker/WalkerLooks.h"
#include "inspector/walker/cards/LoadoutSlots.h"
#include "inspector/walker/cards/LoadoutTable.h"
#include "inspector/walker/cards/SpeedByPayload.h"
#include "protocol/walker/Anatomy.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {

namespace loadout = fields::loadout;

LoadoutInstrument::LoadoutInstrument(const Session& session)
    : InstrumentDrawing(session, instruments::loadout, "Loadout"),
      m_changes({walkerEvents.loadoutSet, walkerEvents.loadoutRefused, walkerEvents.swapStarted,
                 walkerEvents.swapRefused, walkerEvents.swapFinished, walkerEvents.swapCancelled},
                {walkerEvents.swapBarStarted, walkerEvents.moduleSpawned, walkerEvents.weaponsRescanned})
{
}

InstrumentDrawing::Content LoadoutInstrument::content() const
{
    return state().knows(loadout::word.id) ? Content::Full : Content::Nothing;
}

bool LoadoutInstrument::isActive() const
{
    return std::ranges::any_of(loadout::swapProgress, [this](auto progress) { return state().orZero(progress) > 0; });
}

QStringList LoadoutInstrument::summary() const
{
    const auto word = state().get(loadout::word);
    if (!word)
        return {"unknown"};
    return {QString::number(*word), qformat("0x{:X}", static_cast<std::uint32_t>(*word))};
}

bool LoadoutInstrument::shows(const analysis::Finding& finding) const
{
    return InstrumentDrawing::shows(finding) || finding.check == "overspeed";
}

void LoadoutInstrument::drawBody(Canvas& canvas, QRectF area)
{
    if (!state().knows(loadout::word.id))
        return drawUnknown(canvas, area, "loadout.word");
    const Block compact{{236, 182}, {1, 0}, [this](Canvas& on, QRectF room) { drawCompact(on, room); }};
    const Block changes{{205, 66}, {1.3, 1}, [this](Canvas& on, QRectF room) { drawChanges(on, room); }};
    const Block speed = speedByPayload(*this);
    const Block table = loadoutTable(*this, SIZE_MAX);
    Block airyTable = table;
    airyTable.least.rheight() *= 1.25;
    const Block shortTable = loadoutTable(*this, 2);
    Block tallSpeed = speed;
    tallSpeed.least.setHeight(130);
    drawFirstFitting(canvas, area,
                     {above({airyTable, beside({tallSpeed, changes})}), above({table, beside({tallSpeed, changes})}),
                      beside({shortTable, above({speed, changes})}), above({shortTable, beside({speed, changes})}),
                      beside({shortTable, changes}), beside({compact, above({speed, changes})}), shortTable,
                      above({compact, speed, changes}), above({compact, changes}), compact});
}

void LoadoutInstrument::drawChanges(Canvas& canvas, QRectF area)
{
    drawHeading(canvas, area, "Changes");
    m_changes.drawList(canvas, area, *this, [this](const Event& event) {
        const auto hardpoint = hardpointOf(event);
        return hardpoint ? highlightOf(WalkerPart::Hardpoint, *hardpoint) : Highlight();
    });
}

void LoadoutInstrument::drawCompact(Canvas& canvas, QRectF area) const
{
    const bool isLow = area.height() < 180;
    drawWord(canvas, takeTop(area, area.height() < 150 ? 21 : 31));
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint)
        drawHardpoint(canvas, takeTop(area, isLow ? 15 : 17), hardpoint);
    drawMachines(canvas, takeTop(area, isLow ? 16 : 19));
    drawPayloadSum(canvas, takeTop(area, 47), *this);
}

void LoadoutInstrument::drawWord(Canvas& canvas, const QRectF& area) const
{
    const auto word = static_cast<std::uint32_t>(state().orZero(loadout::word));
    const std::optional<WordChange> change = WordChange::last(*this);
    constexpr qreal gap = 7;
    const qreal stride = (area.width() + gap) / hardpointCount;
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        const QRectF group(area.left() + (hardpointCount - 1 - hardpoint) * stride, area.top() + 1, stride - gap, 16);
        drawSlotBits(canvas, group, word, hardpoint, canvas.theme().accent, change);
        canvas.text({group.left(), group.bottom() + 2, group.width(), area.height() - 19}, QString::number(hardpoint),
                    {canvas.theme().faint, Theme::Font::Small, Qt::AlignHCenter});
        canvas.hotspot({group,
                        qformat("Bits {} to {}: the {}", hardpoint * bitsPerHardpoint,
                                (hardpoint + 1) * bitsPerHardpoint - 1, hardpoints[hardpoint].name),
                        highlightOf(WalkerPart::Hardpoint, hardpoint)});
    }
}

void LoadoutInstrument::drawHardpoint(Canvas& canvas, QRectF row, int hardpoint) const
{
    const Theme& theme = canvas.theme();
    const MachineId own = session().machine();
    const int wanted = slotOf(state().orZero(loadout::word), hardpoint);
    const Module* module = header().module(hardpoint, wanted);
    const float progress = state().orZero(loadout::swapProgress[hardpoint]);
    QString name = moduleName(header(), hardpoint, wanted);
    QString tail = module ? qformat("{:.1f} t", module->weight) : "";
    QColor tailColour = theme.muted;
    const bool stale = isStale(header(), state(), hardpoint);
    if (stale || isWrong(own, loadout::swapProgress[hardpoint].id))
        canvas.markFault(row.adjusted(-4, 0, 4, 0));
    if (progress > 0) {
        canvas.box({row.left() - 3, row.top() + 1, (row.width() + 6) * withinOne(progress), row.height() - 2},
                   withAlpha(theme.accent, 0.3F));
        if (const auto pending = state().get(loadout::pending[hardpoint]))
            name = "→ " + moduleName(header(), hardpoint, *pending);
        tail = qformat("{:.0f} %", 100 * withinOne(progress));
        tailColour = theme.text;
    } else if (stale) {
        tail = qformat("has {}", state().orZero(loadout::mounted[hardpoint]));
        tailColour = theme.warning;
    }

    QStringList tip;
    for (const MachineId machine : machines()) {
        const auto word = stateOn(machine).get(loadout::word);
        const auto mounted = stateOn(machine).get(loadout::mounted[hardpoint]);
        const auto named = [&](int index) { return moduleName(header(), hardpoint, index) + qformat(" ({})", index); };
        if (word)
            tip.append(session().nameOf(machine) + " wants " + named(slotOf(*word, hardpoint)) + " and has " +
                       (mounted ? named(*mounted) : "an unknown module"));
    }
    canvas.hotspot({row, tip.join('\n'), highlightOf(WalkerPart::Hardpoint, hardpoint)});

    canvas.text(takeLeft(row, 89), qformat("{} {}", hardpoint, hardpoints[hardpoint].name), {theme.muted});
    canvas.text(takeLeft(row, 17), QString::number(wanted), {theme.text, Theme::Font::Small, Qt::AlignRight});
    takeLeft(row, 6);
    takeRight(row, canvas.text(row, tail, {tailColour, Theme::Font::Small, Qt::AlignRight}) + 4);
    canvas.firstFitting(row, {name, "module"}, {wanted == 0 && !(progress > 0) ? theme.faint : theme.text});
}

void LoadoutInstrument::drawMachines(Canvas& canvas, const QRectF& row) const
{
    const Theme& theme = canvas.theme();
    QStringList agreeing;
    QStringList stale;
    QStringList behind;
    for (const MachineId machine : machines()) {
        const State& copy = stateOn(machine);
        if (!copy.knows(loadout::word.id) || !knowsGroup(copy, "loadout.mounted"))
            continue;
        const QString name = session().nameOf(machine);
        const qsizetype faults = stale.size();
        for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
            if (isStale(header(), copy, hardpoint))
                stale.append(name + " has " +
                             moduleName(header(), hardpoint, copy.orZero(loadout::mounted[hardpoint])) +
                             qformat(" ({})", hardpoints[hardpoint].name));
        }
        if (copy.get(loadout::word) != state().get(loadout::word))
            behind.append(name + qformat(" has word {}", copy.orZero(loadout::word)));
        else if (stale.size() == faults)
            agreeing.append(name);
    }
    constexpr Tick refusalSeconds = 5;
    const auto refused = lastOnServer(walkerEvents.swapRefused);
    if (!stale.isEmpty()) {
        canvas.firstFitting(row, {dotted(stale + behind), stale.front(), "a wrong module is mounted"}, {theme.warning});
    } else if (refused && playhead() - refused->tick < refusalSeconds * header().tickRate) {
        canvas.text(row, "swap refused: " + qs(refused->values.text(walkerEvents.swapRefused["reason"])),
                    {theme.warning});
        canvas.hotspot({row, "Refused " + ageOf(refused->tick), {}, always(refused->tick)});
    } else if (!behind.isEmpty()) {
        canvas.parts(row, behind, {theme.accent});
    } else if (agreeing.isEmpty()) {
        drawMissing(canvas, row, "the field loadout.mounted");
    } else {
        canvas.firstFitting(row,
                            {"mounted as wanted on " + agreeing.join(", "),
                             qformat("mounted as wanted on {} machines", agreeing.size())},
                            {theme.faint});
    }
}

} // namespace walkerscope::ui
