#include "inspector/walker/cards/CollapseSequence.h"

#include "inspector/views/cards/Blocks.h"
#include "inspector/views/cards/Chart.h"
#include "inspector/walker/WalkerLooks.h"
#include "inspector/walker/cards/CollapseCurves.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

/// Returns the first tick in which a blend has reached 1, or else the tick after the range.
Tick tickOfFullBlend(const InstrumentData& data, MachineId machine, Field<float> field, TickRange ticks)
{
    const auto isFull = [](Bits bits) { return toAxis(bits, FieldType::Single) >= 0.9999; };
    const auto mayBeFull = [&isFull](const Summary& summary) {
        return summary.has(Summary::hasValues) && isFull(summary.max);
    };
    return findTick(data.recording(), data.seriesOf(machine, field.id), ticks, Direction::Forward, mayBeFull, isFull)
        .value_or(ticks.last + 1);
}

QStringList wordsForDown(const InstrumentData& data, MachineId machine, TickRange ticks)
{
    const Recording& recording = data.recording();
    if (recording.valueAt({machine, noEntity, fields::machine::display.id}, ticks.first) == Value(false))
        return {"down; a machine without a display shows no effects", "down, no effects", "down"};
    const bool burns = recording.valueAt(data.seriesOf(machine, fields::show::fire.id), ticks.last) == Value(true);
    return {burns ? "burning" : "down"};
}

QStringList wordsForExploded(const InstrumentData& data, MachineId machine, TickRange ticks)
{
    if (lastEvent(data.recording(), machine, data.entity(), walkerEvents.wreckExplosionShown, ticks.last))
        return {"explosion shown", "shown"};
    if (lastEvent(data.recording(), machine, data.entity(), walkerEvents.wreckDetonated, ticks.last))
        return {"detonated", "blast"};
    return {"burnt out", "burnt"};
}

} // namespace

CollapseSequence::CollapseSequence(const InstrumentData& data)
{
    // The explosion's band needs this share of the time to have room for its name.
    constexpr Tick fusePerTail = 4;
    const Tick fuse = fuseTicksOf(data.header());
    for (const MachineId machine : data.machines()) {
        if (const auto began = firstTickAs(data, machine, WreckState::Collapsing);
            began && (m_ticks.empty() || *began < m_ticks.first))
            m_ticks = TickRange{*began, *began + fuse + fuse / fusePerTail}.intersected(data.recording().ticks());
    }
    for (const MachineId machine : m_ticks.empty() ? std::vector<MachineId>() : data.machines())
        m_bands[machine] = readBands(data, machine);
}

std::vector<CollapseSequence::Band> CollapseSequence::readBands(const InstrumentData& data, MachineId machine) const
{
    std::vector<Band> bands;
    const auto add = [&](TickRange ticks, Stage stage, const QStringList& wordings) {
        if (ticks.overlaps(m_ticks))
            bands.push_back({ticks.intersected(m_ticks), stage, wordings});
    };
    const TickRange present = data.recording().machines()[machine].ticks();
    add({m_ticks.first, present.first - 1}, Stage::Absent, {"not joined"});
    for (const auto& [ticks, summary] :
         readHeldStretches(data.recording(), data.seriesOf(machine, fields::wreck::state.id), m_ticks, 1)) {
        const auto state = fromBits<WreckState>(summary.min);
        if (!summary.has(Summary::hasValues)) {
            const bool isOffline =
                data.recording().valueAt({machine, noEntity, fields::link::connected.id}, ticks.first) == Value(false);
            const char* otherwise = data.recording().hasEntity(machine, data.entity()) ? "unknown" : "no copy";
            add(ticks, Stage::Absent, {isOffline ? "not joined" : otherwise});
        } else if (state == WreckState::Intact) {
            add(ticks, Stage::Intact, {"intact"});
        } else if (state == WreckState::Exploded) {
            add(ticks, Stage::Exploded, wordsForExploded(data, machine, ticks));
        } else if (!data.recording().hasField(machine, fields::wreck::stagger.id) ||
                   !data.recording().hasField(machine, fields::wreck::blend.id)) {
            add(ticks, Stage::Down, {"collapsing; its stages need wreck.stagger and wreck.blend", "collapsing"});
        } else {
            const Tick falls = tickOfFullBlend(data, machine, fields::wreck::stagger, ticks);
            const Tick lands = std::max(falls, tickOfFullBlend(data, machine, fields::wreck::blend, ticks));
            add({ticks.first, falls - 1}, Stage::Stagger, {"stagger"});
            add({falls, lands - 1}, Stage::Fall, {"fall"});
            add({lands, ticks.last}, Stage::Down, wordsForDown(data, machine, ticks));
        }
    }
    return bands;
}

QColor CollapseSequence::colourOf(Stage stage, const Theme& theme)
{
    switch (stage) {
    case Stage::Stagger: return phaseColour(theme, JumpPhase::Dip);
    case Stage::Fall: return phaseColour(theme, JumpPhase::Burn);
    case Stage::Down: return mixed(theme.window, walkerColours(theme).wreck, 0.6F);
    case Stage::Exploded: return mixed(theme.raised, walkerColours(theme).wreck, 0.22F);
    default: return theme.raised;
    }
}

void CollapseSequence::draw(Canvas& canvas, QRectF area, const InstrumentData& data) const
{
    constexpr qreal leastLane = 16;
    const Theme& theme = canvas.theme();
    drawHeading(canvas, area, "On each machine");
    if (m_ticks.empty()) {
        if (data.recording().hasField(data.authority(), fields::wreck::state.id))
            canvas.paragraph(area, "No machine has it collapsing in this recording.", {theme.faint});
        else
            drawMissing(canvas, area, "the field wreck.state");
        return;
    }
    const qreal room = area.height() - 15;
    const std::vector<MachineId> machines = data.machines(static_cast<std::size_t>(std::max(1.0, room / leastLane)));
    const qreal height = std::min(32.0, std::floor(room / static_cast<qreal>(machines.size())));
    const qreal gutter = widthOfMachines(canvas, data.session(), machines);
    const TimeAxis time{m_ticks, area.left() + gutter, area.right() - 4};
    const QRectF lanes(area.topLeft(), QSizeF(area.width(), height * static_cast<qreal>(machines.size()) + 15));
    canvas.hotspot(time.scrubber(lanes, {}));
    for (const MachineId machine : machines) {
        QRectF lane = takeTop(area, height);
        drawMachine(canvas, takeLeft(lane, gutter), data.session(), machine,
                    data.isFaulty(machine) ? theme.warning : theme.text);
        const qreal inset = height > 22 ? 3 : 1;
        lane.adjust(0, inset, 0, -inset);
        if (!m_bands.contains(machine))
            continue;
        for (const Band& band : m_bands.at(machine)) {
            if (band.stage == Stage::Absent)
                canvas.label(time.bandOf(band.ticks, lane), band.wordings.front(),
                             {theme.muted, Theme::Font::Small, Qt::AlignHCenter});
            else
                time.drawBand(canvas, lane, band.ticks, colourOf(band.stage, theme), band.wordings,
                              data.highlightOf(WalkerPart::Legs));
            if (data.isFaulty(machine) && band.ticks.contains(data.finding()->tick) && band.stage != Stage::Absent)
                canvas.outline(time.bandOf(band.ticks, lane), theme.warning);
        }
    }
    time.drawScale(canvas, takeTop(area), m_ticks.first, data.header().tickRate);
    time.drawCursor(canvas, lanes.adjusted(0, -2, 0, -15), data.playhead(), theme.accent);
}

} // namespace walkerscope::ui
